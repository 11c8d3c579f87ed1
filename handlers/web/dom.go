package web

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func element(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}

func rename(n *html.Node, tag atom.Atom) { n.DataAtom, n.Data = tag, tag.String() }

// first returns the first element of a kind below n, or nil.
func first(n *html.Node, tag atom.Atom) *html.Node {
	for below := n.FirstChild; below != nil; below = below.NextSibling {
		if below.DataAtom == tag && below.Namespace == "" {
			return below
		}
		if found := first(below, tag); found != nil {
			return found
		}
	}
	return nil
}

// attribute takes a nil node too.
func attribute(n *html.Node, name string) string {
	if n != nil {
		for _, a := range n.Attr {
			if a.Key == name {
				return a.Val
			}
		}
	}
	return ""
}

func setAttribute(n *html.Node, name, value string) {
	n.Attr = append(slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }), html.Attribute{Key: name, Val: value})
}

func hasClass(n *html.Node, names ...string) bool {
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		if slices.Contains(names, class) {
			return true
		}
	}
	return false
}

// textOf returns the text below n, which may be nil, with its white space as it is.
func textOf(n *html.Node) string {
	if n == nil {
		return ""
	}
	var text strings.Builder
	for below := range n.Descendants() {
		switch {
		case below.Parent.DataAtom == atom.Script, below.Parent.DataAtom == atom.Style:
		case below.Type == html.TextNode:
			text.WriteString(below.Data)
		case below.DataAtom == atom.Br, below.DataAtom == atom.Div && text.Len() > 0 && !strings.HasSuffix(text.String(), "\n"):
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func clone(n *html.Node) *html.Node {
	copied := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Namespace: n.Namespace, Attr: slices.Clone(n.Attr)}
	for part := range n.ChildNodes() {
		copied.AppendChild(clone(part))
	}
	return copied
}

// extent is how much a part of a page holds. Its text is in bytes, without the source's indentation, and its tables are those with headings.
type extent struct{ text, elements, codeBlocks, tables int }

func measure(n *html.Node) (e extent) {
	e.add(n)
	return e
}

func (e *extent) add(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type == html.TextNode {
			e.text += len(strings.TrimSpace(n.Data))
			continue
		}
		if e.elements++; n.DataAtom == atom.Pre {
			e.codeBlocks++
		} else if n.DataAtom == atom.Table && first(n, atom.Th) != nil {
			e.tables++
		}
		e.add(n)
	}
}
