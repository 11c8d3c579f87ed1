package permit

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// A rule's pattern is text, but for its wildcards: it covers what it spells, and with a star whatever follows.
func FuzzPattern(f *testing.F) {
	f.Add(`git log -- (a|b)[c]\d+$`, "\nrm x")
	f.Fuzz(func(t *testing.T, spelt, more string) {
		if spelt == "" || !utf8.ValidString(spelt) || !utf8.ValidString(more) || strings.ContainsAny(spelt, "~") || strings.HasPrefix(spelt, "$HOME") {
			return
		}
		if !matches(spelt, "bash", "/work", spelt) || !matches(spelt+"*", "bash", "/work", spelt+more) {
			t.Fatalf("%q does not cover itself, or %q after it", spelt, more)
		}
		if !strings.ContainsAny(spelt, "*?") && matches(spelt, "bash", "/work", spelt+"x") {
			t.Fatalf("%q covers more than itself", spelt)
		}
	})
}
