package client

import (
	"sync"

	"rolebox/handlers/hashline"
	"rolebox/handlers/workspace"
)

// Source is a file that an answer points to.
type Source struct {
	// Read returns it as the hash-anchored tools see it, or nil if it cannot be read.
	Read func() *hashline.Document
	// IsOpen says that the server has it from us.
	IsOpen bool
}

// OnDisk returns a file that is read when it is first needed.
func OnDisk(path string) Source {
	return Source{Read: sync.OnceValue(func() *hashline.Document {
		file, err := workspace.ReadFile(path)
		if err != nil {
			return nil
		}
		return hashline.Parse(file.Data)
	})}
}

// Source returns a file as the server knows it. A few whose changes are followed are kept until something changes.
func (c *Client) Source(path string) Source {
	if d := c.documents[path]; d != nil {
		return Source{d.Anchored, true}
	}
	source, known := c.unopened[path]
	if !known {
		if source = OnDisk(path); len(c.unopened) < maxOpen && c.languageOf(path) != "" && c.tree.Follows(path) {
			c.unopened[path] = source
		}
	}
	return source
}
