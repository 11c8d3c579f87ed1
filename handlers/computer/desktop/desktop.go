// Package desktop is the screen, pointer and keyboard of X11, macOS and Windows behind one interface.
package desktop

import (
	"context"
	"image"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/wait"
	"rolebox/spec/contract"
)

// Desktop works in screen units: points on macOS, and physical pixels elsewhere. It takes one call at a time.
type Desktop interface {
	// Permissions says what the system has granted. With request it first asks for what is missing.
	Permissions(request bool) (input, capture bool)
	// Displays may answer from what the system last announced, unless fresh is set.
	Displays(fresh bool) ([]Display, error)
	// Windows lists those that are on screen.
	Windows() ([]Window, error)
	// Raise asks for a window to come forward and take the focus, which may happen later or never.
	Raise(ctx context.Context, window Window) error
	HasFocus(window Window) bool
	// Capture returns a picture of an area of the screen, which is that of window unless its ID is 0,
	// and the part of that area that the picture shows.
	Capture(ctx context.Context, area image.Rectangle, window Window) (image.Image, image.Rectangle, error)
	// Pointer says where the pointer is.
	Pointer() (image.Point, error)
	Move(to image.Point) error
	// Button presses or releases a button at the pointer, for the nth click in a row.
	Button(button Button, down bool, nth int) error
	// Wheel turns the wheel one tick right or down, or the other way for -1.
	Wheel(tick image.Point) error
	// Press presses and releases each chord in turn, and returns how many it did.
	Press(ctx context.Context, chords []Chord) (int, error)
	// Hold keeps modifiers down while use works the pointer, and releases them however that ends.
	Hold(ctx context.Context, modifiers []Key, use func() error) error
	// Flush returns once the system has taken the input so far.
	Flush() error
	// Alive reports whether the desktop can still be reached.
	Alive() bool
	Close()
}

// Display is one monitor.
type Display struct {
	ID     int
	Bounds image.Rectangle
	// Scale is the user's choice of size for text and controls. It plays no part in coordinates.
	Scale   float64
	Primary bool
	Name    string
}

// Window is a top-level window.
type Window struct {
	ID, Pid    int
	App, Title string
	Bounds     image.Rectangle
}

// Button is a button of the pointer.
type Button int

// The buttons.
const (
	Left Button = iota
	Middle
	Right
)

// KeyPace is the pause after each chord, without which input methods drop or reorder keys.
const KeyPace = 2 * time.Millisecond

// pressEach is Press for a system that needs no preparation.
func pressEach(ctx context.Context, chords []Chord, press func(Chord) error) (int, error) {
	for i, chord := range chords {
		if err := ctx.Err(); err != nil {
			return i, err
		}
		if err := press(chord); err != nil {
			return i, err
		}
		time.Sleep(KeyPace)
	}
	return len(chords), nil
}

// holding releases even after a press that failed, of which a part may have arrived, and after a panic.
func holding(press, use, release func() error) (err error) {
	defer func() {
		if failure := release(); err == nil {
			err = failure
		}
	}()
	if err := press(); err != nil {
		return err
	}
	return use()
}

// awaitModifiers waits for the user to let go: a held key would change the input, and pressing it again afterwards could leave it stuck.
func awaitModifiers(ctx context.Context, released func() bool) error {
	if wait.Until(ctx, 2*time.Second, released) {
		return nil
	}
	return contract.Errorf(tools.ErrFailed, "the user is holding a modifier key down; no key was pressed").Then("Try again in a moment.")
}

func unavailable(format string, args ...any) *contract.Error {
	return contract.Errorf(tools.ErrDesktopUnavailable, format, args...)
}
