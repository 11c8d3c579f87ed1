package browse

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"rolebox/generated/tools"
	"rolebox/handlers/args"
	"rolebox/handlers/fileurl"
	"rolebox/handlers/workspace"
	"rolebox/spec/contract"
)

func schemeOf(address string) string {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	return scheme
}

// checkAddress returns the form of an address that the browser may be sent to.
func checkAddress(caller contract.Caller, address string) (string, error) {
	address = strings.TrimSpace(address)
	switch scheme := schemeOf(address); {
	case scheme == "data", address == "", strings.EqualFold(address, "about:blank"):
		return address, nil
	case scheme == "file":
		return address, checkShown(caller, address)
	case scheme == "http", scheme == "https":
		if parsed, err := url.Parse(address); err != nil || parsed.Host != "" { // Browsers take more than Go does.
			return address, nil
		}
	}
	return "", invalid("%.200q is not an absolute http, https, file or data URL, or about:blank", address)
}

// checkShown refuses a local file beyond the caller's limits, and the browser's own pages.
func checkShown(caller contract.Caller, address string) error {
	switch schemeOf(address) {
	case "", "http", "https", "about", "data", "blob", "chrome-error":
		return nil
	}
	// Browsers read a backslash as a slash.
	path, ok := fileurl.Path(strings.ReplaceAll(address, `\`, "/"))
	if !ok {
		return contract.Errorf(tools.ErrPathDenied, "%.200s is neither a web page nor a local file", address).Then("Open another URL.")
	}
	_, err := workspace.Resolve(caller, path, workspace.Read)
	return err
}

// fenceFiles applies the path limits to what a local page links to or embeds. It waits
// for the first such page because routing turns the cache off, and no other page can load a file.
func (b *browser) fenceFiles() (err error) {
	b.fenceOnce.Do(func() {
		err = b.context.Route(regexp.MustCompile(`^file:`), func(route playwright.Route) {
			// Either call fails only if the page is gone.
			if checkShown(locked(b, func() contract.Caller { return b.caller }), route.Request().URL()) != nil {
				_ = route.Abort("accessdenied")
			} else {
				_ = route.Continue()
			}
		})
	})
	return err
}

// open returns the named tab or the active one, starting the browser and the tab as needed.
func (s *session) open(ctx context.Context, caller contract.Caller, in tools.BrowseOpenInput) (t *tab, created bool, err error) {
	if err := checkName(in.Page); err != nil {
		return nil, false, err
	}
	b, err := s.start(ctx, caller, in)
	if err != nil {
		return nil, false, err
	}
	if t = b.choose(in.Page); t != nil {
		return t, false, nil
	}
	t, err = b.newTab(cmp.Or(in.Page, firstTab))
	return t, true, err
}

// Open starts the browser if need be, and goes to a URL.
func (h *Handler) Open(ctx context.Context, caller contract.Caller, in tools.BrowseOpenInput) (contract.Result, error) {
	switch {
	case (in.CdpURL != "" || in.Profile != "") && in.Browser != "chromium":
		return contract.Result{}, invalid("cdp_url and profile work only with chromium")
	case in.CdpURL != "" && in.Profile != "":
		return contract.Result{}, invalid("the browser at cdp_url has its own profile")
	case !isName(in.Profile):
		return contract.Result{}, invalid("a profile's name has only A-Z, a-z, 0-9, _ and -")
	}
	return h.queued(ctx, caller, "browse_open", func(s *session) (contract.Result, error) { return s.visitURL(ctx, caller, in) })
}

func (s *session) visitURL(ctx context.Context, caller contract.Caller, in tools.BrowseOpenInput) (contract.Result, error) {
	address, err := checkAddress(caller, in.URL)
	if err != nil {
		return contract.Result{}, err
	}
	running := s.browser
	t, created, err := s.open(ctx, caller, in)
	if err != nil {
		return contract.Result{}, err
	}
	extra := facts{"browser": t.engine, "headless": t.headless, "attached": t.attached, "created": created, "navigated": address != "", "wait_until": in.WaitUntil, "tabs": s.tabNames()}
	text := "Tab " + locked(t.browser, func() string { return t.name })
	if running != nil && (args.Or(in.Headless, t.headless) != t.headless || in.CdpURL != "" && !t.attached || in.Browser != "chromium" && in.Browser != t.engine) {
		text = "The browser was running, so how to start it was ignored; browse_close ends it.\n" + text
	}
	return s.run(ctx, t, in.TimeoutMs, reporting(func(v visit) (contract.Result, error) {
		if in.Viewport != nil {
			if err := v.page.SetViewportSize(in.Viewport.Width, in.Viewport.Height); err != nil {
				return contract.Result{}, err
			}
		}
		if schemeOf(address) == "file" {
			if err := v.fenceFiles(); err != nil {
				return contract.Result{}, err
			}
		}
		if address == "" {
			v.update(func() { v.seen = outline{} })
			return reply(text+".", extra)
		}
		commits := locked(v.browser, func() int { return v.commits })
		response, err := v.page.Goto(address, playwright.PageGotoOptions{WaitUntil: new(playwright.WaitUntilState(in.WaitUntil)), Timeout: v.timeout})
		if err != nil && says(err, "net::ERR_") && !says(err, "ERR_ABORTED") {
			// Chromium's error page comes after the failure, and would interrupt the next navigation.
			patience, cancel := context.WithTimeout(v.ctx, settleLimit)
			defer cancel()
			v.await(patience, func() bool { return v.commits > commits })
		}
		if err != nil && says(err, "Download is starting") {
			return reply(text+": the URL is a download; see browse_downloads.", extra)
		}
		return contract.Result{Text: text + statusOf(response, extra), Metadata: extra}, err
	}))
}

func statusOf(response playwright.Response, extra facts) string {
	if response == nil {
		return "."
	}
	extra["status"] = response.Status()
	return fmt.Sprintf(", status %d.", response.Status())
}

// History goes back or forward, or reloads.
func (h *Handler) History(ctx context.Context, caller contract.Caller, in tools.BrowseHistoryInput) (contract.Result, error) {
	return h.act(ctx, caller, request{"browse_history", in.Page, in.TimeoutMs}, func(v visit) (contract.Result, error) {
		var response playwright.Response
		var err error
		text, from, until := "Went "+in.Action, v.page.URL(), playwright.WaitUntilStateDomcontentloaded
		switch in.Action {
		case "back":
			response, err = v.page.GoBack(playwright.PageGoBackOptions{WaitUntil: until, Timeout: v.timeout})
		case "forward":
			response, err = v.page.GoForward(playwright.PageGoForwardOptions{WaitUntil: until, Timeout: v.timeout})
		default:
			text = "Reloaded"
			response, err = v.page.Reload(playwright.PageReloadOptions{WaitUntil: until, Timeout: v.timeout})
		}
		if response == nil && v.page.URL() == from && in.Action != "reload" {
			text = "There is no other address to go " + in.Action + " to"
		}
		extra := facts{"history_action": in.Action}
		return contract.Result{Text: text + statusOf(response, extra), Metadata: extra}, err
	})
}
