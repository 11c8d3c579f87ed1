// Code generated from the spec by go generate. DO NOT EDIT.

package tools

import (
	"context"
	"rolebox/spec/contract"
)

// ErrDriverUnavailable: Playwright's driver or Node.js is missing or does not start.
const ErrDriverUnavailable contract.Code = "driver_unavailable"

// ErrBrowserLaunchFailed: The browser did not start, or could not be attached to.
const ErrBrowserLaunchFailed contract.Code = "browser_launch_failed"

// ErrProfileInUse: Another browser has that lasting profile open.
const ErrProfileInUse contract.Code = "profile_in_use"

// ErrBrowserClosed: The page or the browser closed or crashed.
const ErrBrowserClosed contract.Code = "browser_closed"

// ErrNoSuchPage: No tab has that name.
const ErrNoSuchPage contract.Code = "no_such_page"

// ErrPageLimit: Eight tabs are open already.
const ErrPageLimit contract.Code = "page_limit"

// ErrInvalidTarget: The target, selector or tab name is malformed.
const ErrInvalidTarget contract.Code = "invalid_target"

// ErrElementNotFound: The selector matches nothing.
const ErrElementNotFound contract.Code = "element_not_found"

// ErrStaleRef: The ref's element is gone, or belongs to another tab.
const ErrStaleRef contract.Code = "stale_ref"

// ErrAmbiguousTarget: The target matches several elements.
const ErrAmbiguousTarget contract.Code = "ambiguous_target"

// ErrDialogOpen: A dialog blocks the page until `browse_dialog` answers it.
const ErrDialogOpen contract.Code = "dialog_open"

// ErrDialogMissing: No dialog is open.
const ErrDialogMissing contract.Code = "dialog_missing"

// ErrNavigationFailed: The network failed. An HTTP error status is no failure.
const ErrNavigationFailed contract.Code = "navigation_failed"

// ErrScriptError: The expression threw an error.
const ErrScriptError contract.Code = "script_error"

// ErrExecutionContextDestroyed: The page navigated while the call ran.
const ErrExecutionContextDestroyed contract.Code = "execution_context_destroyed"

// ErrFileNotFound: A file to upload does not exist.
const ErrFileNotFound contract.Code = "file_not_found"

// ErrProtocolError: The browser reported some other failure.
const ErrProtocolError contract.Code = "protocol_error"

// BrowseStatusInput is the checked input of browse_status.
type BrowseStatusInput struct{}

// BrowseOpenViewport is a nested value.
type BrowseOpenViewport struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// BrowseOpenInput is the checked input of browse_open.
type BrowseOpenInput struct {
	URL       string              `json:"url,omitzero"`
	Page      string              `json:"page,omitzero"`
	Browser   string              `json:"browser"`
	Headless  *bool               `json:"headless,omitzero"`
	CdpURL    string              `json:"cdp_url,omitzero"`
	Profile   string              `json:"profile,omitzero"`
	Viewport  *BrowseOpenViewport `json:"viewport,omitzero"`
	WaitUntil string              `json:"wait_until"`
	TimeoutMs int                 `json:"timeout_ms"`
}

// BrowseSnapshotInput is the checked input of browse_snapshot.
type BrowseSnapshotInput struct {
	Selector  string `json:"selector,omitzero"`
	Full      bool   `json:"full"`
	Offset    *int   `json:"offset,omitzero"`
	MaxChars  *int   `json:"max_chars,omitzero"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseReadInput is the checked input of browse_read.
type BrowseReadInput struct {
	Format    string `json:"format"`
	Selector  string `json:"selector,omitzero"`
	Offset    *int   `json:"offset,omitzero"`
	MaxChars  *int   `json:"max_chars,omitzero"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseClickPosition is a nested value.
type BrowseClickPosition struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// BrowseClickInput is the checked input of browse_click.
type BrowseClickInput struct {
	Target     string               `json:"target"`
	Button     string               `json:"button,omitzero"`
	ClickCount *int                 `json:"click_count,omitzero"`
	Modifiers  []string             `json:"modifiers,omitzero"`
	Position   *BrowseClickPosition `json:"position,omitzero"`
	DelayMs    int                  `json:"delay_ms"`
	Repeat     int                  `json:"repeat"`
	IntervalMs int                  `json:"interval_ms"`
	Force      bool                 `json:"force"`
	Page       string               `json:"page,omitzero"`
	TimeoutMs  int                  `json:"timeout_ms"`
}

// BrowseDragFromPosition is a nested value.
type BrowseDragFromPosition struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// BrowseDragToPosition is a nested value.
type BrowseDragToPosition struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// BrowseDragInput is the checked input of browse_drag.
type BrowseDragInput struct {
	From         string                  `json:"from"`
	To           string                  `json:"to"`
	FromPosition *BrowseDragFromPosition `json:"from_position,omitzero"`
	ToPosition   *BrowseDragToPosition   `json:"to_position,omitzero"`
	Steps        int                     `json:"steps"`
	Force        bool                    `json:"force"`
	Page         string                  `json:"page,omitzero"`
	TimeoutMs    int                     `json:"timeout_ms"`
}

// BrowseTypeInput is the checked input of browse_type.
type BrowseTypeInput struct {
	Target    string `json:"target"`
	Text      string `json:"text"`
	Clear     bool   `json:"clear"`
	Submit    bool   `json:"submit"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowsePressInput is the checked input of browse_press.
type BrowsePressInput struct {
	Key       string `json:"key"`
	Target    string `json:"target,omitzero"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseSelectInput is the checked input of browse_select.
type BrowseSelectInput struct {
	Target    string   `json:"target"`
	Values    []string `json:"values"`
	Page      string   `json:"page,omitzero"`
	TimeoutMs int      `json:"timeout_ms"`
}

// BrowseHoverPosition is a nested value.
type BrowseHoverPosition struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// BrowseHoverInput is the checked input of browse_hover.
type BrowseHoverInput struct {
	Target    string               `json:"target"`
	Position  *BrowseHoverPosition `json:"position,omitzero"`
	Modifiers []string             `json:"modifiers,omitzero"`
	HoldMs    int                  `json:"hold_ms"`
	Force     bool                 `json:"force"`
	Page      string               `json:"page,omitzero"`
	TimeoutMs int                  `json:"timeout_ms"`
}

// BrowseScrollAtPosition is a nested value.
type BrowseScrollAtPosition struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// BrowseScrollInput is the checked input of browse_scroll.
type BrowseScrollInput struct {
	Target     string                  `json:"target,omitzero"`
	To         string                  `json:"to,omitzero"`
	DeltaX     *int                    `json:"delta_x,omitzero"`
	DeltaY     *int                    `json:"delta_y,omitzero"`
	At         string                  `json:"at,omitzero"`
	AtPosition *BrowseScrollAtPosition `json:"at_position,omitzero"`
	Modifiers  []string                `json:"modifiers,omitzero"`
	Page       string                  `json:"page,omitzero"`
	TimeoutMs  int                     `json:"timeout_ms"`
}

// BrowseWaitInput is the checked input of browse_wait.
type BrowseWaitInput struct {
	Text      string `json:"text,omitzero"`
	Selector  string `json:"selector,omitzero"`
	URL       string `json:"url,omitzero"`
	Gone      bool   `json:"gone"`
	State     string `json:"state,omitzero"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseEvalInput is the checked input of browse_eval.
type BrowseEvalInput struct {
	Expression string `json:"expression"`
	MaxChars   *int   `json:"max_chars,omitzero"`
	Page       string `json:"page,omitzero"`
	TimeoutMs  int    `json:"timeout_ms"`
}

// BrowseScreenshotInput is the checked input of browse_screenshot.
type BrowseScreenshotInput struct {
	Selector  string `json:"selector,omitzero"`
	FullPage  bool   `json:"full_page"`
	Path      string `json:"path,omitzero"`
	Format    string `json:"format,omitzero"`
	Quality   *int   `json:"quality,omitzero"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseUploadInput is the checked input of browse_upload.
type BrowseUploadInput struct {
	Target string   `json:"target"`
	Paths  []string `json:"paths"`
	Page   string   `json:"page,omitzero"`
}

// BrowseDownloadsInput is the checked input of browse_downloads.
type BrowseDownloadsInput struct {
	Clear bool   `json:"clear"`
	Page  string `json:"page,omitzero"`
}

// BrowseDialogInput is the checked input of browse_dialog.
type BrowseDialogInput struct {
	Action     string  `json:"action"`
	PromptText *string `json:"prompt_text,omitzero"`
	Page       string  `json:"page,omitzero"`
}

// BrowseTabsInput is the checked input of browse_tabs.
type BrowseTabsInput struct {
	Action string `json:"action"`
	Page   string `json:"page,omitzero"`
	URL    string `json:"url,omitzero"`
}

// BrowseHistoryInput is the checked input of browse_history.
type BrowseHistoryInput struct {
	Action    string `json:"action"`
	Page      string `json:"page,omitzero"`
	TimeoutMs int    `json:"timeout_ms"`
}

// BrowseConsoleInput is the checked input of browse_console.
type BrowseConsoleInput struct {
	Level string `json:"level,omitzero"`
	Limit int    `json:"limit"`
	Clear bool   `json:"clear"`
	Page  string `json:"page,omitzero"`
}

// BrowseNetworkInput is the checked input of browse_network.
type BrowseNetworkInput struct {
	Filter     string `json:"filter,omitzero"`
	FailedOnly bool   `json:"failed_only"`
	Request    *int   `json:"request,omitzero"`
	Method     string `json:"method,omitzero"`
	Status     *int   `json:"status,omitzero"`
	Limit      int    `json:"limit"`
	Clear      bool   `json:"clear"`
	Page       string `json:"page,omitzero"`
}

// BrowseCookiesInput is the checked input of browse_cookies.
type BrowseCookiesInput struct {
	Action   string   `json:"action"`
	Name     string   `json:"name,omitzero"`
	Value    *string  `json:"value,omitzero"`
	URL      string   `json:"url,omitzero"`
	Domain   string   `json:"domain,omitzero"`
	Path     string   `json:"path,omitzero"`
	Secure   *bool    `json:"secure,omitzero"`
	HTTPOnly *bool    `json:"http_only,omitzero"`
	SameSite string   `json:"same_site,omitzero"`
	Expires  *float64 `json:"expires,omitzero"`
	Page     string   `json:"page,omitzero"`
}

// BrowseCloseInput is the checked input of browse_close.
type BrowseCloseInput struct {
	Page string `json:"page,omitzero"`
	All  bool   `json:"all"`
}

// BrowseHandler is implemented in handlers/browse.
type BrowseHandler interface {
	Status(ctx context.Context, caller contract.Caller, in BrowseStatusInput) (contract.Result, error)
	Open(ctx context.Context, caller contract.Caller, in BrowseOpenInput) (contract.Result, error)
	Snapshot(ctx context.Context, caller contract.Caller, in BrowseSnapshotInput) (contract.Result, error)
	Read(ctx context.Context, caller contract.Caller, in BrowseReadInput) (contract.Result, error)
	Click(ctx context.Context, caller contract.Caller, in BrowseClickInput) (contract.Result, error)
	Drag(ctx context.Context, caller contract.Caller, in BrowseDragInput) (contract.Result, error)
	Type(ctx context.Context, caller contract.Caller, in BrowseTypeInput) (contract.Result, error)
	Press(ctx context.Context, caller contract.Caller, in BrowsePressInput) (contract.Result, error)
	Select(ctx context.Context, caller contract.Caller, in BrowseSelectInput) (contract.Result, error)
	Hover(ctx context.Context, caller contract.Caller, in BrowseHoverInput) (contract.Result, error)
	Scroll(ctx context.Context, caller contract.Caller, in BrowseScrollInput) (contract.Result, error)
	Wait(ctx context.Context, caller contract.Caller, in BrowseWaitInput) (contract.Result, error)
	Eval(ctx context.Context, caller contract.Caller, in BrowseEvalInput) (contract.Result, error)
	Screenshot(ctx context.Context, caller contract.Caller, in BrowseScreenshotInput) (contract.Result, error)
	Upload(ctx context.Context, caller contract.Caller, in BrowseUploadInput) (contract.Result, error)
	Downloads(ctx context.Context, caller contract.Caller, in BrowseDownloadsInput) (contract.Result, error)
	Dialog(ctx context.Context, caller contract.Caller, in BrowseDialogInput) (contract.Result, error)
	Tabs(ctx context.Context, caller contract.Caller, in BrowseTabsInput) (contract.Result, error)
	History(ctx context.Context, caller contract.Caller, in BrowseHistoryInput) (contract.Result, error)
	Console(ctx context.Context, caller contract.Caller, in BrowseConsoleInput) (contract.Result, error)
	Network(ctx context.Context, caller contract.Caller, in BrowseNetworkInput) (contract.Result, error)
	Cookies(ctx context.Context, caller contract.Caller, in BrowseCookiesInput) (contract.Result, error)
	Close(ctx context.Context, caller contract.Caller, in BrowseCloseInput) (contract.Result, error)
}

var toolBrowseStatus = contract.Tool{
	Description: "Say what is installed and which tabs are open.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_status",
	Params: []contract.Param{},
	Schema: "{\"type\":\"object\",\"properties\":{}}",
}

var toolBrowseOpen = contract.Tool{
	Description: "Open a URL in a browser; returns the start of its snapshot.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_open",
	Params: []contract.Param{
		{Name: "url", Kind: "string", HasMax: true, Max: 4000.0},
		{Name: "page", Kind: "string"},
		{Name: "browser", Kind: "string", Hidden: true, Default: "\"chromium\"", Enum: []string{"chromium", "firefox", "webkit"}},
		{Name: "headless", Kind: "boolean"},
		{Name: "cdp_url", Kind: "string", Hidden: true, HasMax: true, Max: 500.0},
		{Name: "profile", Kind: "string", Hidden: true, HasMax: true, Max: 40.0},
		{Name: "viewport", Kind: "object", Fields: []contract.Param{
			{Name: "width", Kind: "integer", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 10000.0},
			{Name: "height", Kind: "integer", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 10000.0},
		}},
		{Name: "wait_until", Kind: "string", Hidden: true, Default: "\"domcontentloaded\"", Enum: []string{"load", "domcontentloaded", "networkidle", "commit"}},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "30000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"url\":{\"type\":\"string\"},\"page\":{\"type\":\"string\",\"description\":\"Tab name.\"},\"headless\":{\"type\":\"boolean\"},\"viewport\":{\"type\":\"object\",\"properties\":{\"width\":{\"type\":\"integer\"},\"height\":{\"type\":\"integer\"}},\"required\":[\"width\",\"height\"]}}}",
}

var toolBrowseSnapshot = contract.Tool{
	Description: "Show the page's text and controls, with refs for the other browse tools.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_snapshot",
	Params: []contract.Param{
		{Name: "selector", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "full", Kind: "boolean", Default: "false"},
		{Name: "offset", Kind: "integer", HasMin: true, Min: 0.0},
		{Name: "max_chars", Kind: "integer", Hidden: true, HasMin: true, Min: 1.0, HasMax: true, Max: 100000.0},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"selector\":{\"type\":\"string\",\"description\":\"CSS.\"},\"full\":{\"type\":\"boolean\",\"description\":\"Add link addresses and long option lists.\"},\"offset\":{\"type\":\"integer\"}}}",
}

var toolBrowseRead = contract.Tool{
	Description: "Read the rendered page.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_read",
	Params: []contract.Param{
		{Name: "format", Kind: "string", Default: "\"markdown\"", Enum: []string{"markdown", "text", "html", "links", "table"}},
		{Name: "selector", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "offset", Kind: "integer", HasMin: true, Min: 0.0},
		{Name: "max_chars", Kind: "integer", Hidden: true, HasMin: true, Min: 1.0, HasMax: true, Max: 200000.0},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"format\":{\"type\":\"string\",\"enum\":[\"markdown\",\"text\",\"html\",\"links\",\"table\"],\"default\":\"markdown\"},\"selector\":{\"type\":\"string\",\"description\":\"CSS.\"},\"offset\":{\"type\":\"integer\"}}}",
}

var toolBrowseClick = contract.Tool{
	Description: "Click an element; returns what changed.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_click",
	Params: []contract.Param{
		{Name: "target", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "button", Kind: "string", Enum: []string{"left", "right", "middle"}},
		{Name: "click_count", Kind: "integer", HasMin: true, Min: 1.0, HasMax: true, Max: 3.0},
		{Name: "modifiers", Kind: "array", Hidden: true, HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", Enum: []string{"Alt", "Control", "Meta", "Shift"}}},
		{Name: "position", Kind: "object", Hidden: true, Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
		}},
		{Name: "delay_ms", Kind: "integer", Hidden: true, Default: "0", HasMin: true, Min: 0.0, HasMax: true, Max: 5000.0},
		{Name: "repeat", Kind: "integer", Hidden: true, Default: "1", HasMin: true, Min: 1.0, HasMax: true, Max: 10.0},
		{Name: "interval_ms", Kind: "integer", Hidden: true, Default: "0", HasMin: true, Min: 0.0, HasMax: true, Max: 5000.0},
		{Name: "force", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\",\"description\":\"A ref (e12), text, css=…, label=… or role=button[name=\\\"Save\\\"].\"},\"button\":{\"type\":\"string\",\"enum\":[\"left\",\"right\",\"middle\"]},\"click_count\":{\"type\":\"integer\"}},\"required\":[\"target\"]}",
}

var toolBrowseDrag = contract.Tool{
	Description: "Drag one target onto another.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_drag",
	Params: []contract.Param{
		{Name: "from", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "to", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "from_position", Kind: "object", Hidden: true, Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
		}},
		{Name: "to_position", Kind: "object", Hidden: true, Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
		}},
		{Name: "steps", Kind: "integer", Hidden: true, Default: "10", HasMin: true, Min: 1.0, HasMax: true, Max: 500.0},
		{Name: "force", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"from\":{\"type\":\"string\"},\"to\":{\"type\":\"string\"}},\"required\":[\"from\",\"to\"]}",
}

var toolBrowseType = contract.Tool{
	Description: "Replace a field's text.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_type",
	Params: []contract.Param{
		{Name: "target", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "text", Kind: "string", Required: true, HasMax: true, Max: 20000.0},
		{Name: "clear", Kind: "boolean", Default: "true"},
		{Name: "submit", Kind: "boolean", Default: "false"},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\"},\"text\":{\"type\":\"string\"},\"clear\":{\"type\":\"boolean\",\"description\":\"false appends key by key.\",\"default\":true},\"submit\":{\"type\":\"boolean\",\"description\":\"Then press Enter.\"}},\"required\":[\"target\",\"text\"]}",
}

var toolBrowsePress = contract.Tool{
	Description: "Press a key, such as Enter, ArrowDown or Control+A.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_press",
	Params: []contract.Param{
		{Name: "key", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "target", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"key\":{\"type\":\"string\"},\"target\":{\"type\":\"string\"}},\"required\":[\"key\"]}",
}

var toolBrowseSelect = contract.Tool{
	Description: "Choose a select's options by value or label.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_select",
	Params: []contract.Param{
		{Name: "target", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "values", Kind: "array", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 50.0, Elem: &contract.Param{Kind: "string", HasMax: true, Max: 1000.0}},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\"},\"values\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}}},\"required\":[\"target\",\"values\"]}",
}

var toolBrowseHover = contract.Tool{
	Description: "Move the pointer onto an element.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_hover",
	Params: []contract.Param{
		{Name: "target", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "position", Kind: "object", Hidden: true, Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
		}},
		{Name: "modifiers", Kind: "array", Hidden: true, HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", Enum: []string{"Alt", "Control", "Meta", "Shift"}}},
		{Name: "hold_ms", Kind: "integer", Hidden: true, Default: "0", HasMin: true, Min: 0.0, HasMax: true, Max: 10000.0},
		{Name: "force", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\"}},\"required\":[\"target\"]}",
}

var toolBrowseScroll = contract.Tool{
	Description: "Scroll a target into view, or to an end, or by the wheel (over the target at).",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_scroll",
	Params: []contract.Param{
		{Name: "target", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "to", Kind: "string", Enum: []string{"top", "bottom"}},
		{Name: "delta_x", Kind: "integer", Hidden: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "delta_y", Kind: "integer", HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "at", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "at_position", Kind: "object", Hidden: true, Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100000.0},
		}},
		{Name: "modifiers", Kind: "array", Hidden: true, HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", Enum: []string{"Alt", "Control", "Meta", "Shift"}}},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\"},\"to\":{\"type\":\"string\",\"enum\":[\"top\",\"bottom\"]},\"delta_y\":{\"type\":\"integer\"},\"at\":{\"type\":\"string\"}}}",
}

var toolBrowseWait = contract.Tool{
	Description: "Wait for one of text, a CSS selector or part of a URL.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_wait",
	Params: []contract.Param{
		{Name: "text", Kind: "string", HasMax: true, Max: 1000.0},
		{Name: "selector", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "url", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "gone", Kind: "boolean", Default: "false"},
		{Name: "state", Kind: "string", Hidden: true, Enum: []string{"load", "domcontentloaded", "networkidle", "commit"}},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Default: "5000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"},\"selector\":{\"type\":\"string\"},\"url\":{\"type\":\"string\"},\"gone\":{\"type\":\"boolean\",\"description\":\"Wait for it to go.\"},\"timeout_ms\":{\"type\":\"integer\",\"default\":5000}}}",
}

var toolBrowseEval = contract.Tool{
	Description: "Evaluate JavaScript in the page; awaits promises.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_eval",
	Params: []contract.Param{
		{Name: "expression", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 20000.0},
		{Name: "max_chars", Kind: "integer", Hidden: true, HasMin: true, Min: 1.0, HasMax: true, Max: 200000.0},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"expression\":{\"type\":\"string\"}},\"required\":[\"expression\"]}",
}

var toolBrowseScreenshot = contract.Tool{
	Description: "Take a picture of the page.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_screenshot",
	Params: []contract.Param{
		{Name: "selector", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "full_page", Kind: "boolean", Default: "false"},
		{Name: "path", Kind: "string", HasMax: true, Max: 1000.0},
		{Name: "format", Kind: "string", Hidden: true, Enum: []string{"png", "jpeg"}},
		{Name: "quality", Kind: "integer", Hidden: true, HasMin: true, Min: 0.0, HasMax: true, Max: 100.0},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "30000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"selector\":{\"type\":\"string\",\"description\":\"CSS.\"},\"full_page\":{\"type\":\"boolean\"},\"path\":{\"type\":\"string\",\"description\":\"A new file to save to.\"}}}",
}

var toolBrowseUpload = contract.Tool{
	Description: "Give files to a file input, or to the button that opens one.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_upload",
	Params: []contract.Param{
		{Name: "target", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0},
		{Name: "paths", Kind: "array", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 20.0, Elem: &contract.Param{Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 2000.0}},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"target\":{\"type\":\"string\"},\"paths\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}}},\"required\":[\"target\",\"paths\"]}",
}

var toolBrowseDownloads = contract.Tool{
	Description: "List the tab's downloads, which save themselves.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_downloads",
	Params: []contract.Param{
		{Name: "clear", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{}}",
}

var toolBrowseDialog = contract.Tool{
	Description: "Answer an alert, confirm or prompt.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_dialog",
	Params: []contract.Param{
		{Name: "action", Kind: "string", Required: true, Enum: []string{"accept", "dismiss"}},
		{Name: "prompt_text", Kind: "string", HasMax: true, Max: 10000.0},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"action\":{\"type\":\"string\",\"enum\":[\"accept\",\"dismiss\"]},\"prompt_text\":{\"type\":\"string\"}},\"required\":[\"action\"]}",
}

var toolBrowseTabs = contract.Tool{
	Description: "Manage tabs by name.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_tabs",
	Params: []contract.Param{
		{Name: "action", Kind: "string", Required: true, Enum: []string{"list", "new", "select", "close"}},
		{Name: "page", Kind: "string"},
		{Name: "url", Kind: "string", HasMax: true, Max: 4000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"action\":{\"type\":\"string\",\"enum\":[\"list\",\"new\",\"select\",\"close\"]},\"page\":{\"type\":\"string\"},\"url\":{\"type\":\"string\"}},\"required\":[\"action\"]}",
}

var toolBrowseHistory = contract.Tool{
	Description: "Go back or forward, or reload.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_history",
	Params: []contract.Param{
		{Name: "action", Kind: "string", Required: true, Enum: []string{"back", "forward", "reload"}},
		{Name: "page", Kind: "string", Hidden: true},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "30000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"action\":{\"type\":\"string\",\"enum\":[\"back\",\"forward\",\"reload\"]}},\"required\":[\"action\"]}",
}

var toolBrowseConsole = contract.Tool{
	Description: "Read new console messages and page errors.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_console",
	Params: []contract.Param{
		{Name: "level", Kind: "string", HasMax: true, Max: 40.0},
		{Name: "limit", Kind: "integer", Hidden: true, Default: "100", HasMin: true, Min: 1.0, HasMax: true, Max: 1000.0},
		{Name: "clear", Kind: "boolean", Hidden: true, Default: "true"},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"level\":{\"type\":\"string\",\"description\":\"Such as error.\"}}}",
}

var toolBrowseNetwork = contract.Tool{
	Description: "Read new network requests.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_network",
	Params: []contract.Param{
		{Name: "filter", Kind: "string", HasMax: true, Max: 500.0},
		{Name: "failed_only", Kind: "boolean", Default: "false"},
		{Name: "request", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "method", Kind: "string", Hidden: true, HasMax: true, Max: 20.0},
		{Name: "status", Kind: "integer", Hidden: true, HasMin: true, Min: 100.0, HasMax: true, Max: 599.0},
		{Name: "limit", Kind: "integer", Hidden: true, Default: "100", HasMin: true, Min: 1.0, HasMax: true, Max: 1000.0},
		{Name: "clear", Kind: "boolean", Hidden: true, Default: "true"},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"filter\":{\"type\":\"string\",\"description\":\"Part of the URL or type.\"},\"failed_only\":{\"type\":\"boolean\"},\"request\":{\"type\":\"integer\",\"description\":\"Show this # with headers and body.\"}}}",
}

var toolBrowseCookies = contract.Tool{
	Description: "Get, set or clear cookies.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_cookies",
	Params: []contract.Param{
		{Name: "action", Kind: "string", Required: true, Enum: []string{"get", "set", "clear"}},
		{Name: "name", Kind: "string", HasMax: true, Max: 200.0},
		{Name: "value", Kind: "string", HasMax: true, Max: 4000.0},
		{Name: "url", Kind: "string", HasMax: true, Max: 2000.0},
		{Name: "domain", Kind: "string", Hidden: true, HasMax: true, Max: 500.0},
		{Name: "path", Kind: "string", Hidden: true, HasMax: true, Max: 500.0},
		{Name: "secure", Kind: "boolean", Hidden: true},
		{Name: "http_only", Kind: "boolean", Hidden: true},
		{Name: "same_site", Kind: "string", Hidden: true, Enum: []string{"Strict", "Lax", "None"}},
		{Name: "expires", Kind: "number", Hidden: true, HasMin: true, Min: -1.0},
		{Name: "page", Kind: "string", Hidden: true},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"action\":{\"type\":\"string\",\"enum\":[\"get\",\"set\",\"clear\"]},\"name\":{\"type\":\"string\"},\"value\":{\"type\":\"string\"},\"url\":{\"type\":\"string\"}},\"required\":[\"action\"]}",
}

var toolBrowseClose = contract.Tool{
	Description: "Close the browser, or one tab.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "browse",
	Name:   "browse_close",
	Params: []contract.Param{
		{Name: "page", Kind: "string"},
		{Name: "all", Kind: "boolean", Hidden: true, Default: "false"},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"page\":{\"type\":\"string\"}}}",
}
