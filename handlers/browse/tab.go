package browse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"rolebox/generated/tools"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

const (
	maxTabs  = 8
	firstTab = "main"
)

// tab is one page. The browser's lock guards the fields below page, but for woken.
type tab struct {
	*browser
	page playwright.Page
	// foreign marks a tab that an attached browser had already.
	foreign bool
	woken   sync.Once

	name, title string
	dialog      playwright.Dialog
	// seen is the latest whole snapshot, against which an action's changes are found.
	seen outline
	// owners says which frame has which refs, in rising order.
	owners []refRange
	// loading holds the unfinished requests that may change the page, each with its number.
	loading  map[playwright.Request]int
	requests int
	// commits counts navigations.
	commits int

	console   journal[consoleEntry]
	network   journal[exchange]
	downloads journal[download]
}

func (b *browser) list() []*tab { return locked(b, func() []*tab { return slices.Clone(b.tabs) }) }

// named needs the lock, as do tabOf and own.
func (b *browser) named(name string) *tab { return b.find(func(t *tab) bool { return t.name == name }) }

func (b *browser) tabOf(page playwright.Page) *tab {
	return b.find(func(t *tab) bool { return t.page == page })
}

func (b *browser) find(matches func(*tab) bool) *tab {
	if i := slices.IndexFunc(b.tabs, matches); i >= 0 {
		return b.tabs[i]
	}
	return nil
}

func (b *browser) own() (count int) {
	for _, t := range b.tabs {
		if !t.foreign {
			count++
		}
	}
	return count
}

// adopt makes a tab of a page, however that was opened.
func (b *browser) adopt(page playwright.Page, foreign bool) {
	t := &tab{browser: b, page: page, foreign: foreign, loading: map[playwright.Request]int{}}
	opener, _ := page.Opener() // It asks nobody, and cannot fail.
	popup, refused := opener != nil && !foreign, false
	t.listen()
	b.update(func() {
		b.expected = max(0, b.expected-1)
		t.foreign = foreign || b.attached && (opener == nil || b.tabOf(opener) == nil || b.tabOf(opener).foreign)
		if refused = popup && !t.foreign && b.own() >= maxTabs; refused {
			b.tell("A window for %s was closed, as %d tabs are open.", prose.Clip(page.URL(), 200), maxTabs)
			return
		}
		for n := 2; t.name == "" || b.named(t.name) != nil; n++ {
			t.name = fmt.Sprint("tab", n)
		}
		if b.tabs = append(b.tabs, t); popup {
			b.tell("A new tab opened: %s, at %s. Select it with browse_tabs.", t.name, prose.Clip(page.URL(), 200))
		}
	})
	if refused {
		go page.Close()
	} else if b.engine == "chromium" {
		go t.watchForPopups()
	}
}

// watchForPopups lets an action wait for the window that it opened, which Playwright reports only once that has loaded.
func (t *tab) watchForPopups() {
	devtools, err := t.context.NewCDPSession(t.page)
	if err != nil {
		return // The page has closed.
	}
	devtools.On("Page.windowOpen", func() { t.update(func() { t.expected++ }) })
	_, _ = devtools.Send("Page.enable", facts{})
}

// wake keeps an attached browser's tab drawing while it is hidden, as an action waits for a frame.
func (t *tab) wake() {
	if devtools, err := t.context.NewCDPSession(t.page); err == nil {
		_, _ = devtools.Send("Emulation.setFocusEmulationEnabled", facts{"enabled": true}) // The action meets the same failure.
	}
}

// tell needs the lock.
func (b *browser) tell(format string, args ...any) {
	const maxNews = 10
	if len(b.news) < maxNews {
		b.news = append(b.news, fmt.Sprintf(format, args...))
	}
}

func (t *tab) drop() {
	t.update(func() {
		if t.tabs = slices.DeleteFunc(t.tabs, func(other *tab) bool { return other == t }); t.active == t {
			t.active = cmp.Or(t.named(firstTab), t.find(func(other *tab) bool { return !other.foreign }))
		}
	})
}

func checkName(name string) error {
	if !isName(name) {
		return contract.Errorf(tools.ErrInvalidTarget, "%.60q is no tab name", name).Then("Use up to 40 of A-Z, a-z, 0-9, _ and -.")
	}
	return nil
}

func isName(name string) bool {
	return len(name) <= 40 && !strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool {
	return r == '_' || r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// choose activates the tab of that name, or returns the active one. It returns nil if there is none.
func (b *browser) choose(name string) *tab {
	return locked(b, func() *tab {
		if name == "" {
			return b.active
		}
		t := b.named(name)
		b.active = cmp.Or(t, b.active)
		return t
	})
}

// existing is choose for a tool that starts nothing.
func (s *session) existing(name string) (*tab, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	var names []string
	if s.browser != nil {
		if t := s.browser.choose(name); t != nil {
			return t, nil
		}
		names = s.tabNames()
	}
	missing := contract.Errorf(tools.ErrNoSuchPage, "there is no tab named %q", cmp.Or(name, firstTab))
	if len(names) == 0 {
		return nil, missing.Then("No tab is open: call browse_open.")
	}
	return nil, missing.Then("The tabs are: %s.", strings.Join(names, ", "))
}

func (s *session) tabNames() []string {
	names := []string{}
	if s.browser != nil {
		for _, t := range s.browser.list() {
			names = append(names, locked(s.browser, func() string { return t.name }))
		}
	}
	return names
}

func (b *browser) newPage() (playwright.Page, error) {
	page := b.blank
	if page == nil {
		return b.context.NewPage()
	}
	b.blank = nil
	b.adopt(page, false)
	return page, nil
}

func (b *browser) newTab(name string) (*tab, error) {
	if locked(b, b.own) >= maxTabs {
		return nil, contract.Errorf(tools.ErrPageLimit, "%d tabs are open", maxTabs).Then("Close one with browse_close.")
	}
	page, err := b.newPage()
	if err != nil {
		return nil, err
	}
	// Playwright announces a page before it answers the call that made it.
	t := locked(b, func() *tab {
		t := b.tabOf(page)
		if t != nil {
			t.name, t.foreign, b.active = name, false, t
		}
		return t
	})
	if t == nil {
		return nil, playwright.ErrTargetClosed
	}
	return t, nil
}

func (b *browser) onDialog(dialog playwright.Dialog) {
	b.update(func() {
		// A popup's first dialog can come before its page does.
		if t := cmp.Or(b.tabOf(dialog.Page()), b.active); t != nil {
			t.dialog = dialog
			b.dialogs++
			t.console.add(maxConsoleEntries, consoleEntry{"dialog", dialog.Type(), prose.Clip(dialog.Message(), 500), ""})
		}
	})
}

func (b *browser) forgetDialog(dialog playwright.Dialog) {
	b.update(func() {
		if t := b.find(func(t *tab) bool { return t.dialog == dialog }); t != nil {
			t.dialog = nil
		}
	})
}

// blocked needs the lock.
func (t *tab) blocked() error {
	if t == nil || t.dialog == nil {
		return nil
	}
	return contract.Errorf(tools.ErrDialogOpen, "tab %s shows a dialog: %s %q", t.name, t.dialog.Type(), prose.Clip(t.dialog.Message(), 500)).
		Then("Answer it with browse_dialog. Do not repeat the action that opened it.")
}
