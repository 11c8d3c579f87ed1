package mcp_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"rolebox/handlers/call"
	"rolebox/hosts/mcp"
	"rolebox/spec/contract"
)

// probes are tools that show the tests what the server handed to a handler.
type probes struct{}

func (probes) Invoke(ctx context.Context, caller contract.Caller, name string, _ []byte) (contract.Result, error) {
	switch name {
	case "probe_wait":
		caller.Progress("waiting")
		<-ctx.Done()
		return contract.Result{}, ctx.Err()
	case "probe_panic":
		panic("boom")
	case "probe_image":
		return contract.Result{Text: "a picture", Images: []contract.Image{{MIME: "image/png", Data: []byte("png")}}}, nil
	}
	return contract.Textf("%s in %s with %v", caller.Session, caller.Workspace, caller.Roots), nil
}

type client struct {
	t     *testing.T
	in    io.WriteCloser
	lines chan string
	done  chan error
}

func connect(t *testing.T, capabilities string) *client {
	t.Helper()
	var all []*contract.Tool
	for _, name := range []string{"who", "wait", "panic", "image", "write", "hidden"} {
		all = append(all, &contract.Tool{
			Name: "probe_" + name, Family: "probe", Schema: `{"type":"object","properties":{}}`,
			Effects: contract.Effects{ReadOnly: name != "write", Workspace: name == "write"},
		})
	}
	gate, err := call.Select(all, []string{"probe", "!probe_hidden"})
	if err != nil {
		t.Fatal(err)
	}
	server := &mcp.Server{Caller: contract.Caller{Workspace: "/start"}, Pipeline: &call.Pipeline{
		Tools: all, Handlers: probes{}, Gates: []call.Gate{gate},
		Complete: func(*contract.Caller) error { return nil }, Log: slog.New(slog.DiscardHandler),
	}}
	c, _ := greet(t, server, capabilities)
	return c
}

// greet connects to a server, and returns its answer to initialize.
func greet(t *testing.T, server *mcp.Server, capabilities string) (*client, string) {
	t.Helper()
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	c := &client{t: t, in: in, lines: make(chan string, 100), done: make(chan error, 1)}
	go func() {
		c.done <- server.Serve(context.Background(), serverIn, serverOut)
		close(c.done)
	}()
	go func() {
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			c.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() { in.Close(); <-c.done; serverOut.Close() })
	c.send(`"id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","clientInfo":{"name":"test","version":"1"},"capabilities":%s}`, capabilities)
	greeting := c.expect(`"serverInfo"`)
	c.send(`"method":"notifications/initialized"`)
	return c, greeting
}

func (c *client) send(members string, args ...any) {
	fmt.Fprintf(c.in, `{"jsonrpc":"2.0",`+members+"}\n", args...)
}

func (c *client) call(id int, tool, meta string) {
	c.send(`"id":%d,"method":"tools/call","params":{"name":%q,"_meta":{%s}}`, id, tool, meta)
}

// expect returns the next message, which must hold every part.
func (c *client) expect(parts ...string) string {
	c.t.Helper()
	select {
	case line := <-c.lines:
		for _, part := range parts {
			if !strings.Contains(line, part) {
				c.t.Fatalf("message %s lacks %s", line, part)
			}
		}
		return line
	case <-time.After(time.Minute):
		c.t.Fatalf("no message with %v", parts)
		return ""
	}
}

// answer replies to a request from the server.
func (c *client) answer(method, result string) {
	c.t.Helper()
	_, rest, _ := strings.Cut(c.expect(method), `"id":`)
	id, _, _ := strings.Cut(rest, ",")
	c.send(`"id":%s,"result":%s`, id, result)
}

func TestProbesGetEmptyLists(t *testing.T) {
	c := connect(t, `{}`)
	for method, want := range map[string]string{
		"resources/list": `"resources":[]`, "resources/templates/list": `"resourceTemplates":[]`, "prompts/list": `"prompts":[]`,
	} {
		c.send(`"id":%q,"method":%[1]q`, method)
		c.expect(want)
	}
}

func TestDeniedToolIsUnlistedAndRefusedWithTheReason(t *testing.T) {
	c := connect(t, `{}`)
	c.send(`"id":1,"method":"tools/list"`)
	if list := c.expect("probe_who", `"readOnlyHint":true`, `"destructiveHint":false`); strings.Contains(list, "probe_hidden") {
		t.Errorf("listed a denied tool: %s", list)
	}
	c.call(2, "probe_hidden", "")
	c.expect(`"isError":true`, "[tool_denied]")
}

func TestCallsRunConcurrentlyAndCanBeCancelled(t *testing.T) {
	c := connect(t, `{}`)
	c.call(1, "probe_wait", `"progressToken":"p"`)
	c.expect("notifications/progress", `"message":"waiting"`, `"progressToken":"p"`)
	c.call(2, "probe_who", `"threadId":"thread-2"`)
	c.expect(`"id":2`, "thread-2 in /start")
	c.send(`"method":"notifications/cancelled","params":{"requestId":1}`)
	c.expect(`"id":1`, "[cancelled]")
}

func TestClosingInputEndsOpenCalls(t *testing.T) {
	c := connect(t, `{}`)
	c.call(1, "probe_wait", `"progressToken":1`)
	c.expect("waiting")
	c.in.Close()
	if err := <-c.done; err != nil {
		t.Error(err)
	}
}

func TestImagesComeWithoutStructuredContent(t *testing.T) {
	c := connect(t, `{}`)
	c.call(1, "probe_image", "")
	if reply := c.expect("a picture", `"data":"cG5n"`); strings.Contains(reply, "structuredContent") {
		t.Error(reply)
	}
}

func TestPanicFailsOnlyItsCall(t *testing.T) {
	c := connect(t, `{}`)
	c.call(1, "probe_panic", "")
	c.expect(`"isError":true`, "boom")
	c.call(2, "probe_who", "")
	c.expect("in /start")
}

func TestRootsSetTheWorkspaceAndFollowChanges(t *testing.T) {
	c := connect(t, `{"roots":{"listChanged":true}}`)
	c.call(1, "probe_who", "")
	c.answer("roots/list", `{"roots":[{"uri":"file:///my%20project"},{"uri":"file:///other"}]}`)
	c.expect("in /my project with [/my project /other]")
	c.send(`"method":"notifications/roots/list_changed"`)
	c.call(2, "probe_who", "")
	c.answer("roots/list", `{"roots":[{"uri":"file:///other"},{"uri":"file:///start"}]}`)
	c.expect("in /start with")
}

const readOnly = `"x-codex-turn-metadata":{"sandbox_mode":"read-only"}`

func TestReadOnlyModeRefusesWrites(t *testing.T) {
	c := connect(t, `{}`)
	c.call(1, "probe_write", readOnly)
	c.expect("[read_only_mode]")
	c.call(2, "probe_who", readOnly)
	c.expect("in /start")
}

func TestUserCanApproveOneWriteInReadOnlyMode(t *testing.T) {
	c := connect(t, `{"elicitation":{}}`)
	c.call(1, "probe_write", readOnly)
	c.answer("elicitation/create", `{"action":"accept","content":{}}`)
	c.expect("in /start")
	c.call(2, "probe_write", readOnly)
	c.answer("elicitation/create", `{"action":"decline"}`)
	c.expect("[read_only_mode]")
}

func TestAClientThatOnlyOpensLinksIsSentNoForm(t *testing.T) {
	c := connect(t, `{"elicitation":{"url":{}}}`)
	c.call(1, "probe_write", readOnly)
	c.expect("[read_only_mode]")
}

func TestAStatelessClientGivesItsRootsWithEachCall(t *testing.T) {
	c := connect(t, `{}`)
	call := func(id int, tool, answers string) {
		c.send(`"id":%d,"method":"tools/call","params":{"name":%q,"inputResponses":{%s},"_meta":{%s,`+
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"roots":{},"elicitation":{}}}}`, id, tool, answers, readOnly)
	}
	call(1, "probe_who", `"roots":{"roots":[{"uri":"file:///first"}]}`)
	c.expect("in /first")
	call(2, "probe_who", "")
	c.expect("input_required", "roots/list")

	const second = `"roots":{"roots":[{"uri":"file:///second"}]}`
	call(3, "probe_write", second)
	key := regexp.MustCompile(`"approve-\w+"`).FindString(c.expect("elicitation/create", "roots/list"))
	call(4, "probe_write", second+","+key+`:{"action":"accept"}`)
	c.expect("in /second with [/second]")
}

func TestOversizedRequestIsRefusedAndTheNextOneWorks(t *testing.T) {
	c := connect(t, `{}`)
	params := `"params":{"name":"probe_who","arguments":{"id":9,"text":"` + strings.Repeat("x", call.MaxRequestBytes) + `"}}`
	c.send(`"id":7,"method":"tools/call",%s`, params)
	c.expect(`"id":7`, "limit of 32 MiB")
	c.send(`"method":"tools/call",%s,"id":"last"`, params)
	c.expect(`"id":"last"`, "limit of 32 MiB")
	c.call(8, "probe_who", "")
	c.expect(`"id":8`, "in /start")
}

func TestMoreCallsThanRunAtOnceAreAllAnswered(t *testing.T) {
	const calls = 150
	c := connect(t, `{}`)
	for id := 1; id <= calls; id++ {
		c.call(id, "probe_wait", `"progressToken":1`)
		c.expect("waiting")
	}
	for id := 1; id <= calls; id++ {
		c.send(`"method":"notifications/cancelled","params":{"requestId":%d,"reason":"no"}`, id)
		c.expect(fmt.Sprintf(`"id":%d,`, id), "[cancelled]")
	}
}
