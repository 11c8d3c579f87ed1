package client

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rolebox/handlers/fileurl"
	"rolebox/handlers/hashline"
	"rolebox/handlers/lsp/watch"
	"rolebox/handlers/workspace"
)

const (
	// maxOpen bounds the documents that a server holds for us.
	maxOpen = 64
	// maxOpened is the most changes after which each changed file is opened.
	maxOpened = maxOpen / 2
)

// Document is a file that is open in the server.
type Document struct {
	*Text
	Path string
	// Symbols keeps the outline of this version, once it is known.
	Symbols []Symbol
	// Anchored returns this version as the hash-anchored tools see it.
	Anchored func() *hashline.Document
	version  int
	// used is a time on the client's clock.
	used int
}

// ID is the document's name in a request.
func (d *Document) ID() Object { return Object{"uri": fileurl.From(d.Path)} }

// pathKey evens out the case of a drive letter, which servers change.
func pathKey(path string) string {
	volume := filepath.VolumeName(path)
	return strings.ToUpper(volume) + path[len(volume):]
}

func (l Launch) languageOf(name string) string {
	return l.Extensions[strings.ToLower(filepath.Ext(name))]
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name) // A bad pattern matches nothing.
		return matches
	})
}

func (l Launch) follows(name string) bool {
	return l.languageOf(name) != "" || matchesAny(l.Watch, name) || matchesAny(l.RestartOn, name)
}

// Sync tells the server what has changed on disk, and returns those paths. It opens the changed files
// that isOwn accepts: a server acts on an open file at once, and on a report of a change at its leisure.
func (c *Client) Sync(isOwn func(path string) bool) (changed []string) {
	changes := c.tree.Changes()
	for path, d := range c.documents {
		if c.tree.Follows(path) {
			continue
		}
		if file, err := workspace.ReadFile(path); err != nil {
			changes = append(changes, watch.Change{Path: path, Kind: watch.Deleted})
		} else if string(file.Data) != d.raw {
			changes = append(changes, watch.Change{Path: path, Kind: watch.Changed})
		}
	}
	if len(changes) == 0 {
		return nil
	}
	c.clock++
	c.lastChange = c.clock
	clear(c.unopened)
	events := make([]Object, len(changes))
	for i, change := range changes {
		changed, events[i] = append(changed, change.Path), Object{"uri": fileurl.From(change.Path), "type": change.Kind}
	}
	if c.isOutdatedBy(changes) {
		c.Kill()
		return changed
	}
	c.notify("workspace/didChangeWatchedFiles", Object{"changes": events})
	for _, change := range changes {
		if c.documents[change.Path] == nil && (len(changes) > maxOpened || c.languageOf(change.Path) == "") {
			continue
		}
		if !isOwn(change.Path) {
			c.closeDocument(change.Path)
		} else if _, err := c.Open(change.Path); err != nil {
			c.closeDocument(change.Path)
		}
	}
	return changed
}

// isOutdatedBy reports whether only a new server would give true answers: its directory was
// replaced, its project has changed, or there are more new files than can be opened.
func (c *Client) isOutdatedBy(changes []watch.Change) bool {
	root, err := os.Stat(c.Root)
	return err != nil || !os.SameFile(root, c.rootDir) || slices.ContainsFunc(changes, func(change watch.Change) bool {
		return matchesAny(c.RestartOn, filepath.Base(change.Path)) || len(changes) > maxOpened && change.Kind == watch.Created
	})
}

// Open gives the server a file as it is on disk now.
func (c *Client) Open(path string) (*Document, error) {
	file, err := workspace.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c.clock++
	d := c.documents[path]
	if d == nil {
		if open := c.Documents(); len(open) >= maxOpen {
			c.closeDocument(slices.MinFunc(open, func(a, b *Document) int { return a.used - b.used }).Path)
		}
		d = &Document{Path: path}
		c.documents[path] = d
	}
	if d.used = c.clock; d.Text == nil || d.raw != string(file.Data) {
		if d.Text != nil {
			c.lastChange = c.clock
		}
		d.Text, d.Symbols = NewText(string(file.Data)), nil
		d.Anchored = sync.OnceValue(func() *hashline.Document { return hashline.Parse(file.Data) })
		c.send(d)
	}
	return d, nil
}

// send gives the server a new version. The clock numbers it, so that a file which is opened again repeats none.
func (c *Client) send(d *Document) {
	isNew := d.version == 0
	c.clock++
	d.version = c.clock
	c.mu.Lock()
	c.published[pathKey(d.Path)] = publication{diagnostics: c.published[pathKey(d.Path)].diagnostics, outdated: true}
	c.mu.Unlock()
	document := d.ID()
	document["version"] = d.version
	if isNew {
		document["languageId"], document["text"] = c.languageOf(d.Path), d.served()
		c.notify("textDocument/didOpen", Object{"textDocument": document})
		if d.served() != d.raw {
			// pyright keeps what other files knew of the one on disk until it hears of a change.
			c.send(d)
		}
		return
	}
	c.notify("textDocument/didChange", Object{"textDocument": document, "contentChanges": []Object{{"text": d.served()}}})
}

func (c *Client) closeDocument(path string) {
	if d := c.documents[path]; d != nil {
		delete(c.documents, path)
		c.notify("textDocument/didClose", Object{"textDocument": d.ID()})
	}
}

// Documents lists the open files in order.
func (c *Client) Documents() []*Document {
	return slices.SortedFunc(maps.Values(c.documents), func(a, b *Document) int { return strings.Compare(a.Path, b.Path) })
}

// Document returns an open file, or nil if the server reads that file from the disk.
func (c *Client) Document(path string) *Document { return c.documents[path] }

// Sources lists the files in the server's languages.
func (c *Client) Sources() []string {
	return slices.DeleteFunc(c.tree.Files(), func(path string) bool { return c.languageOf(path) == "" })
}
