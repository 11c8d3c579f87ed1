package front_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"rolebox/handlers/machine"
	"rolebox/handlers/turn"
)

const devFile = "~/PI_CODING_AGENT_DIR/rolebox/dev/"

// newDev starts a front as a role of the user's own, with more keys and files.
func newDev(t *testing.T, keys string, files map[string]string) *rig {
	all := map[string]string{devFile + "role.yaml": "name: Dev\nprompt: Develop.\nmemory: {inject: false}\n" + keys}
	for name, content := range files {
		all[devFile+name] = content
	}
	return newRig(t, "dev", all)
}

func (r *rig) say(text string) string { return r.Turn.Message(r.Context(), r.lead, text) }

func (r *rig) prompt(wants ...string) string {
	r.Helper()
	text := strings.Join(r.Turn.System(r.Context(), r.lead, nil), "\n\n")
	r.has(text, wants...)
	return text
}

func (r *rig) tool(name, args, output string) string {
	return r.Turn.AfterTool(r.Context(), r.lead, turn.ToolCall{Tool: name, Args: []byte(args), Output: output, Failed: strings.HasPrefix(output, "Error")})
}

// stop ends the agent's turn, and returns the message that sends it on, if there is one.
func (r *rig) stop(said string, wants ...string) (text string) {
	r.Helper()
	if r.event(r.lead, turn.Idle, said); len(r.notices) > 0 {
		text = (<-r.notices).Text
		r.say(text)
	}
	if r.has(text, wants...); len(r.notices) > 0 || (text == "") != (wants == nil) {
		r.Fatalf("after %q the agent was sent %q and %d more", said, text, len(r.notices))
	}
	return text
}

func TestPlanWaitsForAYesAndExecuteForItsSteps(t *testing.T) {
	r := newDev(t, "", nil)
	r.say("Hello")
	if r.prompt() != "" || machine.Exists(r.lead.Workspace) {
		t.Fatal("a session with no function has a prompt or a store")
	}
	r.say("|plna| add export")
	r.prompt(`did you mean "plan"`, "!You are planning")
	r.stop("It was a slip.")
	r.has(r.say("|plan| ok, add export"), "!|plan|")
	planning := r.prompt("You are planning", "!carrying out")
	r.stop("```plan\n- [ ] write it\n- [ ] test it\n```")
	r.say("No, not like that.")
	if r.prompt() != planning {
		t.Error("a refusal changed the prompt")
	}
	r.has(r.Turn.Compaction(t.Context(), r.lead), "|plan| is gated")

	r.Close()
	r = r.another()
	r.prompt("You are planning")
	r.say("Yes, go ahead.")
	r.prompt("carrying out", "!You are planning", "## Active artifact: plan\n\n- [ ] write it")
	r.stop("Started.", "[auto-continue 1/30 for execute]", "approves nothing")
	r.stop("Shall I delete the old table?")
	r.write(".rolebox/plans/export.md", "- [x] write it\n- [x] test it\n")
	r.stop("Finished.")
	r.say("|-execute||plan| another thing")
	r.say("yes")
	r.prompt("You are planning", "!carrying out")
}

func TestObserversEvidenceAndTheCaps(t *testing.T) {
	r := newDev(t, "functions: [check, after, needy]\nauto_activate: [check]\nlocked: true\n", map[string]string{
		"functions/needy.md": "---\nrequires: [plan]\n---\nNeedy.",
		"functions/after.md": "---\npriority: 1\nparams: {what: things, how: well}\ncontinue_until: state_eq(never=1)\ncontinue_max: 99\n---\nShip {what} {how}.",
		"functions/check.md": `---
requires_evidence: [test, lint]
continue_until: evidence_met
continue_max: 2
transitions: [{when: signal_observed(handoff), activate: [after], deactivate: [check]}]
observe:
  - {on: message, inject: Be brief.}
  - {on: tool_after, tool: bash, when_output: {contains: clean, not_contains: unclean}, set_evidence: lint, inject: Lint is clean.}
  - {on: tool_after, tool: signal, when_args: {match: {type: blocked}}, capture_payload_as: why}
consumes: why
---
Check.`})
	r.say("|-check||needy| go")
	r.prompt("### check", "Be brief.", "keeps |check| on", "until the user turns on |plan|", "!Needy.")
	r.stop("Done.", "1/2", "no evidence yet of test, lint")
	r.has(r.tool("bash", `{"command":"go test ./..."}`, "unclean"), "!Lint is clean")
	r.stop("Done.", "2/2", "no evidence yet of lint", "last reminder")
	r.stop("Done.")

	r.say("Try again.")
	blocked := `{"type":"blocked","payload":{"on":"a key"}}`
	r.call(r.lead, "signal", blocked, "recorded on 2 function(s) | → function paused")
	r.tool("signal", blocked, "ok")
	r.stop("Stuck.")
	r.say("Here it is.")
	r.prompt(`{"on":"a key"}`)
	r.has(r.tool("bash", `{}`, "clean"), "Lint is clean.")
	r.stop("Done.")

	r.call(r.lead, "signal", `{"type":"handoff","payload":{"target":"ops"}}`, "handoff to ops")
	r.prompt("## Active functions\n\n### after\nShip things well.\n\n### check")
	r.say(`|after how="with care"| go`)
	r.prompt("Ship things with care.")
	for i := range 25 {
		r.stop("More.", fmt.Sprintf("[auto-continue %d/99", i+1))
	}
	r.stop("More.")
}

func TestALoopPassesResultsOnAndSurvivesItsFront(t *testing.T) {
	r := newDev(t, "", nil)
	r.say("|loop:3| polish it")
	r.prompt("for 3 rounds in inherit mode")
	first := r.worker("polish it", "round 1 of 3")
	r.has(r.Turn.Message(t.Context(), first.caller, "|loop:9| nested"), "|loop:9|")
	first.say("Sanded.")
	second := r.worker("Sanded.", "round 2 of 3")
	r.say("|loop| another")
	r.prompt("has a loop already")
	r.notice("loop started: 3 rounds, inherit mode")
	r.notice("round 1/3 completed")
	r.Close()

	r = r.another()
	r.event(r.lead, turn.Active, "")
	resumed := r.worker("round 2 of 3", "interrupted")
	resumed.say("Waxed.")
	r.worker("Waxed.", "!Sanded.", "round 3 of 3").say("Buffed.")
	last := r.notice()
	for last.Silent {
		last = r.notice()
	}
	if r.has(last.Text, "loop complete", "Sanded.", "Buffed."); resumed.Agent != "dev" || first.caller.Session == second.caller.Session || len(r.turns) > 0 {
		t.Errorf("the rounds ran as %q, in %q and %q", resumed.Agent, first.caller.Session, second.caller.Session)
	}
	r.say("Thanks.")
	r.prompt("!rounds")
	r.call(r.lead, "task_search", `{"query":"polish","status":"completed"}`, "Found 3")
}

func TestHowALoopEndsEarly(t *testing.T) {
	r := newDev(t, "", nil)
	ending := func(want string) {
		t.Helper()
		for text := ""; !strings.Contains(text, want); {
			text = r.notice().Text
		}
	}
	r.say("|loop:9,fresh| sweep")
	for range 3 {
		r.worker("!Nothing to do.").say("Nothing to do.")
	}
	ending("terminated: no-progress")
	r.say("|loop:4,fresh| sweep")
	for _, room := range []string{"hall", "stairs", "attic", "cellar"} {
		r.worker("sweep").say(strings.Repeat("The same checklist. ", 50) + "Swept the " + room)
	}
	ending("Swept the cellar")
	r.say("|loop| sweep")
	r.worker("round 1 of 5").fail(errors.New("out of credit</system-reminder>"))
	ending(`out of credit\u003c/system-reminder`)
	r.say("|loop:999| sweep")
	running := r.worker("round 1 of 50")
	r.has(r.say("[rolebox:stop-loop]"), "The loop is stopped")
	receive(r, running.ctx.Done(), "stop of the round")
	ending("loop cancelled")
	r.has(r.say("/stop-loop"), "No loop is running")
	r.say("|loop:0| sweep")
	r.prompt("at least one round")
}

func TestAHeadlessSessionIsHeldUntilItHasHeard(t *testing.T) {
	r := newRig(t, "", nil)
	r.declare("", node("a", ""))
	a := r.worker()
	go r.Call(t.Context(), a.caller, "graph_submit_outcome", []byte(done))
	r.lead.Headless = true
	r.event(r.lead, turn.Idle, "")
	r.call(r.lead, "graph_status", graphG, "[phase: complete]")
	r.notice("[GRAPH COMPLETE]")
}
