package codex

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"rolebox/handlers/config"
	"rolebox/hosts/codex/tomldoc"
)

// HookTool is the tool that Codex's hooks call. It is never listed, so no model can.
const HookTool = "codex_hook"

// The events, as Codex names them.
const (
	sessionStart  = "SessionStart"
	promptSubmit  = "UserPromptSubmit"
	subagentStart = "SubagentStart"
	preToolUse    = "PreToolUse"
	postToolUse   = "PostToolUse"
	postCompact   = "PostCompact"
	stop          = "Stop"
	subagentStop  = "SubagentStop"
)

// hook is one event that we listen to. Codex asks the user again whenever a definition changes.
type hook struct {
	event string
	// stateName is the event in the keys of [hooks.state].
	stateName string
	// fields are the parts of the event that fill a HookEvent.
	fields      []string
	addsContext bool
}

var hooks = []hook{
	{sessionStart, "session_start", nil, true},
	{promptSubmit, "user_prompt_submit", []string{"prompt"}, true},
	{subagentStart, "subagent_start", []string{"agent_type"}, true},
	{preToolUse, "pre_tool_use", []string{"tool_name", "tool_input"}, false},
	{postToolUse, "post_tool_use", []string{"tool_name", "tool_input", "tool_response"}, true},
	{postCompact, "post_compact", nil, false},
	{stop, "stop", []string{"last_assistant_message"}, false},
	{subagentStop, "subagent_stop", []string{"last_assistant_message"}, false},
}

func (h hook) definition() map[string]any {
	input := map[string]any{"event": h.event, "session_id": "${session_id}"}
	for _, field := range h.fields {
		input[field] = "${" + field + "}"
	}
	handler := map[string]any{"type": "mcp_tool", "server": serverName, "tool": HookTool, "input": input, "timeout": 30}
	if h.event == stop {
		handler["timeout"] = holdSeconds
	}
	if h.addsContext {
		handler["additionalContextLimit"] = 10000 // Codex's ceiling, in tokens; it moves more to a file
	}
	return map[string]any{"hooks": []any{handler}}
}

// isOurHook accepts a group that holds our handler and no other.
func isOurHook(group any) bool {
	table, _ := group.(map[string]any)
	handlers, _ := table["hooks"].([]any)
	if len(handlers) != 1 {
		return false
	}
	handler, _ := handlers[0].(map[string]any)
	return handler["server"] == serverName && handler["tool"] == HookTool
}

func setHooks(doc *tomldoc.Doc, on bool) error {
	for _, h := range hooks {
		var want map[string]any
		if on {
			want = h.definition()
		}
		// The user's review was of the old definition, and Codex would no longer honour it.
		if key, old := h.find(doc); key != nil && digest(old) != digest(want) {
			doc.Remove(key)
			if err := h.moveReviewsUp(doc); err != nil {
				return err
			}
		}
		if err := doc.SetElement(tomldoc.Path{"hooks", h.event}, isOurHook, want); err != nil {
			return err
		}
	}
	return nil
}

// moveReviewsUp prepares for our hook to leave its place. Codex keeps its reviews of the user's own hooks by theirs.
func (h hook) moveReviewsUp(doc *tomldoc.Doc) error {
	groups, _ := doc.Get("hooks", h.event).([]any)
	gone := 0
	for place, group := range groups {
		if isOurHook(group) {
			gone++
		}
		if isOurHook(group) || gone == 0 {
			continue
		}
		table, _ := group.(map[string]any)
		handlers, _ := table["hooks"].([]any)
		for i := range handlers {
			from, to := h.stateKey(place, i), h.stateKey(place-gone, i)
			review, _ := doc.Get(from...).(map[string]any)
			doc.Remove(from)
			doc.Remove(to)
			for _, name := range slices.Sorted(maps.Keys(review)) {
				if err := doc.Set(slices.Concat(to, tomldoc.Path{name}), review[name]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (h hook) stateKey(group, handler int) tomldoc.Path {
	file := filepath.Join(config.RealPath(inHome("")), configFile)
	return tomldoc.Path{"hooks", "state", fmt.Sprintf("%s:%s:%d:%d", file, h.stateName, group, handler)}
}

// find returns the hook as doc has it, and the table in which Codex records the user's review of it.
func (h hook) find(doc *tomldoc.Doc) (stateKey tomldoc.Path, definition any) {
	groups, _ := doc.Get("hooks", h.event).([]any)
	i := slices.IndexFunc(groups, isOurHook)
	if i < 0 {
		return nil, nil
	}
	return h.stateKey(i, 0), groups[i]
}

func hookStateKeys(doc *tomldoc.Doc) (keys []tomldoc.Path) {
	for _, h := range hooks {
		if key, _ := h.find(doc); key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// hooksReviewed reports whether the user has trusted each of our hooks and left it on.
func hooksReviewed(doc *tomldoc.Doc) bool {
	keys := hookStateKeys(doc)
	return len(keys) == len(hooks) && !slices.ContainsFunc(keys, func(key tomldoc.Path) bool {
		state, _ := doc.Get(key...).(map[string]any)
		return state["trusted_hash"] == nil || state["enabled"] == false
	})
}
