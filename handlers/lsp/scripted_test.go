//go:build unix

package lsp_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"rolebox/generated/servers"
	"rolebox/handlers/fileurl"
	"rolebox/spec/contract"
)

// scriptedVariable makes the test binary a server that does what the real ones cannot be made to do on cue.
const scriptedVariable = "SCRIPTED_LANGUAGE_SERVER"

func serveScripted(mode string) {
	stdio := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	if mode == "stand-in" {
		return
	}
	<-jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(stdio, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
			var in struct {
				NewName      string
				TextDocument struct {
					URI     string
					Version int
				}
			}
			if request.Params != nil {
				_ = json.Unmarshal(*request.Params, &in)
			}
			publish := func(version int, diagnostics ...args) error {
				return conn.Notify(ctx, "textDocument/publishDiagnostics", args{"uri": in.TextDocument.URI, "version": version, "diagnostics": diagnostics})
			}
			switch request.Method {
			case "initialize":
				if mode == "saving" {
					return args{"capabilities": args{"diagnosticProvider": args{}}}, nil
				}
				if mode == "indexing" {
					_ = conn.Notify(ctx, "$/progress", args{"token": 1, "value": args{"kind": "begin", "title": "Indexing"}})
				}
				return args{"capabilities": args{"referencesProvider": true, "hoverProvider": true, "renameProvider": true}}, nil
			case "textDocument/diagnostic":
				return args{"items": []args{{"message": "the parser objects"}}}, nil
			case "textDocument/didSave":
				if other, _ := os.ReadFile("other.x"); string(other) != "one" {
					return nil, publish(0, args{"message": "the compiler objects to " + string(other)})
				}
			case "textDocument/references":
				if mode == "loading" {
					return nil, conn.Notify(ctx, "experimental/serverStatus", args{"quiescent": false})
				}
			case "textDocument/didOpen", "textDocument/didChange":
				if mode == "saving" || mode == "mute" {
					return nil, nil
				}
				_ = publish(in.TextDocument.Version - 1)
				if mode == "silent" {
					return nil, nil
				}
				other, _ := os.ReadFile("other.x")
				return nil, publish(in.TextDocument.Version, args{"message": "other says " + string(other)})
			case "textDocument/hover":
				return nil, syscall.Kill(os.Getpid(), syscall.SIGKILL)
			case "textDocument/rename":
				other, _ := filepath.Abs(in.NewName)
				if mode == "meddling" {
					_ = os.WriteFile(other, []byte("the user's"), 0o644)
				}
				edits := []args{{"newText": "new "}}
				return args{"changes": args{in.TextDocument.URI: edits, fileurl.From(other): edits}}, nil
			}
			return nil, nil
		})).DisconnectNotify()
}

func scriptedRig(t *testing.T, mode string, timeoutSeconds int) *rig {
	r := newRig(t, files{"a.x": "name", "other.x": "one"})
	self, err := os.Executable()
	r.must(err)
	t.Setenv(scriptedVariable, mode)
	server := args{"command": []string{self}, "extensions": args{".x": "x"}, "timeoutSeconds": timeoutSeconds, "install": "get x"}
	if mode == "saving" || mode == "mute" {
		server["quietMs"] = 1
	}
	r.configure(args{"x": server})
	return r
}

var atName = args{"filePath": "a.x", "symbol": "name"}

func TestIndexingAndSilenceAreNoAnswer(t *testing.T) {
	r := scriptedRig(t, "indexing", 2)
	r.call("lsp_find_references", atName, "still at work (Indexing)", "still_indexing")
	r.call("lsp_servers", args{}, "running (Indexing)")
	scriptedRig(t, "silent", 1).call("lsp_diagnostics", args{"filePath": "a.x"}, "published no diagnostics", "languageServers.x.quietMs")
	scriptedRig(t, "loading", 2).call("lsp_find_references", atName, "still at work (loading the project)")
}

func TestAServerThatChecksOnSavingIsHeardToo(t *testing.T) {
	r := scriptedRig(t, "saving", 60)
	r.call("lsp_diagnostics", args{"filePath": "a.x"}, "1 problem", "the parser objects")
	r.write(files{"other.x": "two"})
	r.call("lsp_diagnostics", args{"filePath": "a.x"}, "2 problems", "the parser objects", "the compiler objects to two")
	scriptedRig(t, "mute", 60).call("lsp_diagnostics", args{"filePath": "a.x"}, "No problems.")
}

func TestAProgramThatOnlyStandsInForAServer(t *testing.T) {
	scriptedRig(t, "stand-in", 60).call("lsp_hover", atName, "ended before it answered", "get x")
}

func TestPublishedDiagnosticsAreThoseOfTheDiskNow(t *testing.T) {
	r := scriptedRig(t, "plain", 60)
	r.call("lsp_diagnostics", args{"filePath": "a.x"}, "other says one")
	r.write(files{"other.x": "two"})
	r.call("lsp_diagnostics", args{"filePath": "a.x"}, "other says two")
}

func TestDeathInMidRequest(t *testing.T) {
	r := scriptedRig(t, "plain", 60)
	r.call("lsp_hover", atName, "ended before it answered (signal: killed)", "The next call starts it again")
	r.call("lsp_find_references", atName, "No references.")
}

func TestAnEditIsWrittenWholeOrNotAtAll(t *testing.T) {
	r := scriptedRig(t, "meddling", 60)
	r.write(files{"../outside.x": ""})
	r.call("lsp_rename", args{"filePath": "a.x", "symbol": "name", "newName": "../outside.x"}, "path_denied")
	r.call("lsp_rename", args{"filePath": "a.x", "symbol": "name", "newName": "other.x"}, "stale_version")
	r.holds(files{"a.x": "name", "other.x": "the user's", "../outside.x": "the user's"})
}

func TestEveryFileOfAnEditNeedsPermission(t *testing.T) {
	r := scriptedRig(t, "plain", 60)
	r.caller.Permit = func(_ context.Context, access contract.Access) error {
		if access.Permission == "edit" && slices.Contains(access.Resources, "other.x") {
			return errors.New("other.x is off limits")
		}
		return nil
	}
	r.call("lsp_rename", args{"filePath": "a.x", "symbol": "name", "newName": "other.x"}, "nothing was written", "off limits")
	r.holds(files{"a.x": "name", "other.x": "one"})
	r.call("lsp_rename", args{"filePath": "a.x", "symbol": "name", "newName": "other.x", "dryRun": true}, "2 files would change")
}

func TestTheFamilyIsHeldOnlyWithAServer(t *testing.T) {
	r := newRig(t, files{"a.go": ""})
	held := func() bool {
		r.pipeline.Gates = append(r.pipeline.Gates[:0], r.handler.Gate)
		return r.pipeline.Holds(t.Context(), r.caller, "lsp_hover")
	}
	if !held() {
		t.Error("the tools are not held, though gopls is on PATH")
	}
	absent := args{}
	for name, server := range servers.Builtin() {
		absent[name] = args{"command": []string{"/nowhere/" + server.Command[0]}}
	}
	r.configure(absent)
	r.call("lsp_diagnostics", args{"filePath": "a.go"}, "is not installed", "go install golang.org/x/tools/gopls")
	if r.caller.Workspace = t.TempDir(); held() || !strings.Contains(r.call("lsp_servers", args{}), "no language server is installed") {
		t.Error("the tools are held without a server")
	}
}
