//go:build !darwin && !windows

package desktop

import (
	"errors"
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

func (x *x11) fake(kind, detail byte, at image.Point) {
	xtest.FakeInput(x.conn, kind, detail, 0, x.screen.Root, int16(at.X), int16(at.Y), 0)
}

func (x *x11) Pointer() (image.Point, error) {
	reply, err := xproto.QueryPointer(x.conn, x.screen.Root).Reply()
	if err != nil {
		return image.Point{}, err
	}
	if !reply.SameScreen {
		return image.Point{}, errors.New("the pointer is on another X screen")
	}
	return image.Pt(int(reply.RootX), int(reply.RootY)), nil
}

func (x *x11) Move(to image.Point) error {
	x.fake(xproto.MotionNotify, 0, to)
	return nil
}

func (x *x11) Button(button Button, down bool, _ int) error {
	return x.logicalButton(byte(button)+1, down)
}

// logicalButton undoes the user's mapping, such as that for the left hand, which applies to faked buttons too.
func (x *x11) logicalButton(number byte, down bool) error {
	buttons, err := x.buttons.get(&x.changes, func() ([]byte, error) {
		mapping, err := xproto.GetPointerMapping(x.conn).Reply()
		if err != nil {
			return nil, err
		}
		return mapping.Map, nil
	})
	if err != nil {
		return err
	}
	if i := slices.Index(buttons, number); i >= 0 {
		number = byte(i + 1)
	}
	if down {
		x.fake(xproto.ButtonPress, number, image.Point{})
	} else {
		x.fake(xproto.ButtonRelease, number, image.Point{})
	}
	return nil
}

func (x *x11) Wheel(tick image.Point) error {
	number := map[image.Point]byte{{Y: -1}: 4, {Y: 1}: 5, {X: -1}: 6, {X: 1}: 7}[tick]
	if err := x.logicalButton(number, true); err != nil {
		return err
	}
	return x.logicalButton(number, false)
}
