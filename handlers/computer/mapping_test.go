package computer

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/computer/desktop"
	"rolebox/spec/contract"
)

// dense is a desktop that X11 cannot be: two pixels to a unit, a negative origin, and permissions.
type dense struct {
	desktop.Desktop
	scale   float64
	denied  bool
	pointer image.Point
	// blind fails each capture.
	blind bool
	// windows close at the first move.
	windows []desktop.Window
}

func (d *dense) Alive() bool                                 { return true }
func (d *dense) Flush() error                                { return nil }
func (d *dense) Close()                                      {}
func (d *dense) Permissions(bool) (bool, bool)               { return !d.denied, !d.denied }
func (d *dense) Move(to image.Point) error                   { d.pointer, d.windows = to, nil; return nil }
func (d *dense) Windows() ([]desktop.Window, error)          { return d.windows, nil }
func (d *dense) Raise(context.Context, desktop.Window) error { return nil }
func (d *dense) HasFocus(desktop.Window) bool                { return true }
func (d *dense) Pointer() (image.Point, error)               { return d.pointer, nil }
func (d *dense) Displays(bool) ([]desktop.Display, error) {
	return []desktop.Display{{ID: 1, Bounds: image.Rect(0, 0, 1440, 900), Scale: d.scale, Primary: true}, {ID: 2, Bounds: image.Rect(-500, -100, 0, 300), Scale: 2.25}}, nil
}
func (d *dense) Capture(_ context.Context, area image.Rectangle, _ desktop.Window) (image.Image, image.Rectangle, error) {
	if d.blind {
		return nil, area, errors.New("the screen is dark")
	}
	return image.NewRGBA(image.Rectangle{Max: area.Size().Mul(2)}), area, nil
}

func denseRig(t *testing.T) (rig, *dense) {
	r, d := newRig(t), &dense{scale: 2}
	r.handler.open = func() (desktop.Desktop, error) { return d, nil }
	return r, d
}

func TestScaleIsAppliedOnce(t *testing.T) {
	r, d := denseRig(t)
	region := facts{"region": facts{"x": 300, "y": 200, "w": 200, "h": 100}}
	shot := r.expect("", "screenshot", region).Metadata
	if got := fmt.Sprint(shot["screen_bounds"], shot["origin"], shot["pixel_scale_x"], shot["pixel_scale_y"]); got != "map[h:100 w:200 x:300 y:200] map[x:300 y:200] 2 2" {
		t.Errorf("the screenshot's geometry is %s", got)
	}
	for _, tt := range []struct {
		name string
		of   facts
		x, y float64
		want image.Point
	}{
		{"a 2x region", region, 100, 60, image.Pt(350, 230)},
		{"halves go up", region, 1, 3, image.Pt(301, 202)},
		{"the last pixel stays inside", region, 399.9, 199, image.Pt(499, 299)},
		{"a negative origin", facts{"display": 2}, 11, 10, image.Pt(-494, -95)},
		{"an image that was scaled down", facts{}, 678, 423.5, image.Pt(720, 450)},
	} {
		r.expect("", "move", facts{"x": tt.x, "y": tt.y, "screenshot_id": r.shoot(tt.of)})
		if d.pointer != tt.want {
			t.Errorf("%s: the pointer is at %v, want %v", tt.name, d.pointer, tt.want)
		}
	}
}

func TestScreenshotIDs(t *testing.T) {
	r, d := denseRig(t)
	small := facts{"region": facts{"x": 0, "y": 0, "w": 10, "h": 10}}
	use := func(id any) facts { return facts{"x": 5, "y": 5, "screenshot_id": id} }
	id := r.shoot(small)
	r.expect(tools.ErrInvalidArgument, "move", facts{"x": 20, "y": 5, "screenshot_id": id}, "outside the image")
	r.expect(tools.ErrInvalidArgument, "move", facts{"x": 5, "y": 5, "screenshot_id": id, "window_id": 7})
	otherSession, otherWorkspace := r, r
	otherSession.caller.Session, otherWorkspace.caller.Workspace = "other", t.TempDir()
	otherSession.expect(tools.ErrStaleScreenshot, "move", use(id))
	otherWorkspace.expect(tools.ErrStaleScreenshot, "move", use(id))
	d.scale = 1
	r.expect(tools.ErrStaleScreenshot, "move", use(id))
	d.scale, d.denied = 2, true
	r.expect(tools.ErrPermissionDenied, "move", use(id))
	r.expect(tools.ErrPermissionDenied, "screenshot", facts{})
	r.expect("", "move", facts{"x": 5, "y": 5, "dry_run": true}, "Dry run")
	if d.denied = false; d.pointer != (image.Point{}) {
		t.Errorf("a refused call moved the pointer to %v", d.pointer)
	}
	var newest any
	for range keptShots {
		r.expect("", "move", use(id))
		newest = r.shoot(small)
	}
	r.expect(tools.ErrStaleScreenshot, "move", use(id))
	r.handler.now = func() time.Time { return time.Now().Add(shotLife) }
	r.expect(tools.ErrStaleScreenshot, "move", use(newest))
}

func TestAnActionShowsTheViewThatItWasAimedAt(t *testing.T) {
	r, d := denseRig(t)
	region := r.shoot(facts{"region": facts{"x": 300, "y": 200, "w": 200, "h": 100}})
	r.expect("", "move", facts{"x": 100, "y": 60, "screenshot_id": region, "screenshot": true}, "Moved to 350,230", "200x100 at 300,200", "The pointer is at pixel 100,60.")
	r.expect("", "move", facts{"x": -400, "y": 0, "screenshot": true}, "500x400 at -500,-100", "The pointer is at pixel 200,200.")
	if reply := r.expect("", "screenshot", facts{}); strings.Contains(reply.Text, "pointer") || fmt.Sprint(reply.Metadata["pointer"]) != "map[x:-400 y:0]" {
		t.Errorf("the pointer is on another display, but: %v", reply.Metadata)
	}
	d.windows = []desktop.Window{{ID: 7, Bounds: image.Rect(0, 0, 50, 50)}}
	r.expect("", "move", facts{"x": 5, "y": 5, "window_id": 7, "screenshot": true}, "may have closed", "1440x900 at 0,0")
	d.blind = true
	r.expect("", "move", facts{"x": 7, "y": 7, "screenshot": true}, "Moved to 7,7", "do not repeat it", "the screen is dark")
}

func TestAnActionShowsNothingThatTheCallerMayNotSee(t *testing.T) {
	r, d := denseRig(t)
	r.caller.Permit = func(_ context.Context, access contract.Access) error {
		if access.Tool == "computer_screenshot" {
			return contract.Errorf(tools.ErrToolDenied, "a rule forbids it")
		}
		return nil
	}
	r.expect(tools.ErrToolDenied, "move", facts{"x": 7, "y": 7, "screenshot": true}, "a rule forbids it")
	r.caller.Permit, r.handler.holds = nil, func(_ context.Context, _ contract.Caller, tool string) bool { return tool != "computer_screenshot" }
	r.expect(tools.ErrToolDenied, "move", facts{"x": 7, "y": 7, "screenshot": true}, "Leave screenshot out")
	if d.pointer != (image.Point{}) {
		t.Errorf("a refused call moved the pointer to %v", d.pointer)
	}
	r.expect("", "move", facts{"x": 7, "y": 7})
}
