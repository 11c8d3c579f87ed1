package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"codeberg.org/readeck/go-readability/v2/render"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"rolebox/generated/tools"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

func parseHTML(text string) (*html.Node, error) {
	// No script is run, so what is meant for readers without them counts.
	page, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, contract.Errorf(tools.ErrFailed, "the page's HTML cannot be read: %v", err).Then(`web_fetch with format "raw" gives it as it is.`)
	}
	return page, nil
}

// Markdown converts all of some markup, whose links start from base.
func Markdown(source, base string) (string, error) {
	page, err := parseHTML(source)
	if err != nil {
		return "", err
	}
	from, err := url.Parse(base)
	if err != nil {
		from = &url.URL{}
	}
	if tidy(page); measure(page).elements > maxElements {
		return plainText(page), nil
	}
	resolveLinks(page, from)
	return markdown(page)
}

func (c conversion) fromHTML(doc *document, r *response) error {
	source := decode(r)
	markup := c.format == "html" || c.format == "raw"
	if markup && c.selector == nil && !c.article {
		doc.text = source
		return nil
	}
	parse := skim
	if c.selector != nil {
		parse = parseHTML
	}
	page, err := parse(source)
	if err != nil {
		return err
	}
	title, facts := prose.OneLine(textOf(first(page, atom.Title))), ""
	if c.metadata {
		facts = metadata(page, r.url, title)
	}
	base := baseURL(page, r.url)
	var content *html.Node
	if c.selector != nil {
		if content, err = selected(page, c.selector, r.url); err != nil {
			return err
		}
		if title = ""; !markup {
			tidy(content)
			resolveLinks(content, base)
		}
	} else {
		tidy(page)
		if content = mainContent(page); c.article {
			content = articleOf(doc, content)
		}
		resolveLinks(content, base)
	}
	switch {
	case markup:
		var out strings.Builder
		for part := range content.ChildNodes() {
			_ = html.Render(&out, part) // A builder takes everything.
		}
		doc.text = out.String()
		return nil
	case c.format == "text":
		doc.text = strings.TrimSpace(plainText(content))
	case measure(content).elements > maxElements:
		doc.text, doc.source = strings.TrimSpace(plainText(content)), r.url.Redacted()
		doc.notes = append(doc.notes, fmt.Sprintf("plain text, as the page has more than %d elements; a selector gives a part as Markdown", maxElements))
	default:
		heading := first(content, atom.H1)
		if doc.text, err = markdown(content); heading == nil && title != "" {
			doc.text = "# " + title + "\n\n" + doc.text
		}
		doc.source = r.url.Redacted()
	}
	if doc.text = facts + doc.text; c.selector == nil && measure(content).text < 100 && strings.Contains(source, "<script") {
		doc.notes = append(doc.notes, "the page has little text and may need a browser to run its scripts")
	}
	return err
}

// selected gathers the outermost matches.
func selected(page *html.Node, selector cascadia.Selector, from *url.URL) (*html.Node, error) {
	matches := selector.MatchAll(page)
	if len(matches) == 0 {
		return nil, contract.Errorf(tools.ErrNotFound, "selector matches nothing in %s", from.Redacted()).Then(`Leave it out, or look at the markup with web_fetch and format "html".`)
	}
	all, taken := element(atom.Div), map[*html.Node]bool{}
	for _, match := range matches {
		taken[match] = true
		if !slices.ContainsFunc(slices.Collect(match.Ancestors()), func(n *html.Node) bool { return taken[n] }) {
			match.Parent.RemoveChild(match)
			all.AppendChild(match)
			all.AppendChild(&html.Node{Type: html.TextNode, Data: "\n"})
		}
	}
	return all, nil
}

func plainText(n *html.Node) string { return render.InnerText(n) }

// metadata lists what a page says about itself.
func metadata(page *html.Node, from *url.URL, title string) string {
	said := map[string]string{"title": title}
	for n := range page.Descendants() {
		switch n.DataAtom {
		case atom.Meta:
			said[strings.ToLower(cmp.Or(attribute(n, "property"), attribute(n, "name")))] = attribute(n, "content")
		case atom.Link:
			said[strings.ToLower(attribute(n, "rel"))] = absolute(from, attribute(n, "href"))
		}
	}
	var lines strings.Builder
	for _, fact := range [][2]string{
		{"title", cmp.Or(said["og:title"], said["title"])},
		{"description", cmp.Or(said["description"], said["og:description"])},
		{"author", cmp.Or(said["author"], said["article:author"])},
		{"published", cmp.Or(said["article:published_time"], said["date"])},
		{"favicon", cmp.Or(said["icon"], said["shortcut icon"])},
		{"image", absolute(from, said["og:image"])},
		{"canonical", said["canonical"]},
		{"siteName", said["og:site_name"]},
		{"type", said["og:type"]},
	} {
		if fact[1] != "" {
			fmt.Fprintf(&lines, "%s: %s\n", fact[0], prose.OneLine(fact[1]))
		}
	}
	return lines.String() + "\n"
}
