package hashline

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	alphabet           = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"
	minWidth, maxWidth = 2, 8
	// maxShownUnits bounds a line as shown, in UTF-16 units.
	maxShownUnits = 2000
	cutSign       = "..."
)

// Anchor returns LINE#HASH for line n, or "" if there is no such line.
func (d *Document) Anchor(n int) string {
	anchor, _ := d.Row(n)
	return anchor
}

// Row is Anchor and Line at once.
func (d *Document) Row(n int) (anchor, text string) {
	for l := range d.lines(n, n) {
		return string(appendAnchor(nil, n, l.decoded(), d.width)), l.text()
	}
	return "", ""
}

func widthFor(lines int) int {
	digits, _ := cutDigits(strings.TrimSpace(os.Getenv("ROLEBOX_HASHLINE_WIDTH")))
	if width, _ := strconv.Atoi(digits); width >= minWidth && width <= maxWidth {
		return width
	}
	switch {
	case lines <= 1000:
		return 2
	case lines <= 10000:
		return 3
	}
	return 4
}

func appendAnchor(out []byte, n int, text []byte, width int) []byte {
	return appendHash(append(strconv.AppendInt(out, int64(n), 10), '#'), n, text, width)
}

func appendHash(out []byte, n int, text []byte, width int) []byte {
	text = hashed(text)
	// Braces and blank lines repeat everywhere, so their number tells them apart.
	if !bytes.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		var buf [64]byte
		text = append(strconv.AppendInt(buf[:0], int64(n), 10), text...)
	}
	sum := sha256.Sum256(text)
	value := binary.BigEndian.Uint64(sum[:]) >> (64 - 8*((6*width+7)/8+1))
	for shift := 6 * (width - 1); shift >= 0; shift -= 6 {
		out = append(out, alphabet[value>>shift&63])
	}
	return out
}

// hashed returns the part of a line that its hash covers.
func hashed(text []byte) []byte {
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte{'\r'}, nil)
	}
	// This is JavaScript's idea of white space.
	return bytes.TrimRightFunc(text, func(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) })
}

// appendRow appends LINE#HASH|text.
func (d *Document) appendRow(out []byte, l line) []byte {
	text := l.decoded()
	return appendShown(append(appendAnchor(out, l.number, text, d.width), '|'), text)
}

func appendShown(out, text []byte) []byte {
	kept, cut := shown(text)
	if out = append(out, kept...); cut {
		out = append(out, cutSign...)
	}
	return out
}

// shown returns as much of a line as results show.
func shown(text []byte) (kept []byte, cut bool) {
	if len(text) <= maxShownUnits {
		return text, false
	}
	keep := 0
	for i, units := 0, 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		i, units = i+size, units+utf16.RuneLen(r)
		if units <= maxShownUnits-len(cutSign) {
			keep = i
		} else if units > maxShownUnits {
			return text[:keep], true
		}
	}
	return text, false
}

// anchor is a parsed LINE#HASH. The zero value stands for none.
type anchor struct {
	line int
	hash string
}

func (a anchor) String() string { return strconv.Itoa(a.line) + "#" + a.hash }

// fits checks the hash at its own width, so that anchors outlive an edit that changes the file's.
func (a anchor) fits(l line) bool {
	return string(appendHash(nil, l.number, l.decoded(), len(a.hash))) == a.hash
}

// parseAnchor also takes a whole row, copied from a read, a diff or an error.
func parseAnchor(text string) (anchor, bool) {
	text, _, _ = strings.Cut(text, "|")
	text = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), ">>>"))
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		text = text[1:]
	}
	number, hash, _ := strings.Cut(text, "#")
	return newAnchor(strings.TrimSpace(number), strings.TrimSpace(hash))
}

// cutRow splits a new line that starts with LINE#HASH| as a read or a diff prints it.
func cutRow(row string) (a anchor, text string, ok bool) {
	head, text, found := strings.Cut(row, "|")
	if !found {
		return anchor{}, "", false
	}
	if strings.HasPrefix(head, "+") || strings.HasPrefix(head, " ") {
		head = head[1:]
	}
	number, hash, _ := strings.Cut(head, "#")
	a, ok = newAnchor(number, hash)
	return a, text, ok
}

func newAnchor(number, hash string) (anchor, bool) {
	n, err := strconv.Atoi(number)
	_, rest := cutDigits(number)
	return anchor{n, hash}, err == nil && rest == "" && n >= 1 &&
		len(hash) >= minWidth && len(hash) <= maxWidth && strings.Trim(hash, alphabet) == ""
}

func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}
