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

const (
	// pointerPace is the pause between clicks, ticks of the wheel, and steps of a drag.
	pointerPace = 20 * time.Millisecond
	// msPerKey is generous, so that a long text does not stop half typed.
	msPerKey = 25
)

// Focus brings a window forward.
func (h *Handler) Focus(ctx context.Context, caller contract.Caller, in tools.ComputerFocusInput) (contract.Result, error) {
	return h.send(ctx, caller, job{"focus", in.DryRun, in.TimeoutMs}, aim{windowID: &in.WindowID},
		func(context.Context, desktop.Desktop, []image.Point) (string, facts, error) {
			return fmt.Sprintf("Focused window %d", in.WindowID), facts{}, nil
		})
}

// Move moves the pointer.
func (h *Handler) Move(ctx context.Context, caller contract.Caller, in tools.ComputerMoveInput) (contract.Result, error) {
	return h.send(ctx, caller, job{"move", in.DryRun, in.TimeoutMs}, aim{in.WindowID, in.ScreenshotID, []point{{in.X, in.Y}}, nil, in.Screenshot},
		func(_ context.Context, d desktop.Desktop, at []image.Point) (string, facts, error) {
			return fmt.Sprintf("Moved to %d,%d", at[0].X, at[0].Y), facts{"x": at[0].X, "y": at[0].Y}, d.Move(at[0])
		})
}

// repeat does a step count times, with a pause between.
func repeat(ctx context.Context, count int, pause time.Duration, step func(nth int) error) (err error) {
	for nth := 1; nth <= count && err == nil; nth++ {
		if err = step(nth); err == nil && nth < count {
			err = wait.For(ctx, pause)
		}
	}
	return err
}

// Click clicks at a point.
func (h *Handler) Click(ctx context.Context, caller contract.Caller, in tools.ComputerClickInput) (contract.Result, error) {
	name, clicks := cmp.Or(in.Button, "left"), args.Or(in.Clicks, 1)
	button := map[string]desktop.Button{"left": desktop.Left, "middle": desktop.Middle, "right": desktop.Right}[name]
	return h.send(ctx, caller, job{"click", in.DryRun, in.TimeoutMs}, aim{in.WindowID, in.ScreenshotID, []point{{in.X, in.Y}}, in.Modifiers, in.Screenshot},
		func(ctx context.Context, d desktop.Desktop, at []image.Point) (string, facts, error) {
			err := d.Move(at[0])
			if err == nil {
				err = repeat(ctx, clicks, pointerPace, func(nth int) error { return cmp.Or(d.Button(button, true, nth), d.Button(button, false, nth)) })
			}
			verb := []string{"Clicked", "Double-clicked", "Triple-clicked"}[clicks-1]
			return fmt.Sprintf("%s the %s button at %d,%d", verb, name, at[0].X, at[0].Y), facts{"x": at[0].X, "y": at[0].Y, "button": name, "clicks": clicks}, err
		})
}

// Scroll turns the wheel.
func (h *Handler) Scroll(ctx context.Context, caller contract.Caller, in tools.ComputerScrollInput) (contract.Result, error) {
	a := aim{in.WindowID, in.ScreenshotID, nil, in.Modifiers, in.Screenshot}
	if in.X != nil && in.Y != nil {
		a.points = []point{{*in.X, *in.Y}}
	} else if in.X != nil || in.Y != nil || in.ScreenshotID != "" {
		return contract.Result{}, invalid("x and y go together, and screenshot_id needs them")
	}
	tick := map[string]image.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}[in.Direction]
	return h.send(ctx, caller, job{"scroll", in.DryRun, in.TimeoutMs}, a, func(ctx context.Context, d desktop.Desktop, at []image.Point) (string, facts, error) {
		extra := facts{"direction": in.Direction, "amount": in.Amount}
		if at != nil {
			extra["x"], extra["y"] = at[0].X, at[0].Y
			if err := d.Move(at[0]); err != nil {
				return "", nil, err
			}
		}
		return fmt.Sprintf("Scrolled %s by %d", in.Direction, in.Amount), extra, repeat(ctx, in.Amount, pointerPace, func(int) error { return d.Wheel(tick) })
	})
}

// Drag drags with the left button, which it releases whatever happens.
func (h *Handler) Drag(ctx context.Context, caller contract.Caller, in tools.ComputerDragInput) (contract.Result, error) {
	return h.send(ctx, caller, job{"drag", in.DryRun, in.TimeoutMs + in.DurationMs}, aim{in.WindowID, in.ScreenshotID, []point{{in.FromX, in.FromY}, {in.ToX, in.ToY}}, in.Modifiers, in.Screenshot},
		func(ctx context.Context, d desktop.Desktop, at []image.Point) (string, facts, error) {
			from, to, steps := at[0], at[1], in.DurationMs/int(pointerPace.Milliseconds())
			if err := d.Move(from); err != nil {
				return "", nil, err
			}
			err := d.Button(desktop.Left, true, 1)
			for step := 1; step <= steps && err == nil; step++ {
				err = cmp.Or(d.Move(from.Add(to.Sub(from).Mul(step).Div(steps))), wait.For(ctx, pointerPace))
			}
			return fmt.Sprintf("Dragged from %d,%d to %d,%d", from.X, from.Y, to.X, to.Y),
				facts{"from_x": from.X, "from_y": from.Y, "to_x": to.X, "to_y": to.Y, "duration_ms": in.DurationMs}, cmp.Or(err, d.Button(desktop.Left, false, 1))
		})
}

// Type types a text, which it never repeats.
func (h *Handler) Type(ctx context.Context, caller contract.Caller, in tools.ComputerTypeInput) (contract.Result, error) {
	chords, err := desktop.Typing(in.Text)
	if err != nil {
		return contract.Result{}, err
	}
	return h.send(ctx, caller, job{"type", in.DryRun, in.TimeoutMs + msPerKey*len(chords)}, aim{windowID: in.WindowID, look: in.Screenshot},
		func(ctx context.Context, d desktop.Desktop, _ []image.Point) (string, facts, error) {
			typed, err := d.Press(ctx, chords)
			if err != nil {
				err = fmt.Errorf("%d of %d characters were typed: %w", typed, len(chords), err)
			}
			return fmt.Sprintf("Typed %d characters", typed), facts{"characters": typed}, err
		})
}

// Key presses one chord.
func (h *Handler) Key(ctx context.Context, caller contract.Caller, in tools.ComputerKeyInput) (contract.Result, error) {
	chord, err := desktop.ParseChord(in.Keys)
	if err != nil {
		return contract.Result{}, err
	}
	return h.send(ctx, caller, job{"key", in.DryRun, in.TimeoutMs}, aim{windowID: in.WindowID, look: in.Screenshot},
		func(ctx context.Context, d desktop.Desktop, _ []image.Point) (string, facts, error) {
			_, err := d.Press(ctx, []desktop.Chord{chord})
			return fmt.Sprintf("Pressed %q", in.Keys), facts{"keys": in.Keys}, err
		})
}
