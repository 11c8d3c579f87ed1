package computer

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/args"
	"rolebox/handlers/computer/desktop"
	"rolebox/handlers/wait"
	"rolebox/spec/contract"
)

const focusLimit = 2 * time.Second

type point struct{ x, y float64 }

// aim says where input is to go, and what goes with it.
type aim struct {
	windowID     *int
	screenshotID string
	points       []point
	modifiers    []string
	// look asks for a screenshot afterwards.
	look bool
}

// hand sends input to points on the screen, and returns a sentence about it.
type hand func(ctx context.Context, d desktop.Desktop, at []image.Point) (string, facts, error)

// send checks, focuses, sends and looks in one turn, so that no other call comes between.
func (h *Handler) send(ctx context.Context, caller contract.Caller, j job, a aim, act hand) (contract.Result, error) {
	modifiers, err := desktop.ParseModifiers(a.modifiers)
	if err != nil {
		return contract.Result{}, err
	}
	if modifiers != nil {
		act = act.holding(modifiers, a.modifiers)
	}
	if a.look {
		if err := h.mayLook(ctx, caller); err != nil {
			return contract.Result{}, err
		}
		j.timeoutMs += int(settleLimit.Milliseconds())
	}
	return h.run(ctx, j, func(ctx context.Context) (contract.Result, error) {
		d, err := h.reach(needInput)
		if err != nil {
			return contract.Result{}, err
		}
		v, at, err := h.prepare(ctx, d, caller, a)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return contract.Result{}, err
		}
		text, extra, err := act(ctx, d, at)
		if err = cmp.Or(err, d.Flush()); err != nil {
			return contract.Result{}, err
		}
		if v.windowID != 0 {
			extra["window_id"] = v.windowID
		}
		if a.screenshotID != "" {
			extra["screenshot_id"] = a.screenshotID
		}
		result := contract.Result{Text: fmt.Sprintf("%s (%s).", text, desktop.Driver), Metadata: extra}
		if a.look {
			h.look(ctx, caller, v, &result)
		}
		return result, nil
	})
}

// holding returns a hand that does the same with modifiers down.
func (act hand) holding(modifiers []desktop.Key, names []string) hand {
	return func(ctx context.Context, d desktop.Desktop, at []image.Point) (text string, extra facts, err error) {
		err = d.Hold(ctx, modifiers, func() (err error) {
			if text, extra, err = act(ctx, d, at); err == nil {
				extra["modifiers"] = names
			}
			return err
		})
		return fmt.Sprintf("%s, holding %q", text, names), extra, err
	}
}

// prepare maps the points and focuses. It also returns the view in which the input will show.
func (h *Handler) prepare(ctx context.Context, d desktop.Desktop, caller contract.Caller, a aim) (v view, at []image.Point, err error) {
	var s shot
	v.windowID = args.Or(a.windowID, 0)
	if a.screenshotID == "" {
		s.displays, err = d.Displays(false)
	} else if s, err = h.recall(caller, a.screenshotID); err == nil {
		if v.windowID != 0 && v.windowID != s.window.ID {
			return v, nil, invalid("the screenshot is not of window %d, so leave window_id out", v.windowID)
		}
		v = s.view
	}
	for _, p := range a.points {
		mapped := image.Pt(round(p.x), round(p.y))
		if err == nil && a.screenshotID != "" {
			mapped, err = s.toScreen(p)
		}
		if err == nil && s.displayAt(mapped) == nil {
			err = invalid("the screen's point %d,%d is on no display", mapped.X, mapped.Y)
		}
		at = append(at, mapped)
	}
	if err == nil && v.windowID != 0 {
		err = focus(ctx, d, v.windowID)
	}
	if err != nil || a.screenshotID == "" {
		if v.windowID == 0 && at != nil {
			v.display = s.displayAt(at[len(at)-1])
		}
		return v, at, err
	}
	now, err := survey(d, v.windowID)
	if err == nil && !now.equal(s.layout) {
		err = stale("the window has moved or changed size, or the displays have, since the screenshot")
	}
	return v, at, err
}

func focus(ctx context.Context, d desktop.Desktop, id int) error {
	window, err := findWindow(d, id)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if err := d.Raise(ctx, window); err != nil {
		return err
	}
	if !wait.Until(ctx, focusLimit, func() bool { return d.HasFocus(window) }) {
		return contract.Errorf(tools.ErrFocusRefused, "window %d did not take the focus; no input was sent", id).Then("A dialog may be in front of it: look with computer_windows.")
	}
	return nil
}
