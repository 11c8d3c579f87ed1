package web

import (
	"crypto/rand"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// smallestSkipped is the size from which leaving a script out is worth it.
const smallestSkipped = 256

// skim is parseHTML for a reader who drops scripts and styles, which are most of many pages. It puts
// a mark in place of what looks like their code, and the parser confirms that each was just that.
func skim(source string) (*html.Node, error) {
	mark := rand.Text()
	shorter, marks := markCode(source, mark)
	if page, err := parseHTML(shorter); marks == 0 || err == nil && countMarks(page, mark) == marks {
		return page, err
	}
	return parseHTML(source)
}

func markCode(source, mark string) (shorter string, marks int) {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		next := strings.Index(source[at:], "<s")
		if next < 0 {
			break
		}
		at += next + 1
		name := "script"
		if strings.HasPrefix(source[at:], "style") {
			name = "style"
		} else if !strings.HasPrefix(source[at:], name) {
			continue
		}
		tag, rest, _ := strings.Cut(source[at:], ">")
		start, length := min(at+len(tag)+1, len(source)), codeLength(rest, name)
		if at = start + length; length >= smallestSkipped {
			out.WriteString(source[copied:start])
			out.WriteString(mark + name)
			copied, marks = at, marks+1
		}
	}
	if marks == 0 {
		return source, 0
	}
	out.WriteString(source[copied:])
	return out.String(), marks
}

// codeLength stops before anything that can change how the parser reads what follows.
func codeLength(text, element string) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			return len(text)
		}
		at += next
		if start := text[at:min(at+len("</")+len(element), len(text))]; strings.HasPrefix(start, "<!--") || strings.EqualFold(start, "</"+element) {
			return at
		}
	}
}

// countMarks leaves out SVG and MathML, whose scripts and styles can hold markup.
func countMarks(parent *html.Node, mark string) (marks int) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if (n.DataAtom == atom.Script || n.DataAtom == atom.Style) && n.Namespace == "" && n.FirstChild != nil && strings.HasPrefix(n.FirstChild.Data, mark+n.Data) {
			marks++
		}
		marks += countMarks(n, mark)
	}
	return marks
}
