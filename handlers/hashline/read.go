package hashline

import (
	"context"
	"fmt"

	"rolebox/generated/tools"
	"rolebox/handlers/workspace"
	"rolebox/spec/contract"
)

const (
	// windowBytes applies when the caller names a number of lines.
	windowBytes = 48000
	// binaryBytes is enough to recognise a file that is not text.
	binaryBytes = 200
	minRowBytes = len("1#ab|\n")
)

// Handler serves hashline_read and hashline_edit. The zero value is ready.
type Handler struct{ indexes indexCache }

var _ tools.HashlineHandler = (*Handler)(nil)

// Read returns one page of a file, with anchors.
func (h *Handler) Read(_ context.Context, c contract.Caller, in tools.HashlineReadInput) (contract.Result, error) {
	path, err := workspace.Resolve(c, in.FilePath, workspace.Read)
	if err != nil {
		return contract.Result{}, err
	}
	p := page{offset: 1, limit: workspace.MaxFileBytes, budget: contract.PageBytes, mostRows: contract.PageBytes, windowed: in.Offset != nil || in.Limit != nil}
	if in.Offset != nil {
		p.offset = *in.Offset
	}
	if in.Limit != nil {
		bytes, lines := c.LongPage()
		p.limit, p.budget, p.mostRows = min(*in.Limit, p.limit), min(windowBytes, bytes), lines
	}
	doc, err := h.indexes.load(path, p.offset, min(p.limit, p.budget/minRowBytes))
	if err != nil {
		return contract.Result{}, err
	}
	return contract.Result{Text: p.render(doc), Title: workspace.Display(c, path)}, nil
}

type page struct {
	offset, limit, budget, mostRows int
	windowed                        bool
}

func (p page) render(doc *Document) string {
	if doc.binary {
		p.budget = binaryBytes
	}
	first := min(p.offset, doc.count)
	wanted := min(first+p.limit-1, doc.count)
	last := first - 1
	rows := make([]byte, 0, min(len(doc.raw)*2, 16<<10))
	for l := range doc.lines(first, min(wanted, first+min(p.mostRows, p.budget/minRowBytes)-1)) {
		longer := doc.appendRow(append(rows, '\n'), l)
		// A page of text always advances, however long its first line.
		if len(longer) > p.budget && (l.number > first || doc.binary) {
			break
		}
		rows, last = longer, l.number
	}

	out := fmt.Appendf(make([]byte, 0, len(rows)+400), "version: %s\nhashWidth: %d\ntotalLines: %d", doc.version, doc.width, doc.count)
	if len(rows) > 0 && (p.windowed || last < wanted) {
		out = fmt.Appendf(out, "\nstartLine: %d\nendLine: %d", first, last)
	}
	out = append(out, rows...)
	switch {
	case doc.binary:
		return string(out) + "\n[This file is binary or UTF-16: at most its start is shown, and hashline_edit refuses it.]"
	case doc.malformed:
		out = append(out, "\n[This file is not UTF-8. Its unreadable bytes show as U+FFFD, and edits keep them.]"...)
	}
	switch {
	case doc.count == 0:
	case p.offset > doc.count:
		out = fmt.Appendf(out, "\n[offset %d is past the end; this is the last line.]", p.offset)
	case last < wanted:
		out = fmt.Appendf(out, "\n[%d more lines. Continue with offset %d.]", doc.count-last, last+1)
	}
	return string(out)
}
