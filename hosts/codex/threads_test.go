package codex

import (
	"fmt"
	"log/slog"
	"testing"

	"rolebox/handlers/turn"
	"rolebox/handlers/worker"
	"rolebox/hosts/codex/tomldoc"
	"rolebox/spec/contract"
)

const crew = `-- codex/rolebox/r/role.yaml --
name: R
prompt: p
subagents:
  - name: Git
    prompt: p
    permission: {bash: deny}
    tools: {"mcp__mail__*": false, docs_write: false}
  - {name: Reader, prompt: p, tools: {write: false, edit: false, task: false}}
  - {name: Boss, prompt: p, permission: {"*": deny, task: allow}}
-- codex/sessions/1/2/3/rollout-x-aa.jsonl --
{"payload": {"cwd": "/project"}}
-- codex/sessions/1/2/3/rollout-x-bb.jsonl --
{"payload": {"agent_role": "r--git", "parent_thread_id": "aa"}}
-- codex/sessions/1/2/3/rollout-x-cc.jsonl --
{"payload": {"agent_role": "explorer", "parent_thread_id": "bb"}}
-- codex/sessions/1/2/3/rollout-x-ee.jsonl --
{"payload": {"agent_role": "r--reader", "parent_thread_id": "aa"}}
-- codex/sessions/1/2/3/rollout-x-ff.jsonl --
{"payload": {"agent_role": "r--boss", "parent_thread_id": "aa"}}
`

func newThreads(t *testing.T, archive string) *Threads {
	return NewThreads(newTarget(t, archive).Roles, &turn.Hooks{Log: slog.New(slog.DiscardHandler)}, "")
}

func TestWhichCallsTheHookRefuses(t *testing.T) {
	threads := newThreads(t, crew)
	for _, tt := range []struct {
		thread, tool, input string
		refused             bool
	}{
		{"aa", "Bash", `{"command": "rm x"}`, false},
		{"bb", "Bash", `{"command": "rm x"}`, true},
		{"bb", "mcp__mail__send", `{}`, true},
		{"bb", "mcp__docs__write", `{}`, true},
		{"bb", "mcp__docs__read", `{}`, false},
		{"aa", "spawn_agent", `{"agent_type": "r--reader"}`, false},
		{"bb", "spawn_agent", `{"agent_type": "r--reader"}`, true},
		{"aa", "collaborationspawn_agent", `{"agent_type": "r--reader"}`, false},
		{"bb", "collaborationspawn_agent", `{"agent_type": "r--reader"}`, true},
		{"ee", "collaborationspawn_agent", `{}`, true},
		{"ee", "collaborationsend_message", `{}`, false},
		{"ff", "collaborationwait_agent", `{}`, false},
		{"ff", "multi_agent_v1wait_agent", `{}`, false},
		{"cc", "Bash", `{"command": "rm x"}`, true}, // it acts as the thread that spawned it
		{"dd", "Bash", `{"command": "ls"}`, true},   // its role is unknown
	} {
		caller := contract.Caller{Host: contract.Codex, Role: "r", Session: tt.thread}
		answer := threads.Hook(t.Context(), caller, HookEvent{Event: preToolUse, SessionID: "aa", ToolName: tt.tool, ToolInput: []byte(tt.input)})
		if (answer.Output.Decision == "deny") != tt.refused {
			t.Errorf("%v: got %+v", tt, answer.Output)
		}
	}
}

func TestAPluginsDirectoryIsNotTakenForTheWorkspace(t *testing.T) {
	threads := newThreads(t, crew)
	caller := contract.Caller{Session: "aa", Workspace: inHome("plugins/cache/rolebox/1")}
	if got := must(threads.Identify(caller, TurnFacts{})).Workspace; got != "/project" {
		t.Errorf("the workspace is %s", got)
	}
	caller.Session = "dd"
	if _, err := threads.Identify(caller, TurnFacts{}); err == nil {
		t.Error("a thread without a record got a workspace")
	}
}

func TestOnlyChangedSectionsAreSent(t *testing.T) {
	got := changedSections([]string{"same", "old", "## Active functions\nplan", "shown once", ""}, []string{"same", "new", "", "", "added"})
	if want := `["new" "The earlier section \"Active functions\" is now empty." "added"]`; fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q", got)
	}
}

func TestAWorkersSandbox(t *testing.T) {
	session, terminal := contract.Caller{Host: contract.Codex, Session: "aa"}, contract.Caller{Host: contract.CLI}
	for _, tt := range []struct {
		name                   string
		parent                 contract.Caller
		configured, seen, role string
		want                   string
	}{
		{"the parent's", session, fullAccess, workspaceWrite, "r", workspaceWrite},
		{"the parent's, when wider", session, readOnly, fullAccess, "r", fullAccess},
		{"a mode that is not known", session, fullAccess, "novel", "r", readOnly},
		{"a parent that has made no call", session, fullAccess, "", "r", workspaceWrite},
		{"nor more than the settings give it", session, readOnly, "", "r", readOnly},
		{"a read-only parent", contract.Caller{ReadOnly: true}, fullAccess, "", "r", readOnly},
		{"the command line has the user's", terminal, readOnly, "", "r", readOnly},
		{"a role that may not edit, without hooks", session, fullAccess, fullAccess, "r--reader", readOnly},
	} {
		t.Run(tt.name, func(t *testing.T) {
			threads := newThreads(t, crew+fmt.Sprintf("-- codex/config.toml --\nsandbox_mode = %q", tt.configured))
			must(threads.Identify(session, TurnFacts{SandboxMode: tt.seen}))
			if _, got, err := threads.planWorker(worker.Turn{Parent: tt.parent, Agent: tt.role}); got != tt.want || err != nil {
				t.Errorf("got %s, %v; want %s", got, err, tt.want)
			}
		})
	}
}

func TestAWorkerKeepsWhatTheUserPutInItsParentsProfile(t *testing.T) {
	target := newTarget(t, "-- codex/rolebox/r/role.yaml --\n{name: R, prompt: p, model: big}")
	apply(t, must(target.Sync(binary)))
	s := must(newSyncer())
	limit := serverKey("tools", "hashline_edit", "approval_mode")
	doc := must(readDoc(inHome("r.config.toml")))
	must(0, doc.Set(limit, "prompt"))
	must(0, doc.Set(tomldoc.Path{"features", "multi_agent_v2", "enabled"}, true))
	must(0, s.put("r.config.toml", doc))
	apply(t, s.plan)

	profile, _, err := NewThreads(target.Roles, nil, "r").planWorker(worker.Turn{})
	got := must(tomldoc.Parse(must(profile.Content, err)))
	if got.Get(limit...) != "prompt" || got.Get("model") != nil || got.Get(promptKey) != nil ||
		got.Get("agents", "enabled") != false || got.Get("features", "multi_agent_v2") != false {
		t.Errorf("the worker's profile is:\n%s", profile.Content)
	}
}

func TestTheServersTimeLimitDoesNotCutTheStopHookShort(t *testing.T) {
	apply(t, must(newTarget(t, plain).Sync(binary)))
	doc := must(readDoc(inHome(configFile)))
	group := doc.Get("hooks", stop).([]any)[0].(map[string]any)
	hook, server := group["hooks"].([]any)[0].(map[string]any)["timeout"], doc.Get(serverKey("tool_timeout_sec")...)
	if hook == nil || hook != server {
		t.Errorf("the hook may take %v s, and the server %v", hook, server)
	}
}
