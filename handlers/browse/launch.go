package browse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"

	"rolebox/generated/page"
	"rolebox/generated/tools"
	"rolebox/handlers/child"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

const (
	launchLimitMs = 60_000
	closeLimit    = 5 * time.Second
)

// browser is one running browser with its own driver.
type browser struct {
	engine             string
	headless, attached bool
	driver             *playwright.Playwright
	process            playwright.Browser
	context            playwright.BrowserContext
	// profile names a lasting profile, whose browser starts with the page blank.
	profile     string
	profileLock *flock.Flock
	blank       playwright.Page
	// kill ends what is left of a launched Chromium.
	kill      func()
	lost      atomic.Bool
	fenceOnce sync.Once

	// mu guards what follows, and the tabs' fields. Playwright's events take it, so never call Playwright's driver under it.
	mu     sync.Mutex
	caller contract.Caller
	tabs   []*tab
	active *tab
	// news are sentences for the next result.
	news []string
	// changed is closed, and replaced, at each event.
	changed chan struct{}
	dialogs int
	// expected counts windows that pages have asked for, and that are not tabs yet.
	expected int
}

// start returns the session's browser, which it launches if there is none.
func (s *session) start(ctx context.Context, caller contract.Caller, in tools.BrowseOpenInput) (*browser, error) {
	if s.browser == nil {
		profile, err := s.chooseProfile(caller, in)
		if err != nil {
			return nil, err
		}
		b := &browser{
			engine: cmp.Or(in.Browser, "chromium"), headless: in.Headless == nil || *in.Headless, attached: in.CdpURL != "",
			changed: make(chan struct{}), kill: func() {}, caller: caller, profile: profile,
		}
		caller.Progress("Starting the browser")
		started := make(chan error, 1)
		go func() { started <- b.launch(in.CdpURL) }()
		select {
		case err := <-started:
			if err != nil {
				b.close()
				return nil, err
			}
		case <-ctx.Done():
			go func() {
				<-started
				b.close()
			}()
			return nil, ctx.Err()
		}
		s.browser, s.profile = b, profile
	}
	if in.Profile != "" && !strings.EqualFold(in.Profile, s.profile) {
		return nil, contract.Errorf(tools.ErrInvalidArgument, "the browser is running without the profile %q", in.Profile).Then("Call browse_close first.")
	}
	s.browser.update(func() { s.browser.caller = caller })
	return s.browser, nil
}

func (b *browser) launch(cdpURL string) (err error) {
	if b.driver, err = startDriver(); err != nil {
		return err
	}
	if err := b.driver.Selectors.Register(refEngine, playwright.Script{Content: new(page.Engine)}); err != nil {
		return err
	}
	if b.attached {
		err = b.attach(cdpURL)
	} else {
		err = b.spawn()
	}
	if err != nil {
		return launchFailure(b.engine, err)
	}
	b.process.OnDisconnected(func(playwright.Browser) { b.update(func() { b.lost.Store(true) }) })
	b.context.OnDialog(b.onDialog)
	b.context.OnDialogClosed(b.forgetDialog)
	b.context.OnPage(func(opened playwright.Page) { b.adopt(opened, false) })
	for _, existing := range b.context.Pages() {
		if b.attached {
			b.adopt(existing, true)
		} else {
			b.blank = existing
		}
	}
	return nil
}

func (b *browser) attach(address string) (err error) {
	// Playwright's defaults would take every download of the user's away, and turn their dark pages light.
	options := playwright.BrowserTypeConnectOverCDPOptions{Timeout: playwright.Float(launchLimitMs), NoDefaults: new(true)}
	if b.process, err = b.driver.Chromium.ConnectOverCDP(address, options); err != nil {
		return err
	}
	if len(b.process.Contexts()) == 0 {
		return errors.New("the browser has no profile open")
	}
	b.context = b.process.Contexts()[0]
	return nil
}

func (b *browser) spawn() (err error) {
	kind := map[string]playwright.BrowserType{"chromium": b.driver.Chromium, "firefox": b.driver.Firefox, "webkit": b.driver.WebKit}[b.engine]
	options := playwright.BrowserTypeLaunchOptions{Headless: &b.headless, Timeout: playwright.Float(launchLimitMs)}
	if b.engine == "chromium" {
		options.ChromiumSandbox = new(sandboxed())
		options.Args = []string{"--disable-blink-features=AutomationControlled"}
		if path := installedChromium(); path != "" {
			options.ExecutablePath = &path
		}
	}
	viewport := &playwright.Size{Width: 1440, Height: 900}
	if b.profile != "" {
		return b.spawnWithProfile(options, viewport)
	}
	if b.process, err = kind.Launch(options); err != nil {
		return err
	}
	if b.engine == "chromium" {
		if err := b.guard(); err != nil {
			return err
		}
	}
	b.context, err = b.process.NewContext(playwright.BrowserNewContextOptions{Viewport: viewport})
	return err
}

// guard ties Chromium to this process. The driver closes it too, but not if either of them hangs.
func (b *browser) guard() error {
	devtools, err := b.process.NewBrowserCDPSession()
	if err != nil {
		return err
	}
	var answer struct {
		ProcessInfo []struct {
			Type string
			ID   int
		}
	}
	if err := decodeInto(&answer)(devtools.Send("SystemInfo.getProcessInfo", facts{})); err != nil {
		return err
	}
	for _, process := range answer.ProcessInfo {
		if process.Type == "browser" {
			b.kill = child.Guard(process.ID, b.driver.Pid())
		}
	}
	return devtools.Detach()
}

func launchFailure(engine string, err error) error {
	if contract.CodeOf(err) != "" {
		return err
	}
	said := err.Error()
	reasons := []string{firstLine(err)}
	for line := range strings.Lines(said) {
		if _, reason, ok := strings.Cut(line, "][err] "); ok && len(reasons) < 4 {
			if reason = prose.Clip(strings.TrimSpace(reason), 300); !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	next := "Check the browser that browse_status names, or cdp_url."
	switch {
	case strings.Contains(said, "sandboxing failed"), strings.Contains(strings.ToLower(strings.Join(reasons, " ")), "sandbox"):
		next = "Its sandbox cannot start as root or without user namespaces. The user can run as an ordinary user, or set ROLEBOX_BROWSER_SANDBOX=off."
	case strings.Contains(said, "xecutable doesn't exist"):
		next = fmt.Sprintf("Ask the user to run `rolebox browser install %s`, or to name a Chrome in ROLEBOX_BROWSER.", engine)
	case strings.Contains(said, "XServer"), strings.Contains(said, "$DISPLAY"):
		next = "There is no display: leave headless out."
	}
	return contract.Errorf(tools.ErrBrowserLaunchFailed, "%s did not start: %s", engine, strings.Join(reasons, "; ")).Then("%s", next)
}

// close leaves an attached browser running, with the tabs that it had.
func (b *browser) close() {
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		// Whatever fails here is gone already, or is killed below.
		for _, t := range b.list() {
			if b.attached && !t.foreign {
				_ = t.page.Close()
			}
		}
		if b.process != nil {
			_ = b.process.Close()
		}
		if b.driver != nil {
			_ = b.driver.Stop()
		}
	}()
	select {
	case <-closed:
	case <-time.After(closeLimit):
	}
	b.kill()
	if b.profileLock != nil {
		_ = b.profileLock.Close() // At worst it is held until this process ends.
	}
}

// update makes a change under the lock, and wakes those who wait for one.
func (b *browser) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	close(b.changed)
	b.changed = make(chan struct{})
}

// await waits until a condition, which it tests under the lock, holds. It reports whether it came to.
func (b *browser) await(ctx context.Context, condition func() bool) bool {
	for {
		b.mu.Lock()
		holds, changed := condition(), b.changed
		b.mu.Unlock()
		if holds {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// locked reads something that the lock guards.
func locked[T any](b *browser, read func() T) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return read()
}
