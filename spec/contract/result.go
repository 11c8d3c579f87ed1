package contract

import (
	"fmt"
	"math"
)

// PageBytes keeps a result under the 10 KB at which some hosts cut out its middle.
const PageBytes = 9000

// Result is what a call returns. The model sees Text and Images; Title and
// Metadata are for hosts that display them.
type Result struct {
	Text     string
	Images   []Image
	Title    string
	Metadata map[string]any
}

// Image is an encoded picture for the model.
type Image struct {
	MIME string
	Data []byte
}

// Text returns a result that is only text.
func Text(text string) Result { return Result{Text: text} }

// Textf returns a result that is only formatted text.
func Textf(format string, args ...any) Result { return Text(fmt.Sprintf(format, args...)) }

// LongPage returns how much text a tool may return where PageBytes is too little. Past
// it, with some room for a heading, the caller's host would cut the result.
func (c Caller) LongPage() (bytes, lines int) {
	switch c.Host {
	case Codex:
		return 32_000, math.MaxInt // A script prints a result as JSON, and may print 40 KB.
	case Opencode1, Opencode2:
		return 48_000, 1980
	case Dsh:
		return 48_000, math.MaxInt
	}
	return 128 << 10, math.MaxInt
}
