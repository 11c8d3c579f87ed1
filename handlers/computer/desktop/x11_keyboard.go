//go:build !darwin && !windows

package desktop

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A program looks a key up when it gets round to the event, so a borrowed key must keep its meaning for a while.
const (
	shortestLoan = 150 * time.Millisecond
	usualLoan    = 2 * time.Second
)

// keyboard types what the layout lacks by borrowing key codes that have no meaning.
type keyboard struct {
	xkbOpcode byte

	mu       sync.Mutex
	borrowed []xproto.Keycode
	lastUse  time.Time
	returner *time.Timer
}

// The requests of the XKB protocol that we use. xgb has no bindings for it.
const xkbUseExtension, xkbGetState, xkbLatchLockState = 0, 4, 5

func (x *x11) startXKB(conn *xgb.Conn) error {
	const name = "XKEYBOARD"
	extension, err := xproto.QueryExtension(conn, uint16(len(name)), name).Reply()
	if err != nil || !extension.Present {
		return cmp.Or(err, errors.New(name+" is absent"))
	}
	x.xkbOpcode = extension.MajorOpcode
	_, err = x.xkb(xkbUseExtension, true, 1, 0, 0, 0).Reply()
	return err
}

func (x *x11) xkb(request byte, replies bool, body ...byte) *xgb.Cookie {
	cookie := x.conn.NewCookie(true, replies)
	x.conn.NewRequest(append([]byte{x.xkbOpcode, request, byte(1 + len(body)/4), 0}, body...), cookie)
	return cookie
}

type keyboardState struct{ held, locked, layout byte }

func (x *x11) state() (keyboardState, error) {
	reply, err := x.xkb(xkbGetState, true, 0, 1, 0, 0).Reply() // 0x100 is the core keyboard.
	if err != nil {
		return keyboardState{}, err
	}
	return keyboardState{held: reply[9], locked: reply[11], layout: reply[13]}, nil
}

// lock sets Caps Lock, and which of the user's layouts is active.
func (x *x11) lock(to keyboardState) error {
	return x.xkb(xkbLatchLockState, false, 0, 1, xproto.ModMaskLock, to.locked&xproto.ModMaskLock, 1, to.layout, 0, 0, 0, 0, 0, 0).Check()
}

// keymap has the symbols of each key code. The first two are those of the first layout, without and with Shift.
type keymap [256][]xproto.Keysym

func (x *x11) keymap() (*keymap, error) {
	setup := xproto.Setup(x.conn)
	reply, err := xproto.GetKeyboardMapping(x.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return nil, err
	}
	var keys keymap
	copy(keys[setup.MinKeycode:], slices.Collect(slices.Chunk(reply.Keysyms, int(reply.KeysymsPerKeycode))))
	return &keys, nil
}

// keymapOfXTEST strikes a key with no meaning first: the server shows the map of the keyboard that was used last, and XTEST's can differ.
func (x *x11) keymapOfXTEST() (*keymap, error) {
	keys, err := x.keymap()
	if err != nil {
		return nil, err
	}
	if code := slices.IndexFunc(keys[:], isMeaningless); code >= 0 {
		if err := x.strike(xproto.Keycode(code)); err != nil {
			return nil, err
		}
	}
	return x.keymap()
}

func isMeaningless(symbols []xproto.Keysym) bool { return symbols != nil && slices.Max(symbols) == 0 }

// spare never lends the key that keymapOfXTEST strikes: a program that still knew its loan would get a stray character.
func (k *keymap) spare() (xproto.Keycode, bool) {
	struck := slices.IndexFunc(k[:], isMeaningless)
	for code, symbols := range slices.Backward(k[:]) {
		if code != struck && isMeaningless(symbols) {
			return xproto.Keycode(code), true
		}
	}
	return 0, false
}

func keysymOf(key Key) xproto.Keysym {
	const unicodePlane = 0x01000000
	if key.Character > 0xff {
		return xproto.Keysym(unicodePlane + key.Character)
	}
	return xproto.Keysym(cmp.Or(uint32(key.Character), key.keysym))
}

// find returns the key code for a key, borrowing one if need be.
func (x *x11) find(keys *keymap, key Key) (code xproto.Keycode, shifted bool, err error) {
	symbol := keysymOf(key)
	for i, symbols := range keys {
		if level := slices.Index(symbols, symbol); level == 0 || level == 1 && key.Character != 0 {
			return xproto.Keycode(i), level == 1, nil
		}
	}
	code, found := keys.spare()
	if !found && len(x.borrowed) > 0 {
		for _, freed := range x.giveBack() {
			code, found, keys[freed] = freed, true, []xproto.Keysym{0}
		}
	}
	if !found {
		return 0, false, unavailable("the keyboard has no free key code for a character that its layout lacks")
	}
	// With one symbol, the server would make a letter lower case.
	keys[code], x.borrowed = []xproto.Keysym{symbol, symbol}, append(x.borrowed, code)
	return code, false, xproto.ChangeKeyboardMappingChecked(x.conn, 1, code, 2, keys[code]).Check()
}

func (x *x11) giveBack() (freed []xproto.Keycode) {
	if len(x.borrowed) > 0 {
		time.Sleep(time.Until(x.lastUse.Add(shortestLoan)))
	}
	for _, code := range x.borrowed {
		_ = xproto.ChangeKeyboardMappingChecked(x.conn, 1, code, 2, []xproto.Keysym{0, 0}).Check() // It fails only if the server is gone.
	}
	freed, x.borrowed = x.borrowed, nil
	return freed
}

func (x *x11) returnKeys() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.giveBack()
}

// strike presses keys in order, and releases them in reverse.
func (x *x11) strike(codes ...xproto.Keycode) error {
	x.push(codes)
	return x.lift(codes)
}

func (x *x11) push(codes []xproto.Keycode) {
	for _, code := range codes {
		x.fake(xproto.KeyPress, byte(code), image.Point{})
	}
}

func (x *x11) lift(codes []xproto.Keycode) error {
	for _, code := range slices.Backward(codes) {
		x.fake(xproto.KeyRelease, byte(code), image.Point{})
	}
	x.lastUse = time.Now()
	return x.Flush()
}

func (x *x11) findAll(keys *keymap, modifiers []Key) (codes []xproto.Keycode, err error) {
	for _, modifier := range modifiers {
		code, _, missing := x.find(keys, modifier)
		codes, err = append(codes, code), cmp.Or(err, missing)
	}
	return codes, err
}

// withKeyboard calls use once the user holds no modifier, and sees to the return of the keys that it borrows.
func (x *x11) withKeyboard(ctx context.Context, use func(keys *keymap, before keyboardState) error) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	var before keyboardState
	var err error
	if held := awaitModifiers(ctx, func() bool { before, err = x.state(); return before.held == 0 }); held != nil || err != nil {
		return cmp.Or(held, err)
	}
	keys, err := x.keymapOfXTEST()
	if err != nil {
		return err
	}
	if x.returner == nil {
		x.returner = time.AfterFunc(usualLoan, x.returnKeys)
	}
	defer x.returner.Reset(usualLoan)
	return use(keys, before)
}

func (x *x11) Hold(ctx context.Context, modifiers []Key, use func() error) error {
	return x.withKeyboard(ctx, func(keys *keymap, _ keyboardState) error {
		codes, err := x.findAll(keys, modifiers)
		if err != nil {
			return err
		}
		return holding(func() error { x.push(codes); return nil }, use, func() error { return x.lift(codes) })
	})
}

func (x *x11) Press(ctx context.Context, chords []Chord) (pressed int, err error) {
	err = x.withKeyboard(ctx, func(keys *keymap, before keyboardState) (err error) {
		if chords[0].Key != named("capslock") && (before.layout != 0 || before.locked&xproto.ModMaskLock != 0) {
			if err := x.lock(keyboardState{}); err != nil {
				return err
			}
			defer x.lock(before) //nolint:errcheck // it fails only if the server is gone
		}
		pressed, err = pressEach(ctx, chords, func(chord Chord) error {
			last, shifted, err := x.find(keys, chord.Key)
			codes, missing := x.findAll(keys, chord.withShift(shifted))
			if err = cmp.Or(err, missing); err != nil {
				return err
			}
			return x.strike(append(codes, last)...)
		})
		return err
	})
	return pressed, err
}
