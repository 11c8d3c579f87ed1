package computer

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"rolebox/generated/tools"
	"rolebox/handlers/args"
	"rolebox/handlers/capture"
	"rolebox/handlers/computer/desktop"
	"rolebox/handlers/workspace"
	"rolebox/spec/contract"
)

const (
	keptShots = 64
	shotLife  = 10 * time.Minute
	// A provider would shrink a larger image without telling us, and the model's coordinates would be off.
	maxSide, maxPixels = 1568, 1_150_000
)

// layout is the geometry that a screenshot's coordinates depend on.
type layout struct {
	displays []desktop.Display
	// window has the ID 0 unless the screenshot is of one.
	window desktop.Window
}

func survey(d desktop.Desktop, windowID int) (l layout, err error) {
	if l.displays, err = d.Displays(true); err == nil && windowID != 0 {
		l.window, err = findWindow(d, windowID)
	}
	return l, err
}

func (l layout) equal(other layout) bool {
	return slices.Equal(l.displays, other.displays) && l.window.Bounds == other.window.Bounds
}

// displayAt returns the id of the display that shows a point, or nil.
func (l layout) displayAt(point image.Point) *int {
	for _, d := range l.displays {
		if point.In(d.Bounds) {
			return &d.ID
		}
	}
	return nil
}

// shot is what is remembered of a screenshot.
type shot struct {
	layout
	id, session, workspace string
	taken                  time.Time
	// The image, of this size, shows this area of the screen.
	size image.Point
	area image.Rectangle
	// view is what was asked for, and pointer is nil if the system would not say where that was.
	view    view
	pointer *image.Point
}

// view names what to capture: at most one of these, or else the main display.
type view struct {
	windowID int
	display  *int
	region   *image.Rectangle
}

// round takes halves upward.
func round(value float64) int { return int(math.Floor(value + 0.5)) }

// toScreen maps a pixel of the image.
func (s shot) toScreen(p point) (image.Point, error) {
	if p.x < 0 || p.y < 0 || p.x >= float64(s.size.X) || p.y >= float64(s.size.Y) {
		return image.Point{}, invalid("%g,%g is outside the image, which is %dx%d", p.x, p.y, s.size.X, s.size.Y)
	}
	return image.Point{
		X: min(s.area.Min.X+round(p.x*float64(s.area.Dx())/float64(s.size.X)), s.area.Max.X-1),
		Y: min(s.area.Min.Y+round(p.y*float64(s.area.Dy())/float64(s.size.Y)), s.area.Max.Y-1),
	}, nil
}

func stale(format string, args ...any) error {
	return contract.Errorf(tools.ErrStaleScreenshot, format+"; no input was sent", args...).Then("Take a new screenshot, and use its id and coordinates.")
}

func (h *Handler) recall(caller contract.Caller, id string) (shot, error) {
	for _, s := range h.shots {
		if s.id == id && s.session == caller.Session && s.workspace == caller.Workspace && h.now().Sub(s.taken) < shotLife {
			return s, nil
		}
	}
	return shot{}, stale("this session has no screenshot %q among the last %d of the past ten minutes", id, keptShots)
}

// area returns the part of the screen that a call asks for, without what lies beyond the displays.
func (l layout) area(v view) (image.Rectangle, error) {
	wanted := l.window.Bounds
	if v.region != nil {
		wanted = *v.region
	} else if v.windowID == 0 {
		i := slices.IndexFunc(l.displays, func(d desktop.Display) bool { return v.display == nil && d.Primary || d.ID == args.Or(v.display, -1) })
		if i < 0 {
			return wanted, contract.Errorf(tools.ErrNotFound, "there is no such display").Then("List them with computer_displays.")
		}
		wanted = l.displays[i].Bounds
	}
	var shown image.Rectangle
	for _, d := range l.displays {
		shown = shown.Union(wanted.Intersect(d.Bounds))
	}
	if shown.Empty() {
		return shown, invalid("the area of %s is on no display", describe(wanted))
	}
	return shown, nil
}

// Screenshot captures a display, a window or a region.
func (h *Handler) Screenshot(ctx context.Context, caller contract.Caller, in tools.ComputerScreenshotInput) (contract.Result, error) {
	if in.Region != nil && (in.WindowID != nil || in.Display != nil) || in.WindowID != nil && in.Display != nil {
		return contract.Result{}, invalid("give at most one of window_id, display and region")
	}
	v := view{windowID: args.Or(in.WindowID, 0), display: in.Display}
	if r := in.Region; r != nil {
		v.region = new(image.Rect(0, 0, round(r.W), round(r.H)).Add(image.Pt(round(r.X), round(r.Y))))
	}
	return h.run(ctx, job{"screenshot", in.DryRun, in.TimeoutMs}, func(ctx context.Context) (contract.Result, error) {
		s, picture, err := h.capture(ctx, v)
		if err != nil {
			return contract.Result{}, err
		}
		return h.keep(ctx, caller, s, picture, in.Path)
	})
}

// capture returns a picture and its geometry.
func (h *Handler) capture(ctx context.Context, v view) (s shot, picture image.Image, err error) {
	d, err := h.reach(needCapture)
	if err != nil {
		return s, nil, err
	}
	s.view = v
	if s.layout, err = survey(d, v.windowID); err != nil {
		return s, nil, err
	}
	if s.area, err = s.layout.area(v); err != nil {
		return s, nil, err
	}
	if picture, s.area, err = d.Capture(ctx, s.area, s.window); err != nil {
		return s, nil, err
	}
	if at, err := d.Pointer(); err == nil {
		s.pointer = &at
	}
	after, err := survey(d, s.window.ID)
	if err == nil && !after.equal(s.layout) {
		err = contract.Errorf(tools.ErrStaleScreenshot, "the window or the displays changed during the capture").Then("Take a new screenshot.")
	}
	return s, picture, err
}

// keep scales and saves a picture, and gives it an id.
func (h *Handler) keep(ctx context.Context, caller contract.Caller, s shot, picture image.Image, chosenPath string) (contract.Result, error) {
	picture = capture.Fit(picture, maxSide, maxPixels)
	s.id, s.session, s.workspace, s.taken, s.size = uuid.NewString(), caller.Session, caller.Workspace, h.now(), picture.Bounds().Size()
	data := capture.PNG(picture)
	path, err := capture.Save(ctx, caller, "computer", chosenPath, data, ".png")
	if err != nil {
		return contract.Result{}, err
	}
	h.shots = append(h.shots[max(0, len(h.shots)+1-keptShots):], s)
	result := s.result(workspace.Display(caller, path), len(data))
	result.Images = []contract.Image{capture.Attachment(picture, data)}
	return result, nil
}

func (s shot) result(path string, bytes int) contract.Result {
	scaleX, scaleY := float64(s.size.X)/float64(s.area.Dx()), float64(s.size.Y)/float64(s.area.Dy())
	text := fmt.Sprintf("[image: image/png, %d bytes]\n%s\n%dx%d pixels show the screen's %s.\n", bytes, path, s.size.X, s.size.Y, describe(s.area))
	if scaleX < 1 {
		text += "It was scaled down; capture a region for detail.\n"
	}
	if s.pointer != nil && s.pointer.In(s.area) {
		at := s.pointer.Sub(s.area.Min)
		text += fmt.Sprintf("The pointer is at pixel %d,%d.\n", min(round(float64(at.X)*scaleX), s.size.X-1), min(round(float64(at.Y)*scaleY), s.size.Y-1))
	}
	text += fmt.Sprintf("Screenshot ID: %s. Pass it as screenshot_id to point with this image's pixels.", s.id)
	extra := facts{
		"path": path, "width": s.size.X, "height": s.size.Y, "bytes": bytes, "screenshot_id": s.id, "coordinate_space": "screen",
		"screen_bounds": facts{"x": s.area.Min.X, "y": s.area.Min.Y, "w": s.area.Dx(), "h": s.area.Dy()}, "origin": pointFacts(s.area.Min),
		"pixel_scale_x": scaleX, "pixel_scale_y": scaleY, "displays": displayFacts(s.displays),
	}
	if s.pointer != nil {
		extra["pointer"] = pointFacts(*s.pointer)
	}
	if scaleX == scaleY {
		extra["pixel_scale"] = scaleX
	}
	return contract.Result{Text: text, Metadata: extra}
}
