package front

import (
	"context"
	"strings"
	"sync"

	"rolebox/generated/tools"
	"rolebox/handlers/browse"
	"rolebox/handlers/call"
	"rolebox/handlers/computer"
	"rolebox/handlers/config"
	"rolebox/spec/contract"
)

// setUpScreens adds the browser and the desktop, each with its gate and its guidance.
func (f *Front) setUpScreens(all *tools.Handlers) {
	browsers := &browse.Handler{MayKeepProfiles: func(caller contract.Caller) bool {
		settings, _ := f.Config.Settings(caller.Workspace) // A file that cannot be read turns them off.
		return settings.BrowseProfiles
	}}
	all.Browse, f.closers = browsers, append(f.closers, browsers.Shutdown)
	f.Turn.OnEvent = append(f.Turn.OnEvent, browsers.OnEvent)
	desktop := computer.New(f.Holds)
	all.Computer, f.closers = desktop, append(f.closers, desktop.Close)
	f.Gates = append(f.Gates, f.screenGate)
	f.Turn.Sections = append(f.Turn.Sections, f.guidance("Browser use workflow", browsers.Advice), f.guidance("Computer use workflow", computer.Advice))
}

// screenGate looks at nothing until it is asked about one of its own tools.
func (f *Front) screenGate(_ context.Context, caller contract.Caller) call.Rule {
	refusals := sync.OnceValue(func() map[string]error { return f.screenRefusals(caller) })
	return func(tool *contract.Tool) error {
		if tool.Family != "browse" && tool.Family != "computer" {
			return nil
		}
		return refusals()[tool.Family]
	}
}

// screenRefusals applies browseUse and computerUse. opencode gets either family only on request.
func (f *Front) screenRefusals(caller contract.Caller) map[string]error {
	settings, _ := f.Config.Settings(caller.Workspace) // A file that cannot be read turns both off.
	unasked := caller.Host != contract.Opencode1 && caller.Host != contract.Opencode2
	off := func(key string) error {
		return contract.Errorf(tools.ErrToolDenied, "%s is off, or a configuration file cannot be read", key).Then("Only the user can set it to true, in %s.", config.UserFile())
	}
	refusals := map[string]error{}
	if !settings.ComputerUse || !unasked && !settings.ComputerRequested {
		refusals["computer"] = off("computerUse")
	}
	switch {
	case settings.BrowseRequested:
	case !settings.BrowseUse || !unasked:
		refusals["browse"] = off("browseUse")
	case !browse.HasDriver():
		refusals["browse"] = contract.Errorf(tools.ErrToolDenied, "the browser tools are not installed").Then("Ask the user to run `rolebox browser install`.")
	}
	return refusals
}

// guidance is a section of those sentences whose tool the caller holds.
func (f *Front) guidance(title string, advice func(contract.Caller) [][2]string) func(context.Context, contract.Caller) (string, error) {
	return func(ctx context.Context, caller contract.Caller) (string, error) {
		held := map[string]bool{}
		for _, tool := range f.Held(ctx, caller) {
			held[tool.Name] = true
		}
		var text strings.Builder
		for _, each := range advice(caller) {
			if held[each[0]] {
				text.WriteString("\n- " + each[1])
			}
		}
		if text.Len() == 0 {
			return "", nil
		}
		return "## " + title + text.String(), nil
	}
}
