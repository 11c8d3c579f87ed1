package browse

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"

	"rolebox/generated/tools"
	"rolebox/handlers/config"
	"rolebox/handlers/store"
	"rolebox/spec/contract"
)

// profileDir is below "host", which file tools, uploads and local pages cannot read.
func profileDir(workspace, name string) string {
	return filepath.Join(config.DataDir(), "host", "browser-profiles", store.Digest(config.RealPath(workspace))+"-"+name)
}

func (h *Handler) keepsProfiles(caller contract.Caller) bool {
	return h.MayKeepProfiles != nil && h.MayKeepProfiles(caller)
}

// chooseProfile returns the lasting profile that the next browser is to have, or "" for a fresh one.
func (s *session) chooseProfile(caller contract.Caller, in tools.BrowseOpenInput) (string, error) {
	name := strings.ToLower(in.Profile)
	if in.CdpURL == "" && cmp.Or(in.Browser, "chromium") == "chromium" {
		name = cmp.Or(name, s.profile)
	}
	// After a failed start, leaving the name out gives a fresh one.
	s.profile = ""
	if name != "" && !s.handler.keepsProfiles(caller) {
		return "", contract.Errorf(tools.ErrToolDenied, "lasting browser profiles are off").
			Then("Open it without profile. Only the user can set browseProfiles to true, in %s.", config.UserFile())
	}
	return name, nil
}

func (b *browser) spawnWithProfile(options playwright.BrowserTypeLaunchOptions, viewport *playwright.Size) error {
	dir := profileDir(b.caller.Workspace, b.profile)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	// Playwright's own headless Chromium has no lock, and would let two browsers write one profile.
	b.profileLock = flock.New(dir + ".lock")
	free, err := b.profileLock.TryLock()
	if err != nil {
		return err
	}
	if free {
		b.context, err = b.driver.Chromium.LaunchPersistentContext(dir, playwright.BrowserTypeLaunchPersistentContextOptions{
			Headless: options.Headless, Timeout: options.Timeout, ChromiumSandbox: options.ChromiumSandbox,
			Args: options.Args, ExecutablePath: options.ExecutablePath, Viewport: viewport,
		})
	}
	if !free || err != nil && says(err, "ProcessSingleton", "already in use", "existing browser session") {
		return contract.Errorf(tools.ErrProfileInUse, "another browser has the profile %q open", b.profile).
			Then("Use another profile or none, or ask the user to close that browser, which may be another session's.")
	}
	if err != nil {
		return err
	}
	b.process = b.context.Browser()
	return b.guard()
}
