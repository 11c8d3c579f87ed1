package lsp

import (
	"context"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rolebox/generated/tools"
	"rolebox/handlers/lsp/client"
	"rolebox/spec/contract"
)

// place and span are the arguments that name a position and a range.
type (
	place tools.LSPHoverInput
	span  tools.LSPFormatRangeInput
)

const candidatesShown = 5

func invalid(format string, args ...any) *contract.Error {
	return contract.Errorf(tools.ErrInvalidArgument, format, args...)
}

// onPlace is onFile for work at a position.
func (h *Handler) onPlace(ctx context.Context, c contract.Caller, p place, work func(*visit, client.Position) error) (contract.Result, error) {
	return h.onFile(ctx, c, p.FilePath, max(p.Page, 1), func(v *visit) error {
		at, err := v.position(p)
		if err != nil {
			return err
		}
		return work(v, at)
	})
}

// line returns the line that an anchor or a number names.
func (v *visit) line(anchor string, number *int) (int, error) {
	if anchor != "" {
		anchor, _, _ = strings.Cut(strings.TrimSpace(anchor), "|")
		digits, _, hashed := strings.Cut(anchor, "#")
		n, err := strconv.Atoi(digits)
		if err != nil || !hashed {
			return 0, invalid("%q is not an anchor", anchor).Then("Give LINE#HASH as a result shows it, or use line.")
		}
		if v.doc.Anchored().Anchor(n) != anchor {
			return 0, contract.Errorf(tools.ErrStaleVersion, "the file has no line %s now", anchor).Then("Read it again, or give symbol alone.")
		}
		return n - 1, nil
	}
	if number == nil {
		return 0, invalid("no line is named").Then("Give an anchor, or a line that counts from 0.")
	}
	if *number >= v.doc.Lines() {
		return 0, invalid("line %d is past the end of the file", *number).Then("Lines count from 0, and the last is %d.", v.doc.Lines()-1)
	}
	return *number, nil
}

func (v *visit) position(p place) (at client.Position, err error) {
	if p.Anchor == "" && p.Line == nil && p.Symbol != "" {
		return v.declaration(p.Symbol)
	}
	if at.Line, err = v.line(p.Anchor, p.Line); err != nil {
		return at, err
	}
	text := v.doc.Line(at.Line)
	if p.Symbol == "" {
		if p.Character == nil {
			return at, invalid("no column is named").Then("Give the symbol's name, or character.")
		}
		if at.Character = *p.Character; at.Character > client.Width(text) {
			return at, invalid("character %d is past the end of line %d: %q", at.Character, at.Line, oneLine(text)).
				Then("Both count from 0. symbol can take the place of character.")
		}
		return at, nil
	}
	columns := occurrences(text, p.Symbol)
	if len(columns) == 0 {
		return at, invalid("%q is not on line %d, counting from 0: %q", p.Symbol, at.Line, oneLine(text)).Then("%s", v.whereIs(p.Symbol, at.Line))
	}
	at.Character = columns[0]
	// With both, character chooses among the occurrences.
	for _, column := range columns {
		if p.Character != nil && column <= *p.Character {
			at.Character = column
		}
	}
	return at, nil
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// occurrences returns the columns at which a name stands as a whole word. For a.b they are those of b.
func occurrences(line, name string) (columns []int) {
	last := 0
	if dot := strings.LastIndexAny(name, ".:"); dot+1 < len(name) {
		last = dot + 1
	}
	for from, column := 0, 0; ; {
		i := strings.Index(line[from:], name)
		if i < 0 {
			return columns
		}
		before, _ := utf8.DecodeLastRuneInString(line[:from+i])
		after, _ := utf8.DecodeRuneInString(line[from+i+len(name):])
		column += client.Width(line[from : from+i])
		if !isWordRune(before) && !isWordRune(after) {
			columns = append(columns, column+client.Width(name[:last]))
		}
		from, column = from+i+len(name), column+client.Width(name)
	}
}

// linesWith lists the first lines that have a name, beginning a little above a line.
func (v *visit) linesWith(name string, near int) (lines []int) {
	for i := 0; i < v.doc.Lines() && len(lines) < candidatesShown; i++ {
		if n := (max(near-2, 0) + i) % v.doc.Lines(); occurrences(v.doc.Line(n), name) != nil {
			lines = append(lines, n)
		}
	}
	return lines
}

func (v *visit) whereIs(name string, near int) string {
	lines := v.linesWith(name, near)
	if lines == nil {
		return "It is nowhere in this file; lsp_workspace_symbols finds it by name."
	}
	return v.choices(lines)
}

func (v *visit) choices(lines []int) string {
	doc, text := v.doc.Anchored(), "Give one of these anchors:"
	for _, n := range lines[:min(len(lines), candidatesShown)] {
		text += "\n" + row(doc, n+1)
	}
	return text
}

// declaration finds where the file declares a name, or else the only line that has it.
func (v *visit) declaration(name string) (client.Position, error) {
	symbols, err := v.symbols()
	if err != nil && contract.CodeOf(err) != tools.ErrUnsupported {
		return client.Position{}, err
	}
	var lines []int
	var at client.Position
	for _, s := range symbols {
		// Some servers put a method's type before its name.
		if s.SelectionRange != nil && (s.Name == name || strings.HasSuffix(s.Name, "."+name)) {
			at, lines = s.Start(), append(lines, s.Start().Line)
		}
	}
	if lines == nil {
		if lines = v.linesWith(name, 0); lines == nil {
			return at, invalid("%q is not in this file", name).Then("lsp_workspace_symbols finds it by name.")
		}
		at = client.Position{Line: lines[0], Character: occurrences(v.doc.Line(lines[0]), name)[0]}
	}
	if len(lines) > 1 {
		return at, invalid("%q is on several lines", name).Then("%s", v.choices(lines))
	}
	return at, nil
}

// rangeOf takes whole lines where no characters are given, and the whole file where no line is.
func (v *visit) rangeOf(s span) (r client.Range, err error) {
	r.End.Line = v.doc.Lines() - 1
	if s.Anchor != "" || s.StartLine != nil {
		if r.Start.Line, err = v.line(s.Anchor, s.StartLine); err != nil {
			return r, err
		}
		r.End.Line = r.Start.Line
	}
	pastEnd := s.EndLine != nil && *s.EndLine >= v.doc.Lines()
	if s.EndLine != nil {
		r.End.Line = min(*s.EndLine, v.doc.Lines()-1)
	}
	r.End.Character = client.Width(v.doc.Line(r.End.Line))
	if s.StartChar != nil {
		r.Start.Character = min(*s.StartChar, client.Width(v.doc.Line(r.Start.Line)))
	}
	if s.EndChar != nil && !pastEnd {
		r.End.Character = min(*s.EndChar, r.End.Character)
	}
	if r.End.Compare(r.Start) < 0 {
		return r, invalid("the range ends before it starts").Then("Lines and characters count from 0.")
	}
	return r, nil
}
