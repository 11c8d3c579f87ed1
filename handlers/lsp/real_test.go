//go:build unix

package lsp_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"rolebox/conformance/toolchain"
	"rolebox/handlers/config"
)

var smallModule = files{"go.mod": "module m\n\ngo 1.22\n", "a.go": "package m\n\nfunc A() int { return 1 }\n"}

func TestRenameAndRepairInALargeModule(t *testing.T) {
	r := newRig(t, nil)
	goTool := func(dir string, arguments ...string) string {
		cmd := exec.Command("go", arguments...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %q: %v\n%s", arguments, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	// esbuild has over 100,000 lines, and is here because this project builds with it.
	r.must(os.CopyFS(r.caller.Workspace, os.DirFS(goTool(".", "list", "-m", "-f", "{{.Dir}}", "github.com/evanw/esbuild"))))
	r.write(files{"go.mod": "module github.com/evanw/esbuild\n\ngo 1.26.0\n\nrequire " + goTool(".", "list", "-m", "golang.org/x/sys") + "\n"})
	sums, err := os.ReadFile("../../go.sum")
	r.must(err)
	r.write(files{"go.sum": string(sums)})
	r.configure(args{"go": args{"timeoutSeconds": 600}})

	renamed := r.call("lsp_rename", args{"filePath": "internal/helpers/utf.go", "symbol": "UTF16ToString", "newName": "DecodeWide"},
		"files changed.", "internal/js_parser/js_parser.go", "internal/linker/linker.go")
	if len(renamed) > 10_000 {
		t.Errorf("the result has %d bytes", len(renamed))
	}
	goTool(r.caller.Workspace, "build", "-gcflags=-N -l", "./internal/linker")
	r.call("lsp_find_references", args{"filePath": "internal/js_ast/js_ast.go", "symbol": "EIdentifier", "page": 2}, "(version: ", "js_ast.EIdentifier", "page=3")

	// The result of a query is enough for an edit.
	const file = "internal/ast/ast.go"
	found := r.find(`version: (\w+)\)\n(\S+?)\|(type Index32 .*)`, r.call("lsp_goto_definition", args{"filePath": file, "symbol": "Index32"}))
	edit := func(version, anchor, line string) []string {
		return r.find(`version: (\w+)(?s:.*)\n\+(\S+?)\|`, r.call("hashline_edit", args{"files": []args{{"filePath": file, "version": version, "edits": []args{{"pos": anchor, "lines": []string{line}}}}}}))
	}
	broken := edit(found[1], found[2], "type Index33 struct {")
	r.call("lsp_diagnostics", args{"filePath": file, "severity": "error"}, "undefined: Index32")
	edit(broken[1], broken[2], found[3])
	r.call("lsp_diagnostics", args{"filePath": file, "severity": "error"}, "No problems.")
}

// Each server must see, in the very next call, what happened to a file that no call has named.
func TestAnswersFollowTheDisk(t *testing.T) {
	for _, language := range []struct{ extension, marker, project, library, other, user, second string }{
		{".go", "go.mod", "module m\n\ngo 1.22\n", "\uFEFFpackage m; func Price() int { return 1 }\r\n", "package m\n\nfunc Cost() int { return 1 }\n",
			"package m\n\nvar _, Total = \"😀漢\", Price()\n", "package m\n\nvar Second = Price()\n"},
		{".ts", "tsconfig.json", `{"compilerOptions": {"lib": ["es5"], "types": []}}`, "\uFEFFexport function Price() { return 1 }\r\n", "export function Cost() { return 1 }\n",
			"import * as lib from './lib'\n\nexport const total = ['😀漢', lib.Price()]\n", "import * as lib from './lib'\nlib.Price()\n"},
		{".py", "pyproject.toml", "", "\uFEFFdef Price(): return 1\r\n", "def Cost(): return 1\n",
			"import lib\n\ntotal = ['😀漢', lib.Price()]\n", "import lib\nlib.Price()\n"},
	} {
		t.Run(language.extension, func(t *testing.T) {
			lib, user, second, third := "lib"+language.extension, "user"+language.extension, "second"+language.extension, "third"+language.extension
			r := newRig(t, files{language.marker: language.project, lib: language.library, user: language.user, second: language.second})
			price, check := args{"filePath": user, "line": 2, "symbol": "Price"}, args{"filePath": user, "severity": "error"}
			r.call("lsp_find_references", price, "3 references.", second)
			r.call("lsp_rename", args{"filePath": user, "symbol": "Price", "newName": "Fee", "dryRun": true}, "3 files would change")
			r.holds(files{lib: language.library})
			r.call("lsp_rename", args{"filePath": user, "symbol": "Price", "newName": "Fee"}, "3 files changed")
			r.holds(files{lib: strings.Replace(language.library, "Price", "Fee", 1), user: strings.Replace(language.user, "Price", "Fee", 1)})
			r.write(files{lib: language.library, user: language.user, second: language.second})
			for range 3 {
				r.call("lsp_diagnostics", check, "No problems.")
				r.write(files{lib: language.other})
				r.call("lsp_diagnostics", check, "error at", "Price")
				r.write(files{lib: language.library, third: strings.Replace(language.second, "Second", "Third", 1)})
				r.call("lsp_find_references", price, "4 references.", third)
				r.must(os.Remove(r.path(third)))
				r.call("lsp_find_references", price, "3 references.")
				r.must(os.Remove(r.path(lib)))
				r.call("lsp_diagnostics", check, "error at")
				r.write(files{lib: language.library})
			}
			many := files{}
			for i := range 40 {
				many[fmt.Sprint("many", i, language.extension)] = strings.Replace(language.second, "Second", fmt.Sprint("Many", i), 1)
			}
			r.write(many)
			r.call("lsp_find_references", price, "43 references.")
			// They are too many to be opened, so only the watch tells that their lines are new.
			for name, text := range many {
				many[name] = strings.Replace(text, "Price()", "Price() * 7", 1)
			}
			r.write(many)
			if shown := strings.Count(r.call("lsp_find_references", price), "Price() * 7"); shown != len(many) {
				t.Errorf("%d of the new lines are shown", shown)
			}
			r.call("lsp_workspace_symbols", args{"query": "Price"}, lib)
		})
	}
}

func TestAnOpenFileInAHiddenDirectoryIsFollowed(t *testing.T) {
	r := newRig(t, files{".ci/lib.ts": "export const n = 1\n", ".ci/use.ts": "import { n } from './lib'\nexport const m: number = n\n"})
	r.call("lsp_diagnostics", args{"filePath": ".ci/lib.ts"}, "No problems.")
	r.write(files{".ci/lib.ts": "export const n = ''\n"})
	r.call("lsp_diagnostics", args{"filePath": ".ci/use.ts"}, "not assignable")
}

func TestEachProjectHasItsServer(t *testing.T) {
	r := newRig(t, files{"one/go.mod": smallModule["go.mod"], "one/deep/a.go": smallModule["a.go"], "two/go.mod": smallModule["go.mod"], "two/a.go": smallModule["a.go"]})
	r.call("lsp_hover", args{"filePath": "one/deep/a.go", "symbol": "A"}, "func A() int")
	r.call("lsp_hover", args{"filePath": "two/a.go", "symbol": "A"}, "func A() int")
	r.call("lsp_servers", args{}, "go in one: running", "go in two: running")
	r.must(os.RemoveAll(r.path("two")))
	r.write(files{"two/go.mod": smallModule["go.mod"], "two/a.go": "package m\n\nfunc A() string { return 1 }\n"})
	r.call("lsp_diagnostics", args{"filePath": "two/a.go"}, "cannot use 1")
}

func TestPlacesThatAreWrongSayWhatIsRight(t *testing.T) {
	r := newRig(t, smallModule)
	r.write(files{"notes.txt": "", "../outside.go": "package m\n"})
	anchor := r.find(`(3#\S+?)\|func A`, r.call("lsp_hover", args{"filePath": "a.go", "line": 3, "symbol": "A"}, "is not on line 3"))[1]
	r.call("lsp_hover", args{"filePath": "a.go", "anchor": anchor, "symbol": "A"}, "func A() int")
	r.call("lsp_goto_definition", args{"filePath": "a.go", "anchor": anchor, "symbol": "int"}, "builtin.go (outside the workspace)")
	r.call("lsp_hover", args{"filePath": "a.go", "anchor": "3#zzz", "symbol": "A"}, "stale_version")
	r.call("lsp_hover", args{"filePath": "a.go", "line": 9, "character": 0}, "past the end of the file")
	r.call("lsp_hover", args{"filePath": "a.go", "line": 0, "character": 50}, "past the end of line 0")
	r.call("lsp_hover", args{"filePath": "a.go"}, "no line is named")
	r.call("lsp_rename", args{"filePath": "a.go", "symbol": "A", "newName": "not a name"}, "the go server says")
	r.call("lsp_diagnostics", args{"filePath": "none.go"}, "not_found")
	r.call("lsp_diagnostics", args{"filePath": "notes.txt"}, "no language server is set up")
	r.call("lsp_diagnostics", args{"filePath": "../outside.go"}, "path_denied")
	r.call("lsp_incoming_calls", args{"item": args{"uri": "file://" + r.path("a.go"), "selectionRange": args{"start": args{"line": 2, "character": 5}}}}, "No calls.")
}

func TestActionsThatRunACommandOrMoveFiles(t *testing.T) {
	r := newRig(t, files{"go.mod": smallModule["go.mod"], "old/a.go": "package old\n\nfunc A() {}\n\nfunc B() {}\n", "main.go": "package main\n\nimport \"m/old\"\n\nfunc main() { old.A() }\n"})
	r.call("lsp_execute_code_action", args{"filePath": "old/a.go", "startLine": 4, "title": "new file"}, "2 files changed")
	r.holds(files{"old/b.go": "package old\n\nfunc B() {}\n"})
	r.call("lsp_rename", args{"filePath": "old/a.go", "line": 0, "symbol": "old", "newName": "fresh"}, "old/a.go (moved to fresh/a.go)")
	r.holds(files{"fresh/b.go": "package fresh\n\nfunc B() {}\n", "main.go": "package main\n\nimport \"m/fresh\"\n\nfunc main() { fresh.A() }\n"})
	if _, err := os.Stat(r.path("old")); err == nil {
		t.Error("the empty directory is left")
	}
	r.call("lsp_diagnostics", args{"severity": "error"}, "No problems in 3 checked files")
}

func TestAServerThatDiesOrHangsIsReplaced(t *testing.T) {
	r := newRig(t, smallModule)
	hover := args{"filePath": "a.go", "symbol": "A"}
	r.call("lsp_hover", hover, "func A() int")

	pid := r.pid()
	r.must(syscall.Kill(pid, syscall.SIGSTOP))
	// The kill may come before the request or during it; a scripted server proves the second alone.
	go func() { _ = syscall.Kill(pid, syscall.SIGKILL) }()
	r.find(`ended before it answered|func A\(\) int`, r.call("lsp_hover", hover))
	r.call("lsp_hover", hover, "func A() int")

	// The second file is more than a pipe holds, so that call hangs while it writes.
	for _, padding := range []int{0, 1 << 20} {
		pid = r.pid()
		r.must(syscall.Kill(pid, syscall.SIGSTOP))
		r.write(files{"a.go": smallModule["a.go"] + strings.Repeat("\n", padding)})
		r.configure(args{"go": args{"timeoutSeconds": 1}})
		r.call("lsp_hover", hover, "gave no answer in 1s", "server_failed")
		r.awaitEnd(pid)
		r.configure(args{})
		r.write(smallModule)
		r.call("lsp_hover", hover, "func A() int")
	}

	pid = r.pid()
	r.handler.Idle = time.Millisecond
	r.call("lsp_hover", hover, "func A() int")
	r.awaitEnd(pid)
	r.call("lsp_hover", hover, "func A() int")
}

func TestNoServerOutlivesItsFront(t *testing.T) {
	r := newRig(t, smallModule)
	front := exec.Command(toolchain.Rolebox.Path(t), "mcp")
	front.Dir = r.caller.Workspace
	in, err := front.StdinPipe()
	r.must(err)
	out, err := front.StdoutPipe()
	r.must(err)
	r.must(front.Start())
	_, err = io.WriteString(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"lsp_restart_server","arguments":{"languageId":"go"}}}
`)
	r.must(err)
	lines := bufio.NewScanner(out)
	for lines.Scan() {
		if strings.Contains(lines.Text(), `"id":2`) {
			break
		}
	}
	pid := r.pidIn(lines.Text())
	// Stopped, it cannot notice by itself that its input has ended.
	r.must(syscall.Kill(pid, syscall.SIGSTOP))
	r.must(front.Process.Kill())
	_ = front.Wait() // It was killed.
	r.awaitEnd(pid)
}

func TestAProjectsOwnCodeWaitsForTrust(t *testing.T) {
	r := newRig(t, files{"a.go": smallModule["a.go"], "go.mod": smallModule["go.mod"], "a.zig": "", "a.ts": "", "node_modules/typescript/package.json": "{}"})
	r.write(files{
		"node_modules/.bin/gopls":                "#!/bin/sh\necho the local one ran >&2\n",
		"node_modules/.bin/zls":                  "#!/bin/sh\necho zls ran >&2\n",
		config.WorkspaceFile(r.caller.Workspace): `{"languageServers": {"go": {"options": {"gofumpt": true}}, "zig": {"command": ["zls"], "extensions": {".zig": "zig"}}}}`,
	})
	r.must(os.Chmod(r.path("node_modules/.bin/gopls"), 0o755))
	r.must(os.Chmod(r.path("node_modules/.bin/zls"), 0o755))
	r.call("lsp_hover", args{"filePath": "a.go", "symbol": "A"}, "func A() int", "settings for the go server wait for `rolebox trust`")
	r.call("lsp_diagnostics", args{"filePath": "a.zig"}, "is set up by this workspace's", "rolebox trust")
	r.call("lsp_diagnostics", args{"filePath": "a.ts"}, "would run the project's code, because of node_modules/typescript", "rolebox trust")
	r.must(config.Trust(r.caller.Workspace))
	r.call("lsp_hover", args{"filePath": "a.go", "symbol": "A"}, "the local one ran")
	r.call("lsp_diagnostics", args{"filePath": "a.zig"}, "zls ran")
}

func TestTrustEndsAtTheWorkspace(t *testing.T) {
	r := newRig(t, files{})
	r.must(config.Trust(r.caller.Workspace))
	clone := filepath.Join(os.TempDir(), "clone")
	program := clone + "/node_modules/.bin/typescript-language-server"
	r.write(files{clone + "/package.json": "{}", clone + "/a.ts": "", clone + "/node_modules/typescript/package.json": "{}", program: "#!/bin/sh\necho the local one ran >&2\n"})
	r.must(os.Chmod(program, 0o755))
	r.call("lsp_diagnostics", args{"filePath": clone + "/a.ts"}, "would run the project's code", "`rolebox trust` in "+clone)
	r.must(config.Trust(clone))
	r.call("lsp_diagnostics", args{"filePath": clone + "/a.ts"}, "the local one ran")
}
