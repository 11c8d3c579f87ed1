package front_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rolebox/conformance/toolchain"
	"rolebox/handlers/config"
	"rolebox/handlers/machine"
	"rolebox/handlers/turn"
)

func useNode(t *testing.T) {
	node, err := toolchain.Node.Fetch()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(node)+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestHooksOfBothFormsRunAndABadOneIsContained(t *testing.T) {
	useNode(t)
	r := newDev(t, `hooks:
  custom:
    - {name: documented, events: [chat.message, tool.execute.before], module: hooks/default.mjs, config: {word: hi}, filter: {tools: [Bash]}}
    - {name: named, events: [tool.execute.after, system.transform, event], module: hooks/named.cjs, filter: {eventTypes: [session.idle]}}
    - {name: thrower, events: [chat.message], module: hooks/throws.mjs, phase: before}
    - {name: spinner, events: [chat.message], module: hooks/spins.mjs, priority: 1}
`, map[string]string{
		"hooks/default.mjs": `import {writeFileSync} from "node:fs";
			export default {
				async onChatMessage(ctx, {text}) { console.log("noise"); ctx.inject(ctx.config.word + " " + text + " " + ctx.getFunctionState("plan").phase); },
				onToolBefore(ctx, {args}) { if (args.command === "rm") ctx.skip(); },
				onDispose(ctx) { writeFileSync("disposed", ctx.hookName); },
			};`,
		"hooks/named.cjs": `exports.onToolAfter = (ctx, {output}) => ctx.inject("saw " + output);
			exports.onEvent = (ctx, {type}) => ctx.inject("heard " + type);
			exports.onSystemTransform = (ctx, {system}) => {
				ctx.replaceBlock("active_functions", "tags: " + ctx.getBlocks().map((block) => block.tag));
				ctx.removeBlock("available_skills");
				system.push("pushed");
			};`,
		"hooks/throws.mjs": `export function onChatMessage() { throw new Error("boom"); }`,
		"hooks/spins.mjs":  `export function onChatMessage() { for (;;); }`,
	})
	r.say("|plan| there")
	system := strings.Join(r.Turn.System(t.Context(), r.lead, []string{"Host.\n\n## Skills\n- a\n\nMore host."}), "|")
	r.has(system, "Host.|More host.|tags: text,available_skills,text,active_functions,text|", "|pushed", "!## Skills")
	r.has(system, "hi there active", "the hook thrower failed", "boom", "hooks/spins.mjs of dev: onChatMessage did not return")
	r.has(r.tool("read", `{}`, "text"), "saw text")
	r.must(r.Turn.BeforeTool(t.Context(), r.lead, &turn.ToolCall{Tool: "read", Args: []byte(`{"command":"rm"}`)}))
	r.has(fmt.Sprint(r.Turn.BeforeTool(t.Context(), r.lead, &turn.ToolCall{Tool: "bash", Args: []byte(`{"command":"rm"}`)})), "the hook documented skipped")
	r.stop("Done.")
	r.say("again")
	r.prompt("heard session.idle", "hi again", "!did not return")

	other := r.lead
	other.Role, other.Session = "", "other"
	r.has(r.Turn.AfterTool(t.Context(), other, turn.ToolCall{Tool: "read", Output: "text"}), "!saw")
	r.Close()
	if name, err := os.ReadFile(filepath.Join(r.lead.Workspace, "disposed")); string(name) != "documented" {
		t.Errorf("onDispose left %q, %v", name, err)
	}
}

func TestAModuleThatGivesTooMuchIsToldTheLimit(t *testing.T) {
	useNode(t)
	r := newDev(t, "hooks: {custom: [{name: h, events: [tool.execute.after], module: big.mjs}]}", map[string]string{
		"big.mjs": `export const onToolAfter = (ctx) => ctx.inject("x".repeat(33 << 20));`,
	})
	r.has(r.tool("read", `{}`, "text"), "onToolAfter gave more than the limit of 32 MiB")
}

func TestAWorkspacesModuleWaitsForTrust(t *testing.T) {
	useNode(t)
	r := newDev(t, "hooks: {custom: [{name: h, events: [chat.message], module: rolebox/hook.mjs}]}", nil)
	r.write("rolebox/hook.mjs", `export const onChatMessage = (ctx) => ctx.inject("it ran");`)
	r.say("one")
	r.prompt("waits for `rolebox trust`", "!it ran")
	r.must(config.Trust(r.lead.Workspace))
	r.say("two")
	r.prompt("it ran")
}

func TestHandlersAndExtensions(t *testing.T) {
	useNode(t)
	r := newDev(t, `functions: [count]
hooks: {recovery: {edit_error: {chain: [{strategy: mine, config: {tip: breathe}}]}}}
extensions:
  conditions: [{name: has, module: more.mjs}]
  observe_events: [{name: any_event, module: more.mjs}]
  recovery_patterns: [{name: quota, module: more.mjs}]
  recovery_strategies: [{name: mine, module: more.mjs}]
`, map[string]string{
		"functions/count.md": "---\nhandlers: count.mjs\nobserve: [{on: any_event}]\ntransitions: [{when: has(log), activate: [plan]}]\n---\nCount.",
		"functions/count.mjs": `export const onToolAfter = (ctx) => ctx.state.set("n", (ctx.state.get("n") ?? 0) + 1);
			export function onIdle(ctx) { if (ctx.state.get("n") === 2) ctx.artifact.append("log", ctx.query.lastMessage()); }
			export function shouldContinue(ctx) { ctx.requestContinuation("only " + ctx.state.get("n")); return ctx.state.get("n") < 2; }`,
		"more.mjs": `export const handler = (name, env) => env.artifact.read(name) === "Two.";
			export const handle = (ctx) => ["observed " + ctx.eventName];
			export const category = "edit_error", match = (error) => error.includes("quota");
			export const execute = (ctx) => ctx.inject(ctx.stepConfig.tip);`,
	})
	r.say("|count| go")
	r.prompt("observed message", "!You are planning")
	r.tool("read", `{}`, "x")
	r.stop("One.", "only 1")
	r.has(r.tool("deploy", `{}`, "Error: quota"), "breathe")
	r.stop("Two.")
	r.prompt("You are planning")
}

func TestRecoveryAdvisesAndRetriesWithinItsCaps(t *testing.T) {
	r := newDev(t, "hooks: {builtin: {bash_file_read_guard: true, json_error: false}, recovery: {session_error: {chain: [{strategy: retry, config: {backoff_ms: 1, max_retries: 1}}]}}}", nil)
	r.say("go")
	for _, want := range []string{"Read the file again", "Read the file again", "!Read"} {
		r.has(r.tool("edit", `{}`, "Error: no match"), want)
	}
	r.has(r.tool("bash", `{"command":"cat a"}`, ""), "read tool")
	if advice := r.tool("bash", `{"command":"mkdir a"}`, "") + r.tool("todo", `{}`, "Error: invalid JSON") + r.tool("webfetch", `{}`, "redirect"); advice != "" {
		t.Errorf("got %q", advice)
	}
	r.event(r.lead, turn.Failed, "aborted")
	r.event(r.lead, turn.Failed, "invalid API key")
	r.event(r.lead, turn.Failed, "503 overloaded")
	r.say(r.notice("[auto-recovery session_error]").Text)
	r.event(r.lead, turn.Failed, "503 overloaded")
	r.event(r.lead, turn.Failed, "prompt is too long")
	r.notice("[auto-recovery context_window]")
}

func TestTheCopilotIsCappedAndApprovesNothing(t *testing.T) {
	r := newDev(t, `subagents: [{name: Judge, prompt: Judge.}]
copilot:
  enabled: true
  llm: {role: judge}
  rules:
    - {id: bad, match: {pattern: "("}, action: continue}
    - {id: quiet, match: {contains: FINISHED}, action: skip}
    - {id: next, match: {pattern: "[Ss]hall I"}, action: continue, reply: Yes.}
`, nil)
	r.say("go")
	r.stop("Shall I go on? All finished.")
	r.stop("Shall I force-push to main?")
	r.stop("Shall I go on? I need your approval first.")
	go func() { (<-r.turns).say(`Sure: {"advance": true, "replyText": "Do the docs."}`) }()
	r.stop("The code is written.", "[copilot-auto: llm] Do the docs.")
	for range 9 {
		r.stop("Shall I go on?", "[copilot-auto: rule:next] Yes.", "approves nothing")
	}
	r.stop("Shall I go on?")
}

func TestOnlyAPersonAnswersASignalThatAsks(t *testing.T) {
	r := newDev(t, "copilot: {enabled: true, rules: [{id: always, match: {pattern: .}, action: continue}]}", nil)
	news := machine.Reminder("[GRAPH COMPLETE]")
	r.say("go")
	r.call(r.lead, "signal", `{"type":"need_approval"}`)
	r.stop("Over to you.")
	r.say(news)
	r.stop("The graph is done.")
	r.say("Here is my answer.")
	r.stop("Half done.", "[copilot-auto")
	r.call(r.lead, "signal", `{"type":"blocked"}`)
	r.stop("The workers have it.")
	r.say(news)
	r.stop("Nearly done.", "[copilot-auto")
}

func TestAHookIsLoadedAgainAfterAnotherEndsTheProcess(t *testing.T) {
	useNode(t)
	r := newDev(t, `hooks:
  custom:
    - {name: keeper, events: [chat.message], module: keeps.mjs}
    - {name: quitter, events: [chat.message], module: quits.mjs}
`, map[string]string{
		"keeps.mjs": `let loads = 0;
			export const onLoad = () => loads++, onChatMessage = (ctx, {text}) => ctx.inject(text + " after " + loads);`,
		"quits.mjs": `export const onChatMessage = () => process.exit(1);`,
	})
	for _, text := range []string{"one", "two", "three"} {
		r.say(text)
		r.prompt(text + " after 1")
	}
}
