// Code generated from the spec by go generate. DO NOT EDIT.

package tools

import (
	"context"
	"rolebox/spec/contract"
)

// ErrDesktopUnavailable: There is no desktop that rolebox can use, as on Wayland.
const ErrDesktopUnavailable contract.Code = "desktop_unavailable"

// ErrPermissionDenied: The operating system has not granted input or screen capture.
const ErrPermissionDenied contract.Code = "permission_denied"

// ErrStaleScreenshot: The screenshot's id is unknown or too old, or its window or the displays have changed. No input was sent.
const ErrStaleScreenshot contract.Code = "stale_screenshot"

// ErrFocusRefused: The window did not take the focus. No input was sent.
const ErrFocusRefused contract.Code = "focus_refused"

// ComputerStatusInput is the checked input of computer_status.
type ComputerStatusInput struct {
	DryRun    bool `json:"dry_run"`
	TimeoutMs int  `json:"timeout_ms"`
}

// ComputerPermissionsInput is the checked input of computer_permissions.
type ComputerPermissionsInput struct {
	Request   bool `json:"request"`
	DryRun    bool `json:"dry_run"`
	TimeoutMs int  `json:"timeout_ms"`
}

// ComputerWindowsInput is the checked input of computer_windows.
type ComputerWindowsInput struct {
	App       string `json:"app,omitzero"`
	DryRun    bool   `json:"dry_run"`
	TimeoutMs int    `json:"timeout_ms"`
}

// ComputerDisplaysInput is the checked input of computer_displays.
type ComputerDisplaysInput struct {
	DryRun    bool `json:"dry_run"`
	TimeoutMs int  `json:"timeout_ms"`
}

// ComputerScreenshotRegion is a nested value.
type ComputerScreenshotRegion struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

// ComputerScreenshotInput is the checked input of computer_screenshot.
type ComputerScreenshotInput struct {
	WindowID  *int                      `json:"window_id,omitzero"`
	Display   *int                      `json:"display,omitzero"`
	Region    *ComputerScreenshotRegion `json:"region,omitzero"`
	Path      string                    `json:"path,omitzero"`
	DryRun    bool                      `json:"dry_run"`
	TimeoutMs int                       `json:"timeout_ms"`
}

// ComputerFocusInput is the checked input of computer_focus.
type ComputerFocusInput struct {
	WindowID  int  `json:"window_id"`
	DryRun    bool `json:"dry_run"`
	TimeoutMs int  `json:"timeout_ms"`
}

// ComputerClickInput is the checked input of computer_click.
type ComputerClickInput struct {
	X            float64  `json:"x"`
	Y            float64  `json:"y"`
	ScreenshotID string   `json:"screenshot_id,omitzero"`
	WindowID     *int     `json:"window_id,omitzero"`
	Button       string   `json:"button,omitzero"`
	Clicks       *int     `json:"clicks,omitzero"`
	Modifiers    []string `json:"modifiers,omitzero"`
	Screenshot   bool     `json:"screenshot"`
	DryRun       bool     `json:"dry_run"`
	TimeoutMs    int      `json:"timeout_ms"`
}

// ComputerMoveInput is the checked input of computer_move.
type ComputerMoveInput struct {
	X            float64 `json:"x"`
	Y            float64 `json:"y"`
	ScreenshotID string  `json:"screenshot_id,omitzero"`
	WindowID     *int    `json:"window_id,omitzero"`
	Screenshot   bool    `json:"screenshot"`
	DryRun       bool    `json:"dry_run"`
	TimeoutMs    int     `json:"timeout_ms"`
}

// ComputerScrollInput is the checked input of computer_scroll.
type ComputerScrollInput struct {
	Direction    string   `json:"direction"`
	Amount       int      `json:"amount"`
	X            *float64 `json:"x,omitzero"`
	Y            *float64 `json:"y,omitzero"`
	ScreenshotID string   `json:"screenshot_id,omitzero"`
	WindowID     *int     `json:"window_id,omitzero"`
	Modifiers    []string `json:"modifiers,omitzero"`
	Screenshot   bool     `json:"screenshot"`
	DryRun       bool     `json:"dry_run"`
	TimeoutMs    int      `json:"timeout_ms"`
}

// ComputerDragInput is the checked input of computer_drag.
type ComputerDragInput struct {
	FromX        float64  `json:"from_x"`
	FromY        float64  `json:"from_y"`
	ToX          float64  `json:"to_x"`
	ToY          float64  `json:"to_y"`
	ScreenshotID string   `json:"screenshot_id,omitzero"`
	WindowID     *int     `json:"window_id,omitzero"`
	Modifiers    []string `json:"modifiers,omitzero"`
	Screenshot   bool     `json:"screenshot"`
	DurationMs   int      `json:"duration_ms"`
	DryRun       bool     `json:"dry_run"`
	TimeoutMs    int      `json:"timeout_ms"`
}

// ComputerTypeInput is the checked input of computer_type.
type ComputerTypeInput struct {
	Text       string `json:"text"`
	WindowID   *int   `json:"window_id,omitzero"`
	Screenshot bool   `json:"screenshot"`
	DryRun     bool   `json:"dry_run"`
	TimeoutMs  int    `json:"timeout_ms"`
}

// ComputerKeyInput is the checked input of computer_key.
type ComputerKeyInput struct {
	Keys       []string `json:"keys"`
	WindowID   *int     `json:"window_id,omitzero"`
	Screenshot bool     `json:"screenshot"`
	DryRun     bool     `json:"dry_run"`
	TimeoutMs  int      `json:"timeout_ms"`
}

// ComputerHandler is implemented in handlers/computer.
type ComputerHandler interface {
	Status(ctx context.Context, caller contract.Caller, in ComputerStatusInput) (contract.Result, error)
	Permissions(ctx context.Context, caller contract.Caller, in ComputerPermissionsInput) (contract.Result, error)
	Windows(ctx context.Context, caller contract.Caller, in ComputerWindowsInput) (contract.Result, error)
	Displays(ctx context.Context, caller contract.Caller, in ComputerDisplaysInput) (contract.Result, error)
	Screenshot(ctx context.Context, caller contract.Caller, in ComputerScreenshotInput) (contract.Result, error)
	Focus(ctx context.Context, caller contract.Caller, in ComputerFocusInput) (contract.Result, error)
	Click(ctx context.Context, caller contract.Caller, in ComputerClickInput) (contract.Result, error)
	Move(ctx context.Context, caller contract.Caller, in ComputerMoveInput) (contract.Result, error)
	Scroll(ctx context.Context, caller contract.Caller, in ComputerScrollInput) (contract.Result, error)
	Drag(ctx context.Context, caller contract.Caller, in ComputerDragInput) (contract.Result, error)
	Type(ctx context.Context, caller contract.Caller, in ComputerTypeInput) (contract.Result, error)
	Key(ctx context.Context, caller contract.Caller, in ComputerKeyInput) (contract.Result, error)
}

var toolComputerStatus = contract.Tool{
	Description: "Say whether the desktop can be used, and where the pointer is.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_status",
	Params: []contract.Param{
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{}}",
}

var toolComputerPermissions = contract.Tool{
	Description: "Check the system's permissions for input and capture.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_permissions",
	Params: []contract.Param{
		{Name: "request", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"request\":{\"type\":\"boolean\",\"description\":\"Ask the user for missing ones.\"}}}",
}

var toolComputerWindows = contract.Tool{
	Description: "List visible windows: id, app, title, bounds.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_windows",
	Params: []contract.Param{
		{Name: "app", Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 500.0},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"app\":{\"type\":\"string\",\"description\":\"Part of the app or title.\"}}}",
}

var toolComputerDisplays = contract.Tool{
	Description: "List the displays.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    true,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_displays",
	Params: []contract.Param{
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{}}",
}

var toolComputerScreenshot = contract.Tool{
	Description: "Capture the main display, or one window, display or region.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_screenshot",
	Params: []contract.Param{
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "display", Kind: "integer", HasMin: true, Min: 0.0},
		{Name: "region", Kind: "object", Fields: []contract.Param{
			{Name: "x", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
			{Name: "y", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
			{Name: "w", Kind: "number", Required: true, HasMin: true, Min: 0.5, HasMax: true, Max: 100000.0},
			{Name: "h", Kind: "number", Required: true, HasMin: true, Min: 0.5, HasMax: true, Max: 100000.0},
		}},
		{Name: "path", Kind: "string", Hidden: true, HasMax: true, Max: 1000.0},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"window_id\":{\"type\":\"integer\"},\"display\":{\"type\":\"integer\"},\"region\":{\"type\":\"object\",\"properties\":{\"x\":{\"type\":\"number\"},\"y\":{\"type\":\"number\"},\"w\":{\"type\":\"number\"},\"h\":{\"type\":\"number\"}},\"required\":[\"x\",\"y\",\"w\",\"h\"]}}}",
}

var toolComputerFocus = contract.Tool{
	Description: "Bring a window forward.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_focus",
	Params: []contract.Param{
		{Name: "window_id", Kind: "integer", Required: true, HasMin: true, Min: 1.0},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"window_id\":{\"type\":\"integer\"}},\"required\":[\"window_id\"]}",
}

var toolComputerClick = contract.Tool{
	Description: "Click. x and y are pixels of the image screenshot_id, else screen units.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   true,
	},
	Family: "computer",
	Name:   "computer_click",
	Params: []contract.Param{
		{Name: "x", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "y", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "screenshot_id", Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "button", Kind: "string", Enum: []string{"left", "right", "middle"}},
		{Name: "clicks", Kind: "integer", HasMin: true, Min: 1.0, HasMax: true, Max: 3.0},
		{Name: "modifiers", Kind: "array", HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", HasMax: true, Max: 40.0}},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"x\":{\"type\":\"number\"},\"y\":{\"type\":\"number\"},\"screenshot_id\":{\"type\":\"string\"},\"window_id\":{\"type\":\"integer\"},\"button\":{\"type\":\"string\",\"enum\":[\"left\",\"right\",\"middle\"]},\"clicks\":{\"type\":\"integer\"},\"modifiers\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"x\",\"y\"]}",
}

var toolComputerMove = contract.Tool{
	Description: "Move the pointer; coordinates as for computer_click.",
	Effects: contract.Effects{
		Destructive: false,
		OpenWorld:   false,
		ReadOnly:    false,
		Workspace:   false,
	},
	Family: "computer",
	Name:   "computer_move",
	Params: []contract.Param{
		{Name: "x", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "y", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "screenshot_id", Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"x\":{\"type\":\"number\"},\"y\":{\"type\":\"number\"},\"screenshot_id\":{\"type\":\"string\"},\"window_id\":{\"type\":\"integer\"},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"x\",\"y\"]}",
}

var toolComputerScroll = contract.Tool{
	Description: "Turn the wheel, at x and y or at the pointer.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   true,
	},
	Family: "computer",
	Name:   "computer_scroll",
	Params: []contract.Param{
		{Name: "direction", Kind: "string", Required: true, Enum: []string{"up", "down", "left", "right"}},
		{Name: "amount", Kind: "integer", Default: "3", HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "x", Kind: "number", HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "y", Kind: "number", HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "screenshot_id", Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "modifiers", Kind: "array", HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", HasMax: true, Max: 40.0}},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"direction\":{\"type\":\"string\",\"enum\":[\"up\",\"down\",\"left\",\"right\"]},\"amount\":{\"type\":\"integer\",\"default\":3},\"x\":{\"type\":\"number\"},\"y\":{\"type\":\"number\"},\"screenshot_id\":{\"type\":\"string\"},\"window_id\":{\"type\":\"integer\"},\"modifiers\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"direction\"]}",
}

var toolComputerDrag = contract.Tool{
	Description: "Drag with the left button.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   true,
	},
	Family: "computer",
	Name:   "computer_drag",
	Params: []contract.Param{
		{Name: "from_x", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "from_y", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "to_x", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "to_y", Kind: "number", Required: true, HasMin: true, Min: -100000.0, HasMax: true, Max: 100000.0},
		{Name: "screenshot_id", Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 100.0},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "modifiers", Kind: "array", HasMax: true, Max: 4.0, Elem: &contract.Param{Kind: "string", HasMax: true, Max: 40.0}},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "duration_ms", Kind: "integer", Hidden: true, Default: "500", HasMin: true, Min: 100.0, HasMax: true, Max: 5000.0},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"from_x\":{\"type\":\"number\"},\"from_y\":{\"type\":\"number\"},\"to_x\":{\"type\":\"number\"},\"to_y\":{\"type\":\"number\"},\"screenshot_id\":{\"type\":\"string\"},\"window_id\":{\"type\":\"integer\"},\"modifiers\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"from_x\",\"from_y\",\"to_x\",\"to_y\"]}",
}

var toolComputerType = contract.Tool{
	Description: "Type text into window_id, or the focused window.",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   true,
	},
	Family: "computer",
	Name:   "computer_type",
	Params: []contract.Param{
		{Name: "text", Kind: "string", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 20000.0},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"},\"window_id\":{\"type\":\"integer\"},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"text\"]}",
}

var toolComputerKey = contract.Tool{
	Description: "Press a chord, such as [\"ctrl\",\"shift\",\"t\"] or [\"return\"].",
	Effects: contract.Effects{
		Destructive: true,
		OpenWorld:   true,
		ReadOnly:    false,
		Workspace:   true,
	},
	Family: "computer",
	Name:   "computer_key",
	Params: []contract.Param{
		{Name: "keys", Kind: "array", Required: true, HasMin: true, Min: 1.0, HasMax: true, Max: 5.0, Elem: &contract.Param{Kind: "string", HasMin: true, Min: 1.0, HasMax: true, Max: 40.0}},
		{Name: "window_id", Kind: "integer", HasMin: true, Min: 1.0},
		{Name: "screenshot", Kind: "boolean", Default: "false"},
		{Name: "dry_run", Kind: "boolean", Hidden: true, Default: "false"},
		{Name: "timeout_ms", Kind: "integer", Hidden: true, Default: "15000", HasMin: true, Min: 1.0, HasMax: true, Max: 120000.0},
	},
	Schema: "{\"type\":\"object\",\"properties\":{\"keys\":{\"type\":\"array\",\"items\":{\"type\":\"string\"}},\"window_id\":{\"type\":\"integer\"},\"screenshot\":{\"type\":\"boolean\",\"description\":\"Return one afterwards.\"}},\"required\":[\"keys\"]}",
}
