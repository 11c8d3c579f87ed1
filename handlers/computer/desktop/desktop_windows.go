package desktop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/kbinani/screenshot"
	"golang.org/x/sys/windows"

	"rolebox/generated/tools"
	"rolebox/spec/contract"
)

// Driver names the way to this system's desktop.
const Driver = "win32"

type win32 struct{ user, shcore *windows.LazyDLL }

// Absent returns why this process has no desktop that it could use, without trying to reach one.
func Absent() error { return nil }

// Open connects to the desktop.
func Open() (Desktop, error) {
	w := win32{windows.NewLazySystemDLL("user32.dll"), windows.NewLazySystemDLL("shcore.dll")}
	// Otherwise Windows would scale our coordinates, differently for each monitor.
	const perMonitorV2 = ^uintptr(3)
	aware := w.user.NewProc("SetProcessDpiAwarenessContext")
	if err := aware.Find(); err != nil {
		return nil, unavailable("the desktop tools need Windows 10, version 1703")
	}
	_, _, _ = aware.Call(perMonitorV2) // It fails if it was set before.
	return w, nil
}

//go:uintptrescapes
func (w win32) call(name string, arguments ...uintptr) uintptr {
	result, _, _ := w.user.NewProc(name).Call(arguments...)
	return result
}

func (w win32) Alive() bool  { return true }
func (w win32) Flush() error { return nil }
func (w win32) Close()       {}

// Permissions are missing in a service, and while the screen is locked or asks for elevation.
func (w win32) Permissions(bool) (input, capture bool) {
	const readObjects = 1
	desk := w.call("OpenInputDesktop", 0, 0, readObjects)
	if desk != 0 {
		w.call("CloseDesktop", desk)
	}
	return desk != 0, desk != 0
}

// enumerated receives handles from the two callbacks, which are made once because they are never freed.
var (
	enumerated []uintptr
	onWindow   = sync.OnceValue(func() uintptr { return windows.NewCallback(func(handle, _ uintptr) uintptr { return collect(handle) }) })
	onMonitor  = sync.OnceValue(func() uintptr {
		return windows.NewCallback(func(handle, _, _, _ uintptr) uintptr { return collect(handle) })
	})
)

func collect(handle uintptr) uintptr {
	enumerated = append(enumerated, handle)
	return 1
}

func rectangle(r windows.Rect) image.Rectangle {
	return image.Rect(int(r.Left), int(r.Top), int(r.Right), int(r.Bottom))
}

func (w win32) Displays(bool) (displays []Display, err error) {
	enumerated = nil
	w.call("EnumDisplayMonitors", 0, 0, onMonitor(), 0)
	for i, monitor := range enumerated {
		var info struct {
			size        uint32
			whole, work windows.Rect
			flags       uint32
			device      [32]uint16
		}
		info.size = uint32(unsafe.Sizeof(info))
		if w.call("GetMonitorInfoW", monitor, uintptr(unsafe.Pointer(&info))) == 0 {
			continue
		}
		dpiX, dpiY := uint32(96), uint32(96)
		_, _, _ = w.shcore.NewProc("GetDpiForMonitor").Call(monitor, 0, uintptr(unsafe.Pointer(&dpiX)), uintptr(unsafe.Pointer(&dpiY)))
		displays = append(displays, Display{ID: i, Bounds: rectangle(info.whole), Scale: float64(dpiX) / 96, Primary: info.flags&1 != 0, Name: windows.UTF16ToString(info.device[:])})
	}
	if displays == nil {
		return nil, unavailable("no display is active")
	}
	return displays, nil
}

func (w win32) Windows() (all []Window, err error) {
	enumerated = nil
	w.call("EnumWindows", onWindow(), 0)
	for _, handle := range enumerated {
		var cloaked, pid uint32
		var frame windows.Rect
		var title [512]uint16
		window := windows.HWND(handle)
		_ = windows.DwmGetWindowAttribute(window, windows.DWMWA_CLOAKED, unsafe.Pointer(&cloaked), 4)
		if !windows.IsWindowVisible(window) || cloaked != 0 || w.call("IsIconic", handle) != 0 ||
			w.call("GetWindowTextW", handle, uintptr(unsafe.Pointer(&title[0])), uintptr(len(title))) == 0 ||
			windows.DwmGetWindowAttribute(window, windows.DWMWA_EXTENDED_FRAME_BOUNDS, unsafe.Pointer(&frame), uint32(unsafe.Sizeof(frame))) != nil {
			continue
		}
		_, _ = windows.GetWindowThreadProcessId(window, &pid)
		all = append(all, Window{ID: int(handle), Pid: int(pid), App: programOf(pid), Title: windows.UTF16ToString(title[:]), Bounds: rectangle(frame)})
	}
	return all, nil
}

func programOf(pid uint32) string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(process)
	var path [1024]uint16
	if windows.QueryFullProcessImageName(process, 0, &path[0], new(uint32(len(path)))) != nil {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(windows.UTF16ToString(path[:])), ".exe")
}

func (w win32) Raise(_ context.Context, window Window) error {
	// Only the process that sent the last input may change the foreground, so this sends an empty one.
	err := w.mouse(0, 0)
	w.call("SetForegroundWindow", uintptr(window.ID))
	return err
}

func (w win32) HasFocus(window Window) bool { return int(windows.GetForegroundWindow()) == window.ID }

func (w win32) Capture(_ context.Context, area image.Rectangle, _ Window) (image.Image, image.Rectangle, error) {
	picture, err := screenshot.CaptureRect(area)
	return picture, area, err
}

// mouseInput and keyInput are the two forms of INPUT, and have one size.
type (
	mouseInput struct {
		kind  uint32
		event struct {
			dx, dy, data int32
			flags, time  uint32
			extra        uintptr
		}
	}
	keyInput struct {
		kind  uint32
		event struct {
			windowsEvent
			time  uint32
			extra uintptr
			_     [8]byte
		}
	}
)

var _ [unsafe.Sizeof(mouseInput{})]byte = [unsafe.Sizeof(keyInput{})]byte{}

func sendInput[T mouseInput | keyInput](w win32, inputs ...T) error {
	if int(w.call("SendInput", uintptr(len(inputs)), uintptr(unsafe.Pointer(&inputs[0])), unsafe.Sizeof(inputs[0]))) != len(inputs) {
		return contract.Errorf(tools.ErrPermissionDenied, "Windows blocked the input").Then("The screen may be locked, or the window may run as administrator.")
	}
	return nil
}

func (w win32) mouse(flags uint32, data int) error {
	var input mouseInput
	input.event.flags, input.event.data = flags, int32(data)
	return sendInput(w, input)
}

func (w win32) Pointer() (image.Point, error) {
	var at struct{ x, y int32 }
	if w.call("GetCursorPos", uintptr(unsafe.Pointer(&at))) == 0 {
		return image.Point{}, errors.New("the pointer's position is withheld, as on a locked screen")
	}
	return image.Pt(int(at.x), int(at.y)), nil
}

func (w win32) Move(to image.Point) error {
	if w.call("SetCursorPos", uintptr(to.X), uintptr(to.Y)) == 0 {
		return fmt.Errorf("the pointer did not move to %v", to)
	}
	return nil
}

func (w win32) Button(button Button, down bool, _ int) error {
	const buttonsSwapped = 23
	if w.call("GetSystemMetrics", buttonsSwapped) != 0 {
		button = Right - button
	}
	flags := map[Button]uint32{Left: 0x2, Right: 0x8, Middle: 0x20}[button]
	if !down {
		flags <<= 1
	}
	return w.mouse(flags, 0)
}

func (w win32) Wheel(tick image.Point) error {
	const vertical, horizontal, notch = 0x800, 0x1000, 120
	if tick.X != 0 {
		return w.mouse(horizontal, notch*tick.X)
	}
	return w.mouse(vertical, -notch*tick.Y)
}

func (w win32) modifiersAreUp() bool {
	held := func(key Key) bool { return w.call("GetAsyncKeyState", uintptr(key.windows))&0x8000 != 0 }
	rightWin := Key{windows: 0x5c} // The other modifiers' codes stand for both sides.
	return !slices.ContainsFunc(namedKeys[:modifierCount], held) && !held(rightWin)
}

// layout is that of the window that gets the keys.
func (w win32) layout() uintptr {
	thread, _ := windows.GetWindowThreadProcessId(windows.GetForegroundWindow(), nil)
	return w.call("GetKeyboardLayout", uintptr(thread))
}

func (w win32) sendKeys(events []windowsEvent, layout uintptr) error {
	inputs := make([]keyInput, len(events))
	for i, event := range events {
		if event.key != 0 {
			event.scan = uint16(w.call("MapVirtualKeyExW", uintptr(event.key), 0, layout))
		}
		inputs[i].kind, inputs[i].event.windowsEvent = 1, event
	}
	return sendInput(w, inputs...)
}

func (w win32) Hold(ctx context.Context, modifiers []Key, use func() error) error {
	if err := awaitModifiers(ctx, w.modifiersAreUp); err != nil {
		return err
	}
	down, up := windowsKeys(modifiers)
	layout := w.layout()
	return holding(func() error { return w.sendKeys(down, layout) }, use, func() error { return w.sendKeys(up, layout) })
}

func (w win32) Press(ctx context.Context, chords []Chord) (int, error) {
	if err := awaitModifiers(ctx, w.modifiersAreUp); err != nil {
		return 0, err
	}
	layout := w.layout()
	return pressEach(ctx, chords, func(chord Chord) error {
		events, err := windowsEvents(chord, func(character rune) int16 { return int16(w.call("VkKeyScanExW", uintptr(character), layout)) })
		if err != nil {
			return err
		}
		return w.sendKeys(events, layout)
	})
}
