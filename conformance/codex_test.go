package conformance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const patch = "*** Begin Patch\n*** Add File: patched.txt\n+text\n*** End Patch\n"

// shop is a role with a model, and a sub-agent that has another model and no shell.
const shop = `name: Shop
model: shop-model
prompt: You run a shop.
subagents:
  - name: Cashier
    description: Takes money.
    model: till-model
    variant: low
    prompt: You work the till.
    tools: {bash: false, memory_write: false}
    subagents: [{name: Trainee, prompt: You learn the till.}]
  - name: Auditor
    prompt: You check the books.
    model: openai/gpt-5.5
    tools: {write: false, edit: false}
    permission: {bash: {"rm *": deny}}
`

func addRole(t *testing.T, w *World, id, definition string) {
	t.Helper()
	must(t, w.Write(filepath.Join(w.Vars["roles"], id, "role.yaml"), definition))
}

func TestCodexWorksAsTheExampleRole(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		askFirst(t, w, "[mcp_servers.rolebox.tools.hashline_edit]\napproval_mode = \"approve\"\n")
		w.Rolebox(t, "init", "--template", "coder", "--host", "codex")
		holds(t, w.Rolebox(t, "sync", "codex"), "codex -p coder")
		must(t, w.Write("notes.txt", "one\r\ntwo\r\nthree"))

		coder := d.exec(t, w, "fix the notes", "-p", "coder")
		prompt, err := os.ReadFile("../examples/roles/coder/PROMPT.md")
		must(t, err)
		occurs(t, 1, coder.sent(t).System, string(prompt))
		holds(t, coder.sent(t).System, "- debugging: ", "- review-checklist", "- coder--reviewer: ")

		for tool, asset := range map[string][2]string{
			"load_role_skill": {"debugging", "skills/debugging/SKILL.md"},
			"load_reference":  {"review-checklist", "references/review-checklist.md"},
		} {
			file, err := os.ReadFile("../examples/roles/coder/" + asset[1])
			must(t, err)
			coder.do(t, tool, object{"name": asset[0]}, string(file[len(file)-200:len(file)-1]))
		}
		read := regexp.MustCompile(`(?s)version: (\w+).*\n(2#\S+?)\|two`).FindStringSubmatch(coder.do(t, "hashline_read", object{"filePath": "notes.txt"}, "|two"))
		coder.do(t, "hashline_edit", object{"files": []object{{"filePath": "notes.txt", "version": read[1], "edits": []object{{"pos": read[2], "lines": []string{"TWO"}}}}}})
		if got, _ := os.ReadFile(w.Path("notes.txt")); string(got) != "one\r\nTWO\r\nthree" {
			t.Errorf("notes.txt holds %q", got)
		}
	})
}

func TestCodexSubagentsHaveTheirOwnPromptModelAndPolicy(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		addRole(t, w, "shop", shop)
		w.Rolebox(t, "sync", "codex", "--trust-hooks")
		owner := d.exec(t, w, "open up", "-p", "shop")
		cashier, auditor := owner.agent(w, "ring this up"), owner.agent(w, "count the stock")
		owner.do(t, "spawn_agent", object{"agent_type": "shop--cashier", "message": "ring this up"}, "agent_id")
		owner.do(t, "spawn_agent", object{"agent_type": "shop--auditor", "message": "count the stock"}, "agent_id")

		request := cashier.sent(t)
		holds(t, request.System, "You work the till.")
		occurs(t, 0, request.System, "You run a shop.")
		if _, shell := request.Tool("exec_command"); shell || request.Model != "till-model" || request.Effort != "low" {
			t.Errorf("the cashier has the model %s at effort %q; a shell: %t", request.Model, request.Effort, shell)
		}
		note := object{"title": "Prices", "content": "Tea costs two."}
		cashier.do(t, "memory_write", note, "shop--cashier does not allow", "[tool_denied]")
		occurs(t, 0, owner.do(t, "memory_write", note), "Error")

		if model := auditor.sent(t).Model; model != "gpt-5.5" {
			t.Errorf("the auditor has the model %s", model)
		}
		auditor.do(t, "exec_command", object{"cmd": "echo counted"}, "counted")
		auditor.do(t, "exec_command", object{"cmd": "echo a && rm ledger"}, `does not allow bash for "rm ledger"`)
		auditor.do(t, "apply_patch", patch, "does not allow edit")
		absent(t, w, "patched.txt")
		// Codex has the models that it knows search for a server's tools.
		auditor.begin(t, "tool_search", object{"query": "rolebox hashline_edit"})
		auditor.do(t, "hashline_edit", createFile, "[tool_denied]")
	})
}

func TestCodexSubagentsKeepTheirPolicyWithoutHooks(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		addRole(t, w, "shop", shop)
		holds(t, w.Rolebox(t, "sync", "codex"), "until you trust the hooks", "shop--auditor")
		addRole(t, w, "shop", strings.Replace(shop, "a shop", "a big shop", 1))
		owner := d.exec(t, w, "open up", "-p", "shop")
		holds(t, owner.sent(t).System, "You run a big shop.")
		cashier := owner.agent(w, "ring this up")
		owner.do(t, "spawn_agent", object{"agent_type": "shop--cashier", "message": "ring this up"}, "agent_id")
		cashier.do(t, "memory_write", object{"title": "Prices", "content": "Tea costs two."}, "shop--cashier does not allow")

		trainee := owner.agent(w, "watch closely")
		cashier.do(t, "spawn_agent", object{"agent_type": "shop--cashier--trainee", "message": "watch closely"}, "agent_id")
		holds(t, trainee.sent(t).System, "You learn the till.")
		trainee.do(t, "memory_write", object{"title": "Prices", "content": "Tea costs two."}, "shop--cashier--trainee does not allow")
	})
}

// Codex cuts the middle out of a result that is past its limit.
func TestCodexPassesOnAPageWhole(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		long := strings.Repeat("a line of ordinary length, as in any source file\n", 5000)
		must(t, w.Write("long.txt", long))
		must(t, w.Write(filepath.Join(w.Vars["roles"], "librarian/references/long.md"), long))
		w.Rolebox(t, "sync", "codex")
		session := d.exec(t, w, "read on", "-p", "librarian")
		for tool, args := range map[string]string{"hashline_read": `{"filePath": "long.txt", "limit": 2000}`, "load_reference": `{"name": "long"}`} {
			if got := session.do(t, tool, json.RawMessage(args), "offset"); len(got) < 30_000 || strings.Contains(got, "truncated") {
				t.Errorf("%s: the model got %d bytes, of a page that was cut", tool, len(got))
			}
		}
	})
}

func TestCodexIsToldOfMemoriesAndEditsOnce(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		addRole(t, w, "shop", shop)
		w.Rolebox(t, "sync", "codex", "--trust-hooks")
		w.Rolebox(t, "call", "memory_write", `{"title": "Supplier", "content": "The oolong comes from Wuyi.", "relevance": "high"}`, "--role", "shop")
		owner := d.exec(t, w, "where does our oolong come from?", "-p", "shop")
		holds(t, owner.sent(t).System, "Supplier", "The oolong comes from Wuyi.")

		addRole(t, w, "shop", strings.Replace(shop, "a shop", "a tea house", 1))
		for range 2 {
			owner.do(t, "exec_command", object{"cmd": "true"})
			for _, text := range []string{"## Available memory", "## Relevant memory", "You run a tea house."} {
				occurs(t, 1, owner.sent(t).System, text)
			}
		}
	})
}

func TestCodexWithoutApprovalsRunsReadsAndRefusesEdits(t *testing.T) {
	withCodex(t, func(d codexDriver, w *World) {
		askFirst(t, w, "")
		w.Rolebox(t, "sync", "codex")
		must(t, w.Write("long.go", strings.Repeat("\t\t\tfmt.Println(\"a line of ordinary length\")\n", 2000)))
		// Like most of OpenAI's models, this one calls tools only from scripts.
		session := d.exec(t, w, "look around", "--model", "gpt-6.2-sol")
		script := func(tool string, args object, want string) string {
			encoded, err := json.Marshal(args)
			must(t, err)
			return session.do(t, "exec", "text(await tools.mcp__rolebox__"+tool+"("+string(encoded)+"))", want)
		}
		occurs(t, 0, script("memory_recall", object{"query": "tea"}, "No "), "approval")
		occurs(t, 0, script("hashline_read", object{"filePath": "long.go", "limit": 2000}, "Continue with offset"), "truncated")
		script("hashline_edit", createFile, "approval")
		absent(t, w, "made.txt")
	})
}

var createFile = object{"files": []object{{"filePath": "made.txt", "edits": []object{{"op": "append", "lines": []string{"text"}}}}}}

// askFirst takes the approval of all rolebox's tools out of the user's settings, and adds except.
func askFirst(t *testing.T, w *World, except string) {
	t.Helper()
	path := filepath.Join(w.Env["CODEX_HOME"], "config.toml")
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, w.Write(path, regexp.MustCompile(`(?s)\[mcp_servers.*`).ReplaceAllLiteralString(string(text), except)))
}

func absent(t *testing.T, w *World, name string) {
	t.Helper()
	if _, err := os.Stat(w.Path(name)); err == nil {
		t.Errorf("%s exists", name)
	}
}
