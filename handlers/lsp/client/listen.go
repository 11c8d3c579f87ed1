package client

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"rolebox/handlers/fileurl"
)

// incoming has the parameters of all the server's messages that are read.
type incoming struct {
	Token         json.RawMessage
	Value         struct{ Kind, Title, Message string }
	Message, URI  string
	Quiescent     bool
	Version       *int
	Diagnostics   []Diagnostic
	Items         []struct{ Section string }
	Registrations []struct{ Method string }
	Edit          WorkspaceEdit
}

// listener takes the server's own messages, in their order.
type listener struct{ *Client }

// Handle implements jsonrpc2.Handler.
func (c listener) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var in incoming
	var malformed error
	if request.Params != nil {
		malformed = json.Unmarshal(*request.Params, &in)
	}
	c.update(func() { c.note(request.Method, in) })
	if request.Notif {
		return
	}
	// A server that is busy writing does not read, so the answer must not hold up this reader.
	go func() {
		if result, known := c.answer(request.Method, in, malformed); known {
			_ = conn.Reply(ctx, request.ID, result) // The server may be gone.
		} else {
			_ = conn.ReplyWithError(ctx, request.ID, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: request.Method})
		}
	}()
}

func (c *Client) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	close(c.news)
	c.news, c.heard = make(chan struct{}), time.Now()
}

func (c *Client) note(method string, in incoming) {
	switch method {
	case "experimental/serverStatus":
		// rust-analyzer loads in phases, between which it reports no progress.
		if c.working[method] = "loading the project"; in.Quiescent {
			delete(c.working, method)
		}
	case "$/progress":
		c.stirred = time.Now()
		switch in.Value.Kind {
		case "begin":
			c.working[string(in.Token)] = strings.TrimSpace(in.Value.Title + " " + in.Value.Message)
		case "end":
			delete(c.working, string(in.Token))
		}
	case "window/logMessage":
		c.ready = c.ready || strings.Contains(in.Message, c.ReadyLog)
	case "textDocument/publishDiagnostics":
		c.stirred = time.Now()
		if path, ok := fileurl.Path(in.URI); ok {
			c.published[pathKey(path)] = publication{version: in.Version, diagnostics: in.Diagnostics}
		}
	case "client/registerCapability":
		for _, registration := range in.Registrations {
			if registration.Method == "textDocument/diagnostic" {
				c.offers["diagnosticProvider"] = nil
			}
		}
	}
}

func (c *Client) answer(method string, in incoming, malformed error) (result any, known bool) {
	switch method {
	case "workspace/configuration":
		sections := make([]any, len(in.Items))
		for i, item := range in.Items {
			sections[i] = c.section(item.Section)
		}
		return sections, true
	case "workspace/applyEdit":
		c.mu.Lock()
		apply := c.onEdit
		c.mu.Unlock()
		err := errors.New("no tool call has asked for an edit")
		if malformed != nil {
			err = malformed
		} else if apply != nil {
			err = apply(in.Edit)
		}
		if err != nil {
			return Object{"applied": false, "failureReason": err.Error()}, true
		}
		return Object{"applied": true}, true
	case "client/registerCapability", "client/unregisterCapability", "window/workDoneProgress/create", "window/showMessageRequest":
		return nil, true
	}
	return nil, strings.HasSuffix(method, "/refresh")
}

// section finds a dotted name among the settings.
func (c *Client) section(name string) (found any) {
	found = c.Settings
	for key := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '.' }) {
		table, _ := found.(map[string]any)
		found = table[key]
	}
	return found
}

// Execute runs a command of the server's, and lets apply judge the edits that it asks for meanwhile.
func (c *Client) Execute(ctx context.Context, command any, apply func(WorkspaceEdit) error) error {
	c.update(func() { c.onEdit = apply })
	defer c.update(func() { c.onEdit = nil })
	return c.Call(ctx, "workspace/executeCommand", command, nil)
}

// await returns once holds does, which it asks with the lock held.
func (c *Client) await(ctx context.Context, holds func() bool) error {
	for {
		c.mu.Lock()
		done, news := holds(), c.news
		c.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-news:
		case <-c.conn.DisconnectNotify():
			return c.ended()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) isSettled() bool { return c.ready && (c.WaitsItself || len(c.working) == 0) }

// Ask is Call for a question, whose answer must not come from a half-read project.
func (c *Client) Ask(ctx context.Context, method string, params, result any) error {
	for retried := false; ; retried = true {
		if err := c.await(ctx, c.isSettled); err != nil {
			return err
		}
		var raw json.RawMessage
		err := c.Call(ctx, method, params, &raw)
		c.mu.Lock()
		// The question itself can be what starts the work.
		again := !c.isSettled() && !retried
		c.mu.Unlock()
		if err != nil {
			return err
		} else if !again {
			return unmarshal(raw, result)
		}
	}
}

// Activity returns what the server says that it is doing, if anything, and when it last spoke.
func (c *Client) Activity() (doing string, heard time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.ready {
		return "looking for the project's files", c.heard
	}
	return strings.Join(slices.Sorted(maps.Values(c.working)), "; "), c.heard
}
