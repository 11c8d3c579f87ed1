// Package client talks to one running language server, and keeps it in step with the disk.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"rolebox/generated/tools"
	"rolebox/handlers/child"
	"rolebox/handlers/fileurl"
	"rolebox/handlers/lsp/watch"
	"rolebox/handlers/wait"
	"rolebox/spec/contract"
	"rolebox/spec/files"
)

// The protocol's codes for a request that should be sent again.
const (
	contentModified = -32801
	serverCancelled = -32802
)

// Launch says which server to run, and where.
type Launch struct {
	files.LanguageServer
	// Name is the server's in the table, and Program the path of its command.
	Name, Program string
	// Root is the project's directory. Changes are followed in all of Watched, which holds it.
	Root, Watched string
}

// Client is a running server. It serves one call at a time; only Kill and what reports its state are safe beside that.
type Client struct {
	Launch
	Started time.Time
	Pid     int

	process   *child.Process
	complaint child.Tail
	conn      *jsonrpc2.Conn
	codec     codec
	tree      *watch.Tree
	rootDir   fs.FileInfo
	documents map[string]*Document
	// unopened has the files that answers have pointed to since the last change.
	unopened map[string]Source
	// clock orders the uses and the changes of documents.
	clock, lastChange, lastQuiet int
	lastID                       uint64
	writing                      atomic.Int32
	awaitsPublication            atomic.Bool

	// mu guards what the server's own messages change, and each of them closes news.
	mu   sync.Mutex
	news chan struct{}
	// heard is the time of its last message, and stirred that of its last progress or diagnostics.
	heard, stirred time.Time
	offers         map[string]json.RawMessage
	working        map[string]string
	published      map[string]publication
	ready          bool
	onEdit         func(WorkspaceEdit) error
}

// Start runs a server. Initialize must follow.
func Start(launch Launch) (*Client, error) {
	c := &Client{
		Launch: launch, Started: time.Now(), documents: map[string]*Document{}, unopened: map[string]Source{},
		news: make(chan struct{}), ready: launch.ReadyLog == "",
		offers: map[string]json.RawMessage{}, working: map[string]string{}, published: map[string]publication{},
	}
	var err error
	if c.rootDir, err = os.Stat(c.Root); err != nil {
		return nil, err
	}
	if c.tree, err = watch.Open(c.Watched, c.follows); errors.Is(err, watch.ErrTooLarge) && c.Root != c.Watched {
		c.tree, err = watch.Open(c.Root, c.follows)
	}
	if err != nil {
		return nil, contract.Errorf(tools.ErrTooLarge, "%s has more than %d directories", c.Root, watch.MaxDirectories).Then("Work in the directory of one project.")
	}
	cmd := exec.Command(c.Program, c.Command[1:]...)
	cmd.Dir, cmd.Stderr = c.Root, &c.complaint
	process, pipe, err := child.StartPiped(cmd)
	if err != nil {
		c.tree.Close()
		return nil, contract.Errorf(tools.ErrServerFailed, "the %s server cannot start: %v", c.Name, err).Then("Ask the user to check its installation.")
	}
	c.process, c.Pid = process, process.Pid
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(pipe, &c.codec), listener{c}, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	return c, nil
}

// Initialize shakes hands.
func (c *Client) Initialize(ctx context.Context) error {
	var result struct{ Capabilities map[string]json.RawMessage }
	if err := c.Call(ctx, "initialize", Object{
		"processId": os.Getpid(), "clientInfo": Object{"name": "rolebox", "version": contract.Version},
		"rootUri": fileurl.From(c.Root), "workspaceFolders": []Object{{"uri": fileurl.From(c.Root), "name": filepath.Base(c.Root)}},
		"capabilities": capabilities(), "initializationOptions": c.Options,
	}, &result); err != nil {
		return err
	}
	c.update(func() {
		for name, offer := range result.Capabilities {
			if text := string(offer); text != "false" && text != "null" {
				c.offers[name] = offer
			}
		}
	})
	c.notify("initialized", Object{})
	if c.Settings != nil {
		c.notify("workspace/didChangeConfiguration", Object{"settings": c.Settings})
	}
	return nil
}

// Offers reports whether the server has a capability, and decodes its details unless they are nil.
func (c *Client) Offers(capability string, details any) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	offer, found := c.offers[capability]
	if found && details != nil {
		_ = json.Unmarshal(offer, details) // A plain true has none.
	}
	return found
}

// Alive reports whether the server can still be asked.
func (c *Client) Alive() bool {
	select {
	case <-c.conn.DisconnectNotify():
		return false
	case <-c.process.Done():
		return false
	default:
		return true
	}
}

// Kill ends the server and whatever it started, at once.
func (c *Client) Kill() {
	_ = c.conn.Close() // It may be closed already.
	c.process.Stop(0)
}

// Close asks the server to end, and sees to it that it does.
func (c *Client) Close() {
	defer c.tree.Close()
	defer time.AfterFunc(child.Grace, c.Kill).Stop()
	if c.conn.Call(context.Background(), "shutdown", nil, nil) == nil {
		c.notify("exit", nil)
	}
	_ = c.conn.Close() // It may be closed already.
	c.process.Stop(child.Grace)
}

// notify reports no failure, as the request that follows will.
func (c *Client) notify(method string, params any) {
	c.writing.Add(1)
	defer c.writing.Add(-1)
	_ = c.conn.Notify(context.Background(), method, params)
}

// IsWriting reports whether a message is waiting for the server to read it.
func (c *Client) IsWriting() bool { return c.writing.Load() > 0 }

// Call sends a request and decodes its result.
func (c *Client) Call(ctx context.Context, method string, params, result any) error {
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		c.lastID++
		err := c.conn.Call(ctx, method, params, nil, jsonrpc2.PickID(jsonrpc2.ID{Num: c.lastID}))
		refusal, refused := errors.AsType[*jsonrpc2.Error](err)
		switch {
		case err == nil:
			if err := c.codec.decode(c.lastID, result); err != nil {
				return fmt.Errorf("the %s server's answer to %s: %w", c.Name, method, err)
			}
			return nil
		case ctx.Err() != nil:
			go c.notify("$/cancelRequest", Object{"id": c.lastID})
			return ctx.Err()
		case !refused:
			return c.ended()
		case refusal.Code == jsonrpc2.CodeMethodNotFound:
			return c.Lacks(method)
		case !asksForRetry(refusal):
			return contract.Errorf(tools.ErrServerFailed, "the %s server says: %s", c.Name, refusal.Message)
		}
		if err := wait.For(ctx, pause); err != nil {
			return err
		}
	}
}

func asksForRetry(refusal *jsonrpc2.Error) bool {
	data := struct{ RetriggerRequest bool }{true}
	if refusal.Data != nil {
		_ = json.Unmarshal(*refusal.Data, &data) // Other data leaves the default.
	}
	return refusal.Code == contentModified || refusal.Code == serverCancelled && data.RetriggerRequest
}

// Lacks is the error for a request that this server does not have.
func (c *Client) Lacks(method string) error {
	return contract.Errorf(tools.ErrUnsupported, "the %s server (%s) does not support %s", c.Name, c.Command[0], method).
		Then("lsp_servers lists what it supports.")
}

func (c *Client) ended() error {
	c.Kill()
	message := fmt.Sprintf("the %s server ended before it answered (%v)", c.Name, c.process.State())
	if last := c.complaint.String(); last != "" {
		message += ". Its last output:\n" + last
	}
	failure := contract.Errorf(tools.ErrServerFailed, "%s", message)
	// A version manager's stand-in for a missing program is on PATH, and ends at once.
	if _, heard := c.Activity(); heard.IsZero() && c.Install != "" {
		return failure.Then("If it is not fully installed, the user can do this: %s", c.Install)
	}
	return failure.Then("The next call starts it again.")
}
