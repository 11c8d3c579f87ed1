package desktop

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rolebox/generated/tools"
	"rolebox/spec/contract"
)

// Key is a named key with its code on each system, or else a character.
type Key struct {
	Character rune

	names   string
	keysym  uint32
	mac     int
	windows uint16
}

// Chord is a key with the modifiers that are held for it.
type Chord struct {
	Modifiers []Key
	Key       Key
	// Text marks a character that is to be typed, rather than found on the keyboard.
	Text bool
}

const (
	modifierCount = 4
	notOnMac      = -1
)

// namedKeys starts with the modifiers. The codes are from keysymdef.h, HIToolbox's Events.h and WinUser.h.
var namedKeys = []Key{
	{0, "shift", 0xffe1, 56, 0x10}, {0, "ctrl control", 0xffe3, 59, 0x11}, {0, "alt option", 0xffe9, 58, 0x12}, {0, "cmd command meta super win", 0xffeb, 55, 0x5b},
	{0, "return enter", 0xff0d, 36, 0x0d}, {0, "tab", 0xff09, 48, 0x09}, {0, "space", 0x20, 49, 0x20}, {0, "escape esc", 0xff1b, 53, 0x1b},
	{0, "backspace", 0xff08, 51, 0x08}, {0, "forwarddelete", 0xffff, 117, 0x2e},
	{0, "delete del", 0xffff, 51, 0x2e}, // A Mac's key of that name deletes backwards.
	{0, "left", 0xff51, 123, 0x25}, {0, "up", 0xff52, 126, 0x26}, {0, "right", 0xff53, 124, 0x27}, {0, "down", 0xff54, 125, 0x28},
	{0, "home", 0xff50, 115, 0x24}, {0, "end", 0xff57, 119, 0x23}, {0, "pageup page_up", 0xff55, 116, 0x21}, {0, "pagedown page_down", 0xff56, 121, 0x22},
	{0, "insert", 0xff63, notOnMac, 0x2d}, {0, "print", 0xff61, notOnMac, 0x2c}, {0, "menu", 0xff67, notOnMac, 0x5d},
	{0, "capslock", 0xffe5, 57, 0x14}, {0, "help", 0xff6a, 114, 0x2f},
	{0, "f1", 0xffbe, 122, 0x70}, {0, "f2", 0xffbf, 120, 0x71}, {0, "f3", 0xffc0, 99, 0x72}, {0, "f4", 0xffc1, 118, 0x73},
	{0, "f5", 0xffc2, 96, 0x74}, {0, "f6", 0xffc3, 97, 0x75}, {0, "f7", 0xffc4, 98, 0x76}, {0, "f8", 0xffc5, 100, 0x77},
	{0, "f9", 0xffc6, 101, 0x78}, {0, "f10", 0xffc7, 109, 0x79}, {0, "f11", 0xffc8, 103, 0x7a}, {0, "f12", 0xffc9, 111, 0x7b},
}

func indexOf(name string) int {
	return slices.IndexFunc(namedKeys, func(key Key) bool { return slices.Contains(strings.Fields(key.names), name) })
}

func named(name string) Key { return namedKeys[indexOf(name)] }

func badKeys(format string, args ...any) error {
	return contract.Errorf(tools.ErrInvalidArgument, format, args...).
		Then(`Give modifiers (ctrl, shift, alt, cmd) and then one key: a character, f1 to f12, or a name such as return, tab, escape, backspace, up or pagedown.`)
}

// ParseChord reads modifiers followed by one key. A modifier alone is a key too.
func ParseChord(names []string) (chord Chord, err error) {
	for position, given := range names {
		name := strings.ToLower(strings.TrimSpace(given))
		if given == " " {
			name = "space"
		}
		i, last := indexOf(name), position == len(names)-1
		character, size := utf8.DecodeRuneInString(name)
		switch modifier := 0 <= i && i < modifierCount; {
		case i < 0 && (name == "" || size != len(name) || unicode.IsControl(character)):
			return chord, badKeys("%q names no key", given)
		case !last && !modifier:
			return chord, badKeys("%q is no modifier, so it must come last", given)
		case last && modifier && position > 0:
			return chord, badKeys("the chord ends in the modifier %q", given)
		case !last:
			chord.Modifiers = append(chord.Modifiers, namedKeys[i])
		case i >= 0:
			chord.Key = namedKeys[i]
		default:
			chord.Key = Key{Character: character}
		}
	}
	return chord, nil
}

// ParseModifiers reads the names of modifiers, and drops repeats.
func ParseModifiers(names []string) (modifiers []Key, err error) {
	for _, given := range names {
		i := indexOf(strings.ToLower(strings.TrimSpace(given)))
		if i < 0 || i >= modifierCount {
			return nil, contract.Errorf(tools.ErrInvalidArgument, "%q is no modifier; no input was sent", given).Then("Give ctrl, shift, alt or cmd, each as an item of its own.")
		}
		if !slices.Contains(modifiers, namedKeys[i]) {
			modifiers = append(modifiers, namedKeys[i])
		}
	}
	return modifiers, nil
}

// Typing returns the chords that type a text. Each kind of line ending is one Return.
func Typing(text string) ([]Chord, error) {
	var chords []Chord
	for _, character := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch {
		case character == '\n' || character == '\r':
			chords = append(chords, Chord{Key: named("return")})
		case character == '\t':
			chords = append(chords, Chord{Key: named("tab")})
		case unicode.IsControl(character):
			return nil, contract.Errorf(tools.ErrInvalidArgument, "the text has the control character %U; nothing was typed", character).Then("Press such keys with computer_key.")
		default:
			chords = append(chords, Chord{Key: Key{Character: character}, Text: true})
		}
	}
	return chords, nil
}

// withShift returns a chord's modifiers, and Shift too if its key needs that.
func (c Chord) withShift(needed bool) []Key {
	if shift := named("shift"); needed && !slices.Contains(c.Modifiers, shift) {
		return append(slices.Clone(c.Modifiers), shift)
	}
	return c.Modifiers
}
