package desktop

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"rolebox/handlers/wait"
)

// Driver names the way to this system's desktop.
const Driver = "quartz"

type mac struct {
	*frameworks
	names map[string]object
	// dragging is set while the left button is down, as a move is then another kind of event.
	dragging bool
	// held has the flags of the modifiers that Hold keeps down, which each event of the pointer must carry.
	held uint64
}

// Absent returns why this process has no desktop that it could use, without trying to reach one.
func Absent() error { return nil }

// Open connects to the desktop.
func Open() (Desktop, error) {
	loaded, err := loadFrameworks()
	if err != nil {
		return nil, unavailable("%v", err)
	}
	return &mac{frameworks: loaded, names: map[string]object{}}, nil
}

func (m *mac) Alive() bool  { return true }
func (m *mac) Flush() error { return nil }
func (m *mac) Close()       {}

func (m *mac) Permissions(request bool) (input, capture bool) {
	if request && !m.mayControl() {
		m.askToControl()
	}
	if request && !m.mayCapture() {
		m.askToCapture()
	}
	return m.mayControl(), m.mayCapture()
}

func (m *mac) Displays(bool) (displays []Display, err error) {
	var ids [32]uint32
	var count uint32
	if m.activeDisplays(uint32(len(ids)), &ids[0], &count) != 0 || count == 0 {
		return nil, unavailable("no display is active").Then("The user must be logged in at the screen.")
	}
	for i, id := range ids[:count] {
		display := Display{ID: i + 1, Bounds: m.displayBounds(id).rounded(), Scale: 1, Primary: id == m.mainDisplay()}
		if mode := m.displayMode(id); mode != 0 {
			display.Scale = float64(m.modePixelWidth(mode)) / float64(max(1, display.Bounds.Dx()))
			m.release(mode)
		}
		displays = append(displays, display)
	}
	return displays, nil
}

func (m *mac) Windows() (windows []Window, err error) {
	const onScreenOnly, withoutDesktop, dockLayer = 1, 1 << 4, 20
	list := m.windowList(onScreenOnly|withoutDesktop, 0)
	if list == 0 {
		return nil, unavailable("there is no window server").Then("The user must be logged in at the screen.")
	}
	defer m.release(list)
	for i := range m.arrayLength(list) {
		info := m.arrayItem(list, i)
		var bounds cgRect
		if place := m.dictionaryValue(info, m.name("kCGWindowBounds")); place != 0 && m.rectFrom(place, &bounds) && m.numberAt(info, "kCGWindowLayer") < dockLayer {
			windows = append(windows, Window{
				ID: m.numberAt(info, "kCGWindowNumber"), Pid: m.numberAt(info, "kCGWindowOwnerPID"),
				App: m.textAt(info, "kCGWindowOwnerName"), Title: m.textAt(info, "kCGWindowName"), Bounds: bounds.rounded(),
			})
		}
	}
	return windows, nil
}

func (m *mac) isWindow(element object, window Window) bool {
	var number uint32
	return m.windowNumber(element, &number) == 0 && int(number) == window.ID
}

// Raise leaves it to HasFocus to find out whether the application obeyed.
func (m *mac) Raise(_ context.Context, window Window) error {
	app := m.application(int32(window.Pid))
	defer m.release(app)
	m.withAttribute(app, "AXWindows", func(all object) {
		for i := range m.arrayLength(all) {
			if element := m.arrayItem(all, i); m.isWindow(element, window) {
				m.setAttribute(element, m.name("AXMain"), m.yes)
				m.perform(element, m.name("AXRaise"))
				m.setAttribute(app, m.name("AXFrontmost"), m.yes)
			}
		}
	})
	return nil
}

func (m *mac) HasFocus(window Window) bool {
	app := m.application(int32(window.Pid))
	defer m.release(app)
	var front, focused bool
	m.withAttribute(app, "AXFrontmost", func(value object) { front = m.isTrue(value) })
	m.withAttribute(app, "AXFocusedWindow", func(element object) { focused = m.isWindow(element, window) })
	return front && focused
}

// Capture runs the system's own program: macOS 15 has withdrawn the C functions for it.
func (m *mac) Capture(ctx context.Context, area image.Rectangle, window Window) (image.Image, image.Rectangle, error) {
	dir, err := os.MkdirTemp("", "rolebox-capture")
	if err != nil {
		return nil, area, err
	}
	defer os.RemoveAll(dir)
	file, what := filepath.Join(dir, "screen.png"), []string{fmt.Sprintf("-R%d,%d,%d,%d", area.Min.X, area.Min.Y, area.Dx(), area.Dy())}
	if window.ID != 0 {
		area, what = window.Bounds, []string{"-o", "-a", fmt.Sprint("-l", window.ID)} // no shadow and no attached windows
	}
	said, err := exec.CommandContext(ctx, "/usr/sbin/screencapture", append(what, "-x", "-tpng", file)...).CombinedOutput()
	data, unread := os.ReadFile(file)
	if err := errors.Join(err, unread); err != nil {
		return nil, area, fmt.Errorf("screencapture: %w: %.400s", err, said)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	return picture, area, err
}

// post sets the flags, which would otherwise be those of whatever the user holds.
func (m *mac) post(event object, flags uint64, fill func(object)) error {
	if event == 0 {
		return errors.New("macOS did not create the event")
	}
	m.setFlags(event, flags)
	fill(event)
	m.postEvent(0, event)
	m.release(event)
	// Posting does not wait, and the next event may ask where the pointer is.
	time.Sleep(5 * time.Millisecond)
	return nil
}

func (m *mac) Move(to image.Point) error {
	const moved, leftDragged = 5, 6
	kind := map[bool]uint32{false: moved, true: leftDragged}[m.dragging]
	at := cgPoint{float64(to.X), float64(to.Y)}
	err := m.post(m.newMouseEvent(0, kind, at, 0), m.held, func(object) {})
	wait.Until(context.Background(), 100*time.Millisecond, func() bool { return m.pointer() == at })
	return err
}

func (m *mac) pointer() cgPoint {
	now := m.newEvent(0)
	defer m.release(now)
	return m.eventLocation(now)
}

func (m *mac) Pointer() (image.Point, error) {
	at := m.pointer()
	return image.Pt(int(math.Floor(at.x)), int(math.Floor(at.y))), nil
}

func (m *mac) Button(button Button, down bool, nth int) error {
	const clickState = 1
	press := map[Button]struct{ kind, number uint32 }{Left: {1, 0}, Right: {3, 1}, Middle: {25, 2}}[button]
	if m.dragging = down && button == Left; !down {
		press.kind++
	}
	return m.post(m.newMouseEvent(0, press.kind, m.pointer(), press.number), m.held, func(event object) { m.setField(event, clickState, int64(nth)) })
}

func (m *mac) Wheel(tick image.Point) error {
	const lines = 1
	return m.post(m.newWheelEvent(0, lines, 2, int32(-tick.Y), int32(-tick.X), 0), m.held, func(object) {})
}

// layout finds each key's character from an event that is never posted.
func (m *mac) layout() []rune {
	characters := make([]rune, len(ansiKeys))
	for code := range characters {
		if event := m.newKeyEvent(0, uint16(code), true); event != 0 {
			var length int
			var unit uint16
			m.copyText(event, 1, &length, &unit)
			m.release(event)
			characters[code] = rune(unit)
		}
	}
	return characters
}

func (m *mac) modifiersAreUp() bool {
	const hardwareState, modifierFlags = 1, 0xf << 17
	return m.heldFlags(hardwareState)&modifierFlags == 0
}

// postKeys goes on after a failure, so that no release is left out.
func (m *mac) postKeys(events []macEvent) (err error) {
	for _, each := range events {
		err = errors.Join(err, m.post(m.newKeyEvent(0, each.code, each.down), each.flags, func(event object) {
			if each.text != nil {
				m.setText(event, len(each.text), &each.text[0])
			}
		}))
	}
	return err
}

func (m *mac) Hold(ctx context.Context, modifiers []Key, use func() error) error {
	if err := awaitModifiers(ctx, m.modifiersAreUp); err != nil {
		return err
	}
	down, up, flags := macModifiers(modifiers)
	m.held = flags
	defer func() { m.held = 0 }()
	return holding(func() error { return m.postKeys(down) }, use, func() error { return m.postKeys(up) })
}

func (m *mac) Press(ctx context.Context, chords []Chord) (int, error) {
	if err := awaitModifiers(ctx, m.modifiersAreUp); err != nil {
		return 0, err
	}
	layout := m.layout()
	return pressEach(ctx, chords, func(chord Chord) error {
		events, err := macEvents(chord, layout)
		if err != nil {
			return err
		}
		return m.postKeys(events)
	})
}
