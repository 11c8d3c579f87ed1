package computer

import (
	"context"
	"image"
	"reflect"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/wait"
	"rolebox/spec/contract"
)

// A program draws its answer to input some time after it, so pictures are taken settlePace apart until two are the same.
const settlePace, settleLimit = 150 * time.Millisecond, 1500 * time.Millisecond

// mayLook keeps an action from showing the screen to a caller that computer_screenshot would refuse.
func (h *Handler) mayLook(ctx context.Context, caller contract.Caller) error {
	const tool = "computer_screenshot"
	if !h.holds(ctx, caller, tool) {
		return contract.Errorf(tools.ErrToolDenied, "screenshot needs the tool %s, which you do not hold; no input was sent", tool).Then("Leave screenshot out.")
	}
	if caller.Permit == nil {
		return nil
	}
	return caller.Permit(ctx, contract.Access{Tool: tool})
}

// look adds a screenshot to an action's result. It never fails the call: the model would send the input again.
func (h *Handler) look(ctx context.Context, caller contract.Caller, v view, result *contract.Result) {
	s, picture, err := h.settled(ctx, v)
	if err != nil && v.windowID != 0 && ctx.Err() == nil {
		result.Text += "\nThe window could not be captured, and may have closed. This is the main display."
		s, picture, err = h.settled(ctx, view{})
	}
	var seen contract.Result
	if err == nil {
		seen, err = h.keep(ctx, caller, s, picture, "")
	}
	if err != nil {
		result.Text += "\nThe input was sent, so do not repeat it. Only the screenshot failed: " + err.Error()
		return
	}
	result.Text, result.Images, result.Metadata["screenshot"] = result.Text+"\n"+seen.Text, seen.Images, seen.Metadata
}

// settled captures a view once it has stopped changing, or as it is at the limit.
func (h *Handler) settled(ctx context.Context, v view) (s shot, picture image.Image, err error) {
	for end := time.Now().Add(settleLimit); ; {
		if err := wait.For(ctx, settlePace); err != nil {
			return s, nil, err
		}
		earlier, failed := picture, err != nil
		s, picture, err = h.capture(ctx, v)
		// One failure may be a window on the move.
		if err != nil && failed || err == nil && reflect.DeepEqual(earlier, picture) || time.Now().After(end) {
			return s, picture, err
		}
	}
}
