package desktop

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// This file turns chords into the key events of macOS and Windows. It calls neither, so it is tested everywhere.

// macEvent is one Quartz keyboard event.
type macEvent struct {
	code  uint16
	down  bool
	flags uint64
	text  []uint16
}

// The characters of an ANSI keyboard by key code, without and with Shift.
const (
	ansiKeys    = "asdfhgzxcv\x00bqweryt123465=97-80]ou[ip\x00lj'k;\\,/nm.\x00 `"
	ansiShifted = "ASDFHGZXCV\x00BQWERYT!@#$^%+(&_*)}OU{IP\x00LJ\"K:|<?NM>\x00 ~"
)

// macEvents takes the current layout's characters by key code. A character that
// it lacks goes to its ANSI place, as macOS does for shortcuts in other scripts.
func macEvents(chord Chord, layout []rune) ([]macEvent, error) {
	key, shifted := macEvent{down: true}, false
	code := chord.Key.mac
	if character := chord.Key.Character; character != 0 {
		key.text = utf16.AppendRune(nil, character)
		if code = slices.Index(layout, character); code < 0 {
			code = strings.IndexRune(ansiKeys, character)
		}
		if code < 0 {
			code, shifted = strings.IndexRune(ansiShifted, character), true
		}
	}
	if chord.Text {
		code, shifted = max(code, 0), false
	} else if code < 0 {
		return nil, badKeys("this keyboard has no such key")
	}
	key.code = uint16(code)
	before, after, flags := macModifiers(chord.withShift(shifted))
	key.flags = flags
	// A keyboard marks its function and navigation keys so, and system shortcuts such as ctrl+left need that.
	const functionKey, numberPad = 1 << 23, 1 << 21
	const firstFunctionKey, firstArrow = 96, 123
	if code >= firstFunctionKey {
		key.flags |= functionKey
	}
	if code >= firstArrow {
		key.flags |= numberPad
	}
	up := key
	up.down, key.flags = false, key.flags|macFlag(code)
	return slices.Concat(before, []macEvent{key, up}, after), nil
}

// macFlag returns the flag of a modifier's key code, and 0 for other keys.
func macFlag(code int) uint64 {
	return map[int]uint64{named("shift").mac: 1 << 17, named("ctrl").mac: 1 << 18, named("alt").mac: 1 << 19, named("cmd").mac: 1 << 20}[code]
}

// macModifiers returns the events that press and release modifiers, and the flags for the events between.
func macModifiers(modifiers []Key) (down, up []macEvent, flags uint64) {
	for _, modifier := range modifiers {
		up = slices.Insert(up, 0, macEvent{code: uint16(modifier.mac), flags: flags})
		flags |= macFlag(modifier.mac)
		down = append(down, macEvent{code: uint16(modifier.mac), down: true, flags: flags})
	}
	return down, up, flags
}

// windowsEvent is the start of a KEYBDINPUT.
type windowsEvent struct {
	key, scan uint16
	flags     uint32
}

const keyExtended, keyUp, keyUnicode = 1, 2, 4

// windowsEvents takes VkKeyScan for the current layout: the key in the low byte, its modifiers in the high one, or -1.
func windowsEvents(chord Chord, find func(rune) int16) (events []windowsEvent, err error) {
	if chord.Text {
		for _, unit := range utf16.AppendRune(nil, chord.Key.Character) {
			events = append(events, windowsEvent{0, unit, keyUnicode}, windowsEvent{0, unit, keyUnicode | keyUp})
		}
		return events, nil
	}
	modifiers, last := slices.Clone(chord.Modifiers), chord.Key
	if last.Character != 0 {
		found := find(last.Character)
		if found < 0 || last.Character > 0xffff {
			return nil, badKeys("this keyboard has no such key")
		}
		last.windows = uint16(found & 0xff)
		for bit, name := range []string{"shift", "ctrl", "alt"} {
			if found>>(8+bit)&1 != 0 && !slices.Contains(modifiers, named(name)) {
				modifiers = append(modifiers, named(name))
			}
		}
	}
	return slices.Concat(windowsKeys(append(modifiers, last))), nil
}

// windowsKeys returns the events that press keys in order, and those that release them in reverse.
func windowsKeys(keys []Key) (down, up []windowsEvent) {
	for _, key := range keys {
		event := windowsEvent{key: key.windows}
		// Without the flag these would be the number pad's keys.
		if 0x21 <= key.windows && key.windows <= 0x2e || key.windows == 0x5b || key.windows == 0x5d {
			event.flags = keyExtended
		}
		down = append(down, event)
		event.flags |= keyUp
		up = slices.Insert(up, 0, event)
	}
	return down, up
}
