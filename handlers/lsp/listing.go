package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rolebox/generated/tools"
	"rolebox/handlers/fileurl"
	"rolebox/handlers/hashline"
	"rolebox/handlers/lsp/client"
	"rolebox/handlers/prose"
	"rolebox/handlers/workspace"
	"rolebox/spec/contract"
)

// The sizes, in characters, past which a line of source and any other line of a result are cut.
const (
	sourceRunes = 300
	lineRunes   = 2000
)

// listing is a result: some text, then places grouped by file, each with its line of source.
type listing struct {
	caller contract.Caller
	// sources holds, by URI, the marked files that may need no second reading.
	sources     map[string]client.Source
	text, notes []string
	marks       []mark
	// ranked keeps the files in the order in which they came.
	ranked bool
}

// mark is a place, with what there is to say about it.
type mark struct {
	uri    string
	at     client.Position
	remark string
}

func (l *listing) say(format string, args ...any) {
	l.text = append(l.text, strings.Split(fmt.Sprintf(format, args...), "\n")...)
}

func (l *listing) addNote(note string) {
	if note != "" && !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

func (l *listing) add(uri string, at client.Position, remark string) {
	l.marks = append(l.marks, mark{uri, at, remark})
}

// keepSources notes how to read the marked files, while the server is still this call's.
func (v *visit) keepSources() {
	v.out.sources = map[string]client.Source{}
	for i, m := range v.out.marks {
		if i > 0 && m.uri == v.out.marks[i-1].uri {
			continue
		}
		if path, isFile := fileurl.Path(m.uri); isFile {
			v.out.sources[m.uri] = v.Source(path)
		}
	}
}

// count heads the list with the number of its places.
func (l *listing) count(noun string) { l.say("%s.", counted(len(l.marks), noun)) }

// mark adds a place in the call's file.
func (v *visit) mark(at client.Position, format string, args ...any) {
	v.out.add(fileurl.From(v.doc.Path), at, fmt.Sprintf(format, args...))
}

func counted(n int, noun string) string {
	if n == 0 {
		return "No " + noun + "s"
	}
	return prose.Plural(n, noun)
}

func oneLine(text string) string { return prose.Clip(prose.OneLine(text), sourceRunes) }

// source returns a file's heading, and its content if the caller may read that.
func (l *listing) source(uri string) (string, *hashline.Document) {
	path, isFile := fileurl.Path(uri)
	if !isFile {
		return uri, nil
	}
	source := l.sources[uri]
	if !source.IsOpen {
		resolved, err := workspace.Resolve(l.caller, path, workspace.Read)
		if err != nil {
			return path + " (outside the workspace)", nil
		}
		if source.Read == nil || resolved != path {
			path, source = resolved, client.OnDisk(resolved)
		}
	}
	doc := source.Read()
	if doc == nil {
		return workspace.Display(l.caller, path) + " (cannot be read)", nil
	}
	return workspace.Display(l.caller, path) + " (version: " + doc.Version() + ")", doc
}

func row(doc *hashline.Document, n int) string {
	anchor, text := doc.Row(n)
	return anchor + "|" + prose.Clip(text, sourceRunes)
}

// pager keeps the lines of one page. A page that starts within a file repeats its heading.
type pager struct {
	wanted, current, size int
	heading               string
	kept                  []string
}

func (p *pager) write(line string) {
	line = prose.Clip(line, lineRunes)
	if p.size+len(line) > contract.PageBytes {
		if p.current, p.size = p.current+1, 0; p.heading != "" {
			p.write(p.heading)
		}
	}
	if p.size += len(line) + 1; p.current == p.wanted {
		p.kept = append(p.kept, line)
	}
}

// page reads no file that comes after the page.
func (l *listing) page(number int) (contract.Result, error) {
	p := &pager{wanted: number, current: 1}
	for _, line := range slices.Concat(l.text, l.notes) {
		p.write(line)
	}
	order := map[string]int{}
	for i, m := range slices.Backward(l.marks) {
		if l.ranked {
			order[m.uri] = i
		}
	}
	slices.SortStableFunc(l.marks, func(a, b mark) int {
		return cmp.Or(order[a.uri]-order[b.uri], strings.Compare(a.uri, b.uri), a.at.Compare(b.at))
	})
	var doc *hashline.Document
	for i, m := range l.marks {
		if p.current > number {
			break
		}
		newFile := i == 0 || m.uri != l.marks[i-1].uri
		if newFile {
			var heading string
			heading, doc = l.source(m.uri)
			p.heading = ""
			p.write(heading)
			p.heading = heading
		}
		if n := m.at.Line + 1; newFile || m.at.Line != l.marks[i-1].at.Line {
			if doc == nil || n < 1 || n > doc.Len() {
				p.write(fmt.Sprintf("%d|", n))
			} else {
				p.write(row(doc, n))
			}
		}
		if m.remark != "" {
			p.write("  ^ " + m.remark)
		}
	}
	if p.current < number {
		return contract.Result{}, contract.Errorf(tools.ErrInvalidArgument, "the result has only %s", counted(p.current, "page")).Then("Ask for an earlier page.")
	}
	if p.current > number {
		p.kept = append(p.kept, fmt.Sprintf("[More follows; repeat the call with page=%d]", number+1))
	}
	return contract.Text(strings.Join(p.kept, "\n")), nil
}
