// Package userfile reads the small text files that users write: it decodes them
// forgivingly, reports problems with their lines, and notices when they change.
package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that is read.
const MaxSize = 4 << 20

// ErrTooLarge is the error for a file past its limit.
var ErrTooLarge = errors.New("larger than the limit")

// ReadText returns a file's text without a byte order mark and with LF line ends.
func ReadText(path string) (string, error) { return readText(path, MaxSize) }

func readText(path string, limit int64) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular(): // opening a pipe would block
		return "", fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return "", fmt.Errorf("%s is %w of %d MiB", path, ErrTooLarge, limit>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return "", err
	}
	return DecodeText(path, data.Bytes())
}

// DecodeText is ReadText for a file's bytes. Another encoding is a Problem, since
// a guess would garble it; the text then comes with U+FFFD for what was not read.
func DecodeText(file string, data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	if err != nil || utf8.ValidString(text) {
		return text, err
	}
	line := 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return !utf8.ValidString(line) })
	return strings.ToValidUTF8(text, "\uFFFD"), Place{file, line}.Errorf("this line is not UTF-8: save the file as UTF-8")
}

// SplitFrontMatter parts a Markdown file into its YAML head and its body. The
// head keeps its line numbers. Without a closed head, all of text is the body.
func SplitFrontMatter(text string) (head, body string) {
	trimmed := strings.TrimLeft(text, " \t\n")
	first, rest, _ := strings.Cut(trimmed, "\n")
	if strings.TrimRight(first, " \t") != "---" {
		return "", text
	}
	head, after, closed := strings.Cut("\n"+rest, "\n---")
	if !closed {
		return "", text
	}
	body = strings.TrimPrefix(strings.TrimLeft(after, "- \t"), "\n")
	skipped := strings.Count(text[:len(text)-len(trimmed)], "\n")
	return strings.Repeat("\n", skipped) + head + "\n", body
}
