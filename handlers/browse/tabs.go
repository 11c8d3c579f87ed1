package browse

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

// Tabs lists, opens, selects or closes tabs.
func (h *Handler) Tabs(ctx context.Context, caller contract.Caller, in tools.BrowseTabsInput) (contract.Result, error) {
	switch {
	case in.Page == "" && (in.Action == "new" || in.Action == "select"):
		return contract.Result{}, invalid("%s needs page, the tab's name", in.Action)
	case in.URL != "" && in.Action != "new":
		return contract.Result{}, invalid("url goes only with new")
	}
	return h.queued(ctx, caller, "browse_tabs", func(s *session) (contract.Result, error) {
		if in.Action == "list" {
			return reply(s.listTabs(ctx))
		}
		t, err := s.existing(in.Page)
		switch {
		case in.Action == "new" && err == nil:
			return contract.Result{}, contract.Errorf(tools.ErrProtocolError, "a tab named %s is open already", in.Page).Then("Choose another name, or use browse_open.")
		case in.Action == "new":
			return s.visitURL(ctx, caller, tools.BrowseOpenInput{Page: in.Page, URL: in.URL, Browser: "chromium", WaitUntil: "domcontentloaded", TimeoutMs: 2 * defaultTimeoutMs})
		case err != nil:
			return contract.Result{}, err
		case in.Action == "close":
			return s.closeTab(ctx, t)
		}
		// Selecting works on a tab that is blocked or busy too.
		_, _ = within(ctx, frameLimit, func(context.Context) (any, error) { return nil, t.page.BringToFront() })
		return reply(s.listTabs(ctx))
	})
}

func (s *session) listTabs(ctx context.Context) (string, facts) {
	var lines []string
	pages, names := []facts{}, s.tabNames()
	if s.browser != nil {
		for _, t := range s.browser.list() {
			t.refreshTitle(ctx)
			t.mu.Lock()
			line := "- " + t.name
			if t == t.active {
				line = "* " + t.name + " (active)"
			}
			if line += fmt.Sprintf(": %s — %q", prose.Clip(t.page.URL(), 300), prose.Clip(t.title, 200)); t.dialog != nil {
				line += fmt.Sprintf(" [%s open]", t.dialog.Type())
			}
			lines, pages = append(lines, line), append(pages, facts{"name": t.name, "url": t.page.URL(), "title": t.title, "active": t == t.active})
			t.mu.Unlock()
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "No tab is open."), facts{"tabs": names, "pages": pages, "count": len(names)}
}

// refreshTitle keeps the last known title of a page that does not answer.
func (t *tab) refreshTitle(ctx context.Context) {
	if locked(t.browser, t.blocked) != nil {
		return
	}
	if title, err := within(ctx, 500*time.Millisecond, func(context.Context) (string, error) { return t.page.Title() }); err == nil {
		t.update(func() { t.title = title })
	}
}

func (s *session) closeTab(ctx context.Context, t *tab) (contract.Result, error) {
	if _, err := within(ctx, closeLimit, func(context.Context) (any, error) { return nil, t.page.Close() }); err != nil {
		return contract.Result{}, err
	}
	t.drop()
	text, extra := s.listTabs(ctx)
	extra["closed"], extra["closed_page"] = "page", t.name
	return reply(fmt.Sprintf("Closed %s.\n%s", t.name, text), extra)
}

// Close closes one tab, or the browser.
func (h *Handler) Close(ctx context.Context, caller contract.Caller, in tools.BrowseCloseInput) (contract.Result, error) {
	return h.queued(ctx, caller, "browse_close", func(s *session) (contract.Result, error) {
		if in.Page != "" && !in.All {
			t, err := s.existing(in.Page)
			if err != nil {
				return contract.Result{}, err
			}
			return s.closeTab(ctx, t)
		}
		text, extra := "Closed the browser.", facts{"closed": "session", "pages_closed": len(s.tabNames())}
		if s.browser == nil {
			text = "No browser was running."
		} else if s.browser.attached {
			text = "Closed the tabs that rolebox opened, and left the browser running."
		}
		s.closeBrowser()
		s.profile = ""
		return reply(text, extra)
	})
}

// Status says what is installed and what is open. It starts no browser.
func (h *Handler) Status(ctx context.Context, caller contract.Caller, _ tools.BrowseStatusInput) (contract.Result, error) {
	return h.queued(ctx, caller, "browse_status", func(s *session) (contract.Result, error) {
		driver, node, chromium := driverScript(), useNode(), installedChromium()
		if chromium == "" {
			chromium = ownChromium(ctx)
		}
		tabs, extra := s.listTabs(ctx)
		extra["available"], extra["version"], extra["resolved_path"], extra["chromium_installed"] = HasDriver() && node != "", DriverVersion, driver, firstProgram(chromium) != ""
		var text strings.Builder
		for _, part := range []struct {
			name, path string
			found      bool
		}{{"Playwright " + DriverVersion, driver, HasDriver()}, {"Node.js", node, node != ""}, {"Chromium", chromium, firstProgram(chromium) != ""}} {
			if part.found {
				fmt.Fprintf(&text, "%s: %s\n", part.name, part.path)
			} else {
				fmt.Fprintf(&text, "%s: missing. %s\n", strings.TrimSpace(part.name+" "+part.path), installHint)
			}
		}
		fmt.Fprintf(&text, "Sandbox: %s\n", map[bool]string{true: "on", false: "off"}[sandboxed()])
		if b := s.browser; b != nil {
			extra["engine"], extra["attached"] = b.engine, b.attached
			fmt.Fprintf(&text, "Running: %s %s\n", b.engine, b.process.Version())
			if b.profile != "" {
				fmt.Fprintf(&text, "Profile: %s, in %s\n", b.profile, profileDir(caller.Workspace, b.profile))
			}
		}
		return reply(text.String()+tabs, extra)
	})
}

// ownChromium asks the driver where it keeps the Chromium that it fetches.
func ownChromium(ctx context.Context) string {
	path, _ := within(ctx, closeLimit, func(context.Context) (string, error) {
		driver, err := startDriver()
		if err != nil {
			return "", err
		}
		return driver.Chromium.ExecutablePath(), driver.Stop()
	})
	return path
}

func sandboxed() bool { return !strings.EqualFold(os.Getenv("ROLEBOX_BROWSER_SANDBOX"), "off") }
