package computer

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"

	"rolebox/generated/tools"
	"rolebox/handlers/computer/desktop"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

func asJSON(value any, extra facts) (contract.Result, error) {
	text, err := prose.JSON(value)
	return contract.Result{Text: text, Metadata: extra}, err
}

// Status reports on the desktop without capturing, sending input or prompting.
func (h *Handler) Status(ctx context.Context, _ contract.Caller, in tools.ComputerStatusInput) (contract.Result, error) {
	return h.run(ctx, job{"status", in.DryRun, in.TimeoutMs}, func(context.Context) (contract.Result, error) {
		d, err := h.reach(needNothing)
		report := facts{"platform": platform(), "driver": desktop.Driver, "supported": err == nil}
		if err != nil {
			report["reason"] = err.Error()
		} else {
			input, capture := d.Permissions(false)
			report["input_permission"], report["screen_capture"] = permission(input), permission(capture)
			if at, err := d.Pointer(); err == nil {
				report["pointer"] = pointFacts(at)
			}
		}
		return asJSON(report, report)
	})
}

func pointFacts(at image.Point) facts { return facts{"x": at.X, "y": at.Y} }

func permission(granted bool) facts { return facts{"checked": true, "granted": granted} }

// Permissions checks the system's permissions, and can ask for those that are missing.
func (h *Handler) Permissions(ctx context.Context, _ contract.Caller, in tools.ComputerPermissionsInput) (contract.Result, error) {
	return h.run(ctx, job{"permissions", in.DryRun, in.TimeoutMs}, func(context.Context) (contract.Result, error) {
		d, err := h.reach(needNothing)
		if err != nil {
			return contract.Result{}, err
		}
		input, capture := d.Permissions(in.Request)
		verdict := map[bool]string{true: "permitted", false: "not permitted"}
		text := fmt.Sprintf("Input permission: %s.\nScreen capture permission: %s.", verdict[input], verdict[capture])
		switch {
		case input && capture:
		case runtime.GOOS != "darwin":
			text += "\nThe user must be logged in, with the screen unlocked."
		default:
			text += "\nThe user grants Accessibility and Screen Recording in System Settings, under Privacy & Security, to the app that started the agent, and restarts it."
		}
		return contract.Result{Text: text, Metadata: facts{"granted": input, "input_permission": permission(input), "screen_capture": permission(capture), "permission_requested": in.Request}}, nil
	})
}

// Displays lists the monitors.
func (h *Handler) Displays(ctx context.Context, _ contract.Caller, in tools.ComputerDisplaysInput) (contract.Result, error) {
	return h.run(ctx, job{"displays", in.DryRun, in.TimeoutMs}, func(context.Context) (contract.Result, error) {
		d, err := h.reach(needNothing)
		if err != nil {
			return contract.Result{}, err
		}
		displays, err := d.Displays(true)
		if err != nil {
			return contract.Result{}, err
		}
		return asJSON(displayFacts(displays), facts{"displays": displayFacts(displays), "count": len(displays)})
	})
}

type displayFact struct {
	ID      int     `json:"id"`
	X       int     `json:"x"`
	Y       int     `json:"y"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Scale   float64 `json:"scale"`
	Primary bool    `json:"primary"`
	Name    string  `json:"name,omitempty"`
}

func displayFacts(displays []desktop.Display) (all []displayFact) {
	for _, d := range displays {
		all = append(all, displayFact{d.ID, d.Bounds.Min.X, d.Bounds.Min.Y, d.Bounds.Dx(), d.Bounds.Dy(), d.Scale, d.Primary, d.Name})
	}
	return all
}

func describe(area image.Rectangle) string {
	return fmt.Sprintf("%dx%d at %d,%d", area.Dx(), area.Dy(), area.Min.X, area.Min.Y)
}

// Windows lists the visible windows, the topmost first.
func (h *Handler) Windows(ctx context.Context, _ contract.Caller, in tools.ComputerWindowsInput) (contract.Result, error) {
	return h.run(ctx, job{"windows", in.DryRun, in.TimeoutMs}, func(context.Context) (contract.Result, error) {
		d, err := h.reach(needNothing)
		if err != nil {
			return contract.Result{}, err
		}
		windows, err := d.Windows()
		var lines []string
		cell := func(text string) string { return fmt.Sprintf("%.200s", prose.OneLine(text)) }
		for _, w := range windows {
			if strings.Contains(strings.ToLower(w.App+"\n"+w.Title), strings.ToLower(in.App)) {
				line := fmt.Sprintf("%d\t%s\t%s\t%s", w.ID, cell(w.App), cell(w.Title), describe(w.Bounds))
				if d.HasFocus(w) {
					line += "\tfocused"
				}
				lines = append(lines, line)
			}
		}
		return contract.Result{Text: cmp.Or(strings.Join(lines, "\n"), "No visible window was found."), Metadata: facts{"count": len(lines)}}, err
	})
}

func findWindow(d desktop.Desktop, id int) (desktop.Window, error) {
	windows, err := d.Windows()
	if i := slices.IndexFunc(windows, func(w desktop.Window) bool { return w.ID == id }); i >= 0 {
		return windows[i], nil
	}
	return desktop.Window{}, cmp.Or[error](err, contract.Errorf(tools.ErrNotFound, "no visible window has the id %d", id).Then("List them with computer_windows."))
}
