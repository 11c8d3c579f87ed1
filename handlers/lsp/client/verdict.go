package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// tsserverRequest is the command with which typescript-language-server passes a request on.
const tsserverRequest = "typescript.tsserverRequest"

type publication struct {
	version     *int
	diagnostics []Diagnostic
	// outdated says that the server has been sent the file since.
	outdated bool
}

// Verdict returns the problems of a document as it and the files around it are now.
func (c *Client) Verdict(ctx context.Context, d *Document) ([]Diagnostic, error) {
	if err := c.await(ctx, c.isSettled); err != nil {
		return nil, err
	}
	if c.QuietMs > 0 {
		return c.gather(ctx, d)
	}
	if c.Offers("diagnosticProvider", nil) {
		return c.pull(ctx, d)
	}
	if c.HasCommand(tsserverRequest) {
		return c.askTsserver(ctx, d)
	}
	// Only a new version makes sure of a new verdict after another file has changed.
	if d.version < c.lastChange {
		c.send(d)
	}
	c.awaitsPublication.Store(true)
	defer c.awaitsPublication.Store(false)
	var latest publication
	err := c.await(ctx, func() bool {
		latest = c.published[pathKey(d.Path)]
		return !latest.outdated && (latest.version == nil || *latest.version == d.version) && c.isSettled()
	})
	return slices.Clone(latest.diagnostics), err
}

// OwesVerdict reports whether a call waits only for the server to publish diagnostics.
func (c *Client) OwesVerdict() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.awaitsPublication.Load() && c.isSettled()
}

func (c *Client) pull(ctx context.Context, d *Document) ([]Diagnostic, error) {
	var report struct{ Items []Diagnostic }
	err := c.Ask(ctx, "textDocument/diagnostic", Object{"textDocument": d.ID()}, &report)
	return report.Items, err
}

// gather takes what a server has published once it has fallen quiet, with what it gives when asked.
func (c *Client) gather(ctx context.Context, d *Document) (all []Diagnostic, err error) {
	if max(d.version, c.lastChange) > c.lastQuiet {
		// One wait serves every open file.
		for _, open := range c.Documents() {
			if open.version < c.lastChange {
				c.send(open)
			}
			if open.version > c.lastQuiet {
				c.notify("textDocument/didSave", Object{"textDocument": open.ID()})
			}
		}
		if err := c.awaitQuiet(ctx); err != nil {
			return nil, err
		}
		c.lastQuiet = c.clock
	}
	if c.Offers("diagnosticProvider", nil) {
		all, err = c.pull(ctx, d)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return append(all, c.published[pathKey(d.Path)].diagnostics...), err
}

func (c *Client) awaitQuiet(ctx context.Context) error {
	for {
		began := time.Now()
		waiting, done := context.WithTimeout(ctx, time.Duration(c.QuietMs)*time.Millisecond)
		err := c.await(waiting, func() bool { return c.stirred.After(began) || !c.isSettled() })
		done()
		if errors.Is(err, context.DeadlineExceeded) {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		if err := c.await(ctx, c.isSettled); err != nil {
			return err
		}
	}
}

// HasCommand reports whether the server can run a command. Others are meant for an editor.
func (c *Client) HasCommand(name string) bool {
	var offer struct{ Commands []string }
	return c.Offers("executeCommandProvider", &offer) && slices.Contains(offer.Commands, name)
}

// askTsserver is needed because that server publishes in parts, with no version and no end.
func (c *Client) askTsserver(ctx context.Context, d *Document) (all []Diagnostic, err error) {
	type place struct{ Line, Offset int }
	severities := map[string]int{"error": 1, "warning": 2, "message": 3, "suggestion": 4}
	for _, check := range []string{"syntactic", "semantic", "suggestion"} {
		var response struct {
			Success bool
			Body    []struct {
				Start, End     place
				Text, Category string
				Code           json.RawMessage
			}
		}
		arguments := []any{check + "DiagnosticsSync", Object{"file": d.ID()["uri"]}}
		if err := c.Call(ctx, "workspace/executeCommand", Object{"command": tsserverRequest, "arguments": arguments}, &response); err != nil {
			return nil, err
		}
		if !response.Success {
			return nil, fmt.Errorf("tsserver did not check %s", d.Path)
		}
		for _, found := range response.Body {
			all = append(all, Diagnostic{
				Range:    Range{Position{found.Start.Line - 1, found.Start.Offset - 1}, Position{found.End.Line - 1, found.End.Offset - 1}},
				Severity: severities[found.Category], Code: found.Code, Source: "typescript", Message: found.Text,
			})
		}
	}
	return all, nil
}
