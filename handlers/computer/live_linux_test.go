package computer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rolebox/conformance/toolchain"
	"rolebox/conformance/xdesk"
	"rolebox/generated/tools"
	"rolebox/handlers/wait"
)

func TestMain(m *testing.M) {
	toolchain.Main(m, append(xdesk.Needs, xdesk.Xterm, xdesk.Xrandr, xdesk.Setxkbmap)...)
}

// live is a rig on an X server of its own, with one window that reports its input.
type live struct {
	rig
	desk *xdesk.Desk
	pad  *xdesk.Window
}

func newLive(t *testing.T, size, geometry string) live {
	desk, err := xdesk.Start(size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(desk.Stop)
	for name, value := range map[string]string{"DISPLAY": desk.Display, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": ""} {
		t.Setenv(name, value)
	}
	l := live{rig: newRig(t), desk: desk}
	l.pad, err = desk.Watch("pad", geometry)
	l.must(err)
	return l
}

func (l live) run(program *toolchain.Tool, arguments string) {
	l.Helper()
	_, err := l.desk.Run(program, strings.Fields(arguments)...)
	l.must(err)
}

func (l live) got(events string) {
	l.Helper()
	l.must(l.pad.Expect(strings.Fields(events)...))
}

func (l live) gotNothing() {
	l.Helper()
	if events, err := l.pad.Received(); events != nil || err != nil {
		l.Errorf("the window got %q: %v", events, err)
	}
}

func (l live) origin() image.Point {
	window, err := findWindow(l.handler.desktop, l.pad.ID)
	l.must(err)
	return window.Bounds.Min
}

func TestPointer(t *testing.T) {
	l := newLive(t, "1280x720", "400x300+100+100")
	id := l.shoot(facts{"window_id": l.pad.ID})
	for range 2 { // The second click has no move to wait for.
		l.expect("", "click", facts{"x": 80, "y": 90, "screenshot_id": id})
		l.got("down1@80,90 up1@80,90")
	}
	at := l.origin().Add(image.Pt(70, 70))
	l.expect("", "click", facts{"x": at.X, "y": at.Y, "window_id": l.pad.ID, "button": "right", "clicks": 2})
	l.got("down3@70,70 up3@70,70 down3@70,70 up3@70,70")
	l.expect("", "scroll", facts{"direction": "left", "amount": 2, "x": 99, "y": 99, "screenshot_id": id})
	l.got("down6@99,99 up6@99,99 down6@99,99 up6@99,99")

	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_ = l.pad.Expect("down1@80,80")
		cancel()
	}()
	if reply := l.send(ctx, "drag", facts{"from_x": 80, "from_y": 80, "to_x": 80, "to_y": 80, "duration_ms": 5000, "screenshot_id": id}); reply.Code != tools.ErrCancelled {
		t.Fatal(reply.Text)
	}
	l.got("up1@80,80")

	for _, change := range []string{"windowmove --sync %d 110 105", "windowsize --sync %d 420 300"} {
		id = l.shoot(facts{"window_id": l.pad.ID})
		l.run(xdesk.Xdotool, fmt.Sprintf(change, l.pad.ID))
		_, _ = l.pad.Received()
		l.expect(tools.ErrStaleScreenshot, "click", facts{"x": 200, "y": 200, "screenshot_id": id})
		l.gotNothing()
	}
	l.run(xdesk.Xdotool, fmt.Sprintf("windowmove --sync %d 1100 100", l.pad.ID))
	id = l.shoot(facts{"window_id": l.pad.ID}, "179x300 pixels")
	l.expect("", "click", facts{"x": 178, "y": 90, "screenshot_id": id})
	l.got("down1@178,90 up1@178,90")
}

func TestModifiedClicks(t *testing.T) {
	l := newLive(t, "1280x720", "400x300+100+100")
	id := l.shoot(facts{"window_id": l.pad.ID})
	nothingIsHeld := func() {
		l.Helper()
		l.expect("", "click", facts{"x": 80, "y": 80, "screenshot_id": id})
		l.got("down1@80,80 up1@80,80")
	}
	l.expect("", "click", facts{"x": 80, "y": 90, "screenshot_id": id, "clicks": 3, "modifiers": []string{"Control", "shift", "ctrl"}}, "Triple-clicked")
	l.got(strings.Repeat("ctrl+shift+down1@80,90 ctrl+shift+up1@80,90 ", 3))
	l.expect("", "scroll", facts{"direction": "up", "amount": 1, "modifiers": []string{"ctrl"}})
	l.got("ctrl+down4@80,90 ctrl+up4@80,90")
	nothingIsHeld()

	drag := facts{"from_x": 80, "from_y": 80, "to_x": 80, "to_y": 80, "duration_ms": 5000, "screenshot_id": id, "modifiers": []string{"shift", "cmd"}}
	ctx, cancel := context.WithCancel(t.Context())
	pressed := make(chan error, 1)
	go func() {
		pressed <- l.pad.Expect("shift+super+down1@80,80")
		cancel()
	}()
	if reply := l.send(ctx, "drag", drag); reply.Code != tools.ErrCancelled {
		t.Fatal(reply.Text)
	}
	l.must(<-pressed)
	l.got("shift+super+up1@80,80")
	nothingIsHeld()

	l.expect(tools.ErrInvalidArgument, "click", facts{"x": 80, "y": 90, "screenshot_id": id, "modifiers": []string{"shift", "a"}}, `"a" is no modifier`)
	l.run(xdesk.Xdotool, "keydown alt")
	l.expect(tools.ErrFailed, "click", facts{"x": 80, "y": 90, "screenshot_id": id, "modifiers": []string{"shift"}, "timeout_ms": 500}, "holding a modifier")
	l.run(xdesk.Xdotool, "keyup alt")
	nothingIsHeld()
}

func TestThePointerIsFoundWhereTheUserLeftIt(t *testing.T) {
	l := newLive(t, "1280x720", "400x300+100+100")
	l.run(xdesk.Xdotool, "mousemove 321 234")
	l.expect("", "status", facts{}, `"pointer":{"x":321,"y":234}`)
	l.shoot(facts{"region": facts{"x": 300, "y": 200, "w": 50, "h": 50}}, "The pointer is at pixel 21,34.")
}

func TestAnActionShowsWhatCameOfIt(t *testing.T) {
	l := newLive(t, "1280x720", "100x100+900+500")
	// A line of input turns the window blue.
	_, err := l.desk.Launch(xdesk.Xterm, "-T", "paint", "-e", "sh", "-c", `read a; printf '\033]11;#0000ff\007'; read a`)
	l.must(err)
	id, err := l.desk.Find("paint")
	l.must(err)
	// A busy machine may draw after the picture, so keys follow until it shows.
	var shown facts
	keys := []string{"return"}
	if !wait.Until(t.Context(), time.Minute, func() bool {
		reply := l.expect("", "key", facts{"keys": keys, "window_id": id, "screenshot": true}, "Pressed", "Screenshot ID")
		picture, _, err := image.Decode(bytes.NewReader(reply.Images[0].Data))
		l.must(err)
		shown, keys = reply.Metadata["screenshot"].(facts), []string{"x"}
		return color.RGBAModel.Convert(picture.At(200, 200)) == color.RGBA{0, 0, 0xff, 0xff}
	}) {
		t.Error("no picture shows the blue window")
	}
	l.expect("", "move", facts{"x": 30, "y": 40, "screenshot_id": shown["screenshot_id"], "screenshot": true}, "The pointer is at pixel 30,40.")
}

func TestKeyboard(t *testing.T) {
	l := newLive(t, "1280x720", "400x300+100+100")
	other, err := l.desk.Watch("other", "200x200+150+150")
	l.must(err)
	at := image.Pt(200, 200)
	for tool, with := range map[string]facts{
		"type": {"text": "x"}, "key": {"keys": []string{"x"}}, "scroll": {"direction": "up"}, "move": {"x": at.X, "y": at.Y}, "click": {"x": at.X, "y": at.Y},
		"drag": {"from_x": at.X, "from_y": at.Y, "to_x": at.X, "to_y": at.Y},
	} {
		with["window_id"] = 12345
		l.expect(tools.ErrNotFound, tool, with)
	}
	if reply := l.expect("", "type", facts{"text": "s3cret", "dry_run": true}, "Dry run"); strings.Contains(fmt.Sprint(reply), "s3cret") {
		t.Errorf("a dry run repeats the text: %v", reply)
	}
	for _, layout := range []string{"fr", "us -variant dvorak", "ru -variant winkeys", "us -variant basic"} {
		l.run(xdesk.Setxkbmap, layout)
		const text = `QM/_@"--help-1É日😀`
		if reply := l.expect("", "type", facts{"text": text, "window_id": l.pad.ID}); strings.Contains(reply.Text, "help") {
			t.Errorf("the result repeats the text: %s", reply.Text)
		}
		l.must(l.pad.Expect(strings.Split(text, "")...))
	}
	if events, err := other.Received(); slices.Contains(events, "Q") || err != nil {
		t.Errorf("the window that had the focus got %q: %v", events, err)
	}

	l.expect("", "key", facts{"keys": []string{"CapsLock"}})
	l.expect("", "type", facts{"text": "aB\r\n"})
	l.run(xdesk.Xdotool, "key 38 key Caps_Lock")
	l.got("<Caps_Lock> a B <Return> A <Caps_Lock>")

	l.run(xdesk.Xdotool, "keydown alt")
	l.expect(tools.ErrFailed, "key", facts{"keys": []string{"ctrl", "t"}, "timeout_ms": 500}, "holding a modifier")
	l.gotNothing()
	go l.desk.Run(xdesk.Xdotool, "keyup", "alt") //nolint:errcheck // the chord fails without it
	l.expect("", "key", facts{"keys": []string{" Control ", "shift", "T"}})
	l.run(xdesk.Xdotool, "key 38")
	l.got("ctrl+T a")
}

func TestARealProgram(t *testing.T) {
	l := newLive(t, "1280x720", "100x100+900+500")
	file := filepath.Join(t.TempDir(), "typed")
	_, err := l.desk.Launch(xdesk.Xterm, "-T", "notes", "-bg", "#c02010", "-e", "sh", "-c", `head -n 1 > "$0"`, file)
	l.must(err)
	id, err := l.desk.Find("notes")
	l.must(err)
	l.expect("", "windows", facts{"app": "xterm"}, fmt.Sprint(id, "\tXTerm\tnotes\t"), "focused")
	picture, _, err := image.Decode(bytes.NewReader(l.expect("", "screenshot", facts{"window_id": id}).Images[0].Data))
	l.must(err)
	if got := color.RGBAModel.Convert(picture.At(200, 200)); got != (color.RGBA{0xc0, 0x20, 0x10, 0xff}) {
		t.Errorf("the background is %v", got)
	}
	// More characters that the layout lacks than it has free keys.
	const text = "Grüße, αβγδεζηθικλμνξοπρστυφχψω!\n"
	l.expect("", "type", facts{"text": text, "window_id": id})
	var typed []byte
	wait.Until(t.Context(), time.Minute, func() bool {
		typed, _ = os.ReadFile(file)
		return len(typed) > 0
	})
	if string(typed) != text {
		t.Errorf("the program read %q", typed)
	}
}

func TestLargeAndSeveralMonitors(t *testing.T) {
	l := newLive(t, "3840x2160", "600x400+2400+600")
	reply := l.expect("", "screenshot", facts{}, "1429x804 pixels", "scaled down")
	if size, _, err := image.DecodeConfig(bytes.NewReader(reply.Images[0].Data)); err != nil || size.Width != 1429 {
		t.Errorf("the attachment is %v: %v", size, err)
	}
	l.expect("", "move", facts{"x": 2000, "y": 2000})
	whole := reply.Metadata["screenshot_id"]
	clickOn := func(screen image.Point) string {
		at := screen.Sub(l.origin())
		return fmt.Sprintf("down1@%d,%d up1@%[1]d,%[2]d", at.X, at.Y)
	}
	l.expect("", "click", facts{"x": 1000, "y": 300, "screenshot_id": whole})
	l.got(clickOn(image.Pt(2687, 806)))

	l.run(xdesk.Xrandr, "--setmonitor *left 1920/500x1080/300+0+0 screen")
	l.run(xdesk.Xrandr, "--setmonitor right 1280/300x800/200+2200+400 none")
	l.run(xdesk.Xdotool, fmt.Sprintf("windowmove --sync %d 2450 650", l.pad.ID)) // The manager took it to the first monitor.
	if !wait.Until(t.Context(), 20*time.Second, func() bool {
		return l.send(t.Context(), "move", facts{"x": 2000, "y": 2000}).Code == tools.ErrInvalidArgument
	}) {
		t.Error("a point that has left the displays is still taken")
	}
	l.expect("", "displays", facts{}, `{"id":1,"x":2200,"y":400,"width":1280,"height":800,"scale":1,"primary":false,"name":"right"}`)
	l.expect(tools.ErrStaleScreenshot, "click", facts{"x": 1000, "y": 300, "screenshot_id": whole})
	l.expect("", "click", facts{"x": 400, "y": 400, "screenshot_id": l.shoot(facts{"display": 1}, "1280x800 pixels")})
	l.got(clickOn(image.Pt(2600, 800)))
	across := l.shoot(facts{"region": facts{"x": 1800, "y": 500, "w": 500, "h": 100}})
	_, _ = l.pad.Received()
	l.expect(tools.ErrInvalidArgument, "click", facts{"x": 200, "y": 50, "screenshot_id": across}, "on no display")
	l.gotNothing()

	l.desk.Stop()
	wait.Until(t.Context(), time.Minute, func() bool { return !l.handler.desktop.Alive() })
	l.expect(tools.ErrDesktopUnavailable, "displays", facts{})
}

func TestWaylandIsRefusedEvenWithADisplay(t *testing.T) {
	l := newLive(t, "640x480", "100x100+0+0")
	t.Setenv("XDG_SESSION_TYPE", "Wayland")
	l.expect(tools.ErrDesktopUnavailable, "screenshot", facts{}, "Wayland")
	l.expect("", "status", facts{}, `"supported":false`)
}
