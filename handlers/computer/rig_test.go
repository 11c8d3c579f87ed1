package computer

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"rolebox/generated/tools"
	"rolebox/handlers/call"
	"rolebox/spec/contract"
)

type rig struct {
	*testing.T
	handler *Handler
	caller  contract.Caller
}

func newRig(t *testing.T) rig {
	r := rig{t, New(func(context.Context, contract.Caller, string) bool { return true }), contract.Caller{Session: "s", Workspace: t.TempDir()}}
	t.Cleanup(r.handler.Close)
	return r
}

func (r rig) send(ctx context.Context, tool string, arguments facts) call.Reply {
	pipeline := call.Pipeline{Tools: tools.All, Handlers: &tools.Handlers{Computer: r.handler}, Complete: func(*contract.Caller) error { return nil }, Log: slog.New(slog.DiscardHandler)}
	data, _ := json.Marshal(arguments)
	return pipeline.Call(ctx, r.caller, "computer_"+tool, data)
}

// expect makes a call that must end with a code, "" for success, and have each of wants in its text.
func (r rig) expect(code contract.Code, tool string, arguments facts, wants ...string) call.Reply {
	r.Helper()
	reply := r.send(r.Context(), tool, arguments)
	if reply.Code != code {
		r.Fatalf("%s %v: the code is %q, want %q:\n%s", tool, arguments, reply.Code, code, reply.Text)
	}
	for _, want := range wants {
		if !strings.Contains(reply.Text, want) {
			r.Errorf("%s %v: want %q in:\n%s", tool, arguments, want, reply.Text)
		}
	}
	return reply
}

func (r rig) shoot(arguments facts, wants ...string) any {
	r.Helper()
	return r.expect("", "screenshot", arguments, wants...).Metadata["screenshot_id"]
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
