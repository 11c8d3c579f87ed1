package desktop

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func chordOf(t *testing.T, names string) Chord {
	t.Helper()
	chord, err := ParseChord(strings.Fields(names))
	if err != nil {
		t.Fatal(err)
	}
	return chord
}

func TestBadChordsAreRefused(t *testing.T) {
	for _, names := range []string{"a ctrl", "ctrl shift", "a b", "ctrl+t", "f13", "\x07"} {
		if _, err := ParseChord(strings.Fields(names)); err == nil {
			t.Errorf("%q was taken", names)
		}
	}
	if _, err := Typing("a\x1b"); err == nil {
		t.Error("an escape character was taken as text")
	}
}

func TestMacEvents(t *testing.T) {
	french := []rune("qsdfhgwxcv@bazer")
	for want, chord := range map[string]Chord{
		"[{55 true 100000 []} {12 true 100000 [61]} {12 false 100000 [61]} {55 false 0 []}]": chordOf(t, "cmd A"),
		"[{56 true 20000 []} {44 true 20000 [3f]} {44 false 20000 [3f]} {56 false 0 []}]":    chordOf(t, "?"),
		"[{59 true 40000 []} {123 true a40000 []} {123 false a40000 []} {59 false 0 []}]":    chordOf(t, "ctrl left"),
		"[{58 true 80000 []} {58 false 0 []}]":                                               chordOf(t, "option"),
		"[{0 true 0 [d83d de00]} {0 false 0 [d83d de00]}]":                                   {Key: Key{Character: '😀'}, Text: true},
	} {
		events, err := macEvents(chord, french)
		var got []string
		for _, e := range events {
			got = append(got, fmt.Sprintf("{%d %t %x %x}", e.code, e.down, e.flags, e.text))
		}
		if fmt.Sprint(got) != want || err != nil {
			t.Errorf("got %v (%v), want %s", got, err, want)
		}
	}
	if _, err := macEvents(chordOf(t, "insert"), french); err == nil {
		t.Error("a Mac has no Insert")
	}
}

func TestWindowsEvents(t *testing.T) {
	german := func(character rune) int16 {
		if character == '@' {
			return 0x651 // AltGr and Q
		}
		return -1
	}
	for want, chord := range map[string]Chord{
		"[{5b 0 1} {25 0 1} {25 0 3} {5b 0 3}]":                   chordOf(t, "win left"),
		"[{11 0 0} {12 0 0} {51 0 0} {51 0 2} {12 0 2} {11 0 2}]": chordOf(t, "ctrl @"),
		"[{0 d83d 4} {0 d83d 6} {0 de00 4} {0 de00 6}]":           {Key: Key{Character: '😀'}, Text: true},
	} {
		if events, err := windowsEvents(chord, german); fmt.Sprintf("%x", events) != want || err != nil {
			t.Errorf("got %x (%v), want %s", events, err, want)
		}
	}
	if _, err := windowsEvents(chordOf(t, "ctrl 日"), german); err == nil {
		t.Error("the layout has no such key")
	}
}

func TestModifiersAreReleasedHoweverItEnds(t *testing.T) {
	fine, fails := func() error { return nil }, func() error { return errors.New("blocked") }
	for name, steps := range map[string][2]func() error{
		"the press fails": {fails, fine}, "the click fails": {fine, fails}, "the click panics": {fine, func() error { panic("odd reply") }},
	} {
		released := false
		func() {
			defer func() { _ = recover() }()
			if holding(steps[0], steps[1], func() error { released = true; return nil }) == nil {
				t.Errorf("%s, and there is no error", name)
			}
		}()
		if !released {
			t.Errorf("%s, and nothing is released", name)
		}
	}
}
