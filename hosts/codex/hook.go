package codex

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"rolebox/generated/tools"
	"rolebox/handlers/call"
	"rolebox/handlers/role"
	"rolebox/handlers/turn"
	"rolebox/spec/contract"
)

// HookEvent is the input of HookTool.
type HookEvent struct {
	Event string `json:"event"`
	// SessionID is the top thread's, also in a sub-agent's events.
	SessionID    string          `json:"session_id"`
	AgentType    string          `json:"agent_type"`
	Prompt       string          `json:"prompt"`
	ToolName     string          `json:"tool_name"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
	LastMessage  string          `json:"last_assistant_message"`
}

// HookAnswer is what Codex reads from a hook. The zero value changes nothing.
type HookAnswer struct {
	// Decision "block" makes a stopping thread go on, with Reason as its message.
	Decision string     `json:"decision,omitempty"`
	Reason   string     `json:"reason,omitempty"`
	Output   hookOutput `json:"hookSpecificOutput,omitzero"`
}

type hookOutput struct {
	Event    string `json:"hookEventName"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
	// Input needs the Decision "allow", which leaves Codex's own approvals in force.
	Input json.RawMessage `json:"updatedInput,omitempty"`
}

// Hook answers an event of the caller's thread, given the session's role in caller.
func (t *Threads) Hook(ctx context.Context, caller contract.Caller, event HookEvent) HookAnswer {
	if event.Event == subagentStart && isAgentOf(caller.Role, event.AgentType) {
		t.update(caller.Session, func(state *thread) { state.agent = event.AgentType })
	}
	caller, err := t.identify(caller, event.SessionID != caller.Session)
	var agent *role.Agent
	if err == nil && caller.Role != "" {
		agent, err = t.roles.Agent(caller.Host, caller.Workspace, caller.Role)
	}
	if event.Event == preToolUse {
		made := event.toolCall(agent)
		given := made.Args
		// Codex lets a call through when its hook fails, so a failure must be a refusal.
		if err = cmp.Or(err, refusal(agent, event)); err == nil {
			err = t.hooks.BeforeTool(ctx, caller, &made)
		}
		switch {
		case err != nil:
			return HookAnswer{Output: hookOutput{Event: event.Event, Decision: "deny", Reason: call.Failure(err).Text}}
		case !bytes.Equal(made.Args, given):
			return HookAnswer{Output: hookOutput{Event: event.Event, Decision: "allow", Input: made.Args}}
		}
		return HookAnswer{}
	}
	if err != nil {
		return HookAnswer{} // the next tool call reports it to the model
	}
	var note string
	switch event.Event {
	case stop, subagentStop:
		return t.stop(ctx, caller, event.LastMessage)
	case postCompact:
		t.compacted(ctx, caller)
		return HookAnswer{}
	case sessionStart, subagentStart:
		t.hooks.Event(ctx, caller, turn.Event{Kind: turn.Active})
	case promptSubmit:
		// The message itself cannot be changed, and one that only lost a prefix says nothing new.
		if message := t.hooks.Message(ctx, caller, event.Prompt); !strings.Contains(event.Prompt, message) {
			note = "Take the user's message to be this:\n\n" + message
		}
	case postToolUse:
		note = t.hooks.AfterTool(ctx, caller, event.toolCall(agent))
	}
	if added := paragraphs(append(t.news(ctx, caller, agent), note)...); added != "" {
		return HookAnswer{Output: hookOutput{Event: event.Event, Context: added}}
	}
	return HookAnswer{}
}

// refusal applies an agent's policy to one of Codex's calls. A nil agent may do anything.
func refusal(agent *role.Agent, event HookEvent) error {
	var input struct {
		AgentType string `json:"agent_type"`
	}
	_ = json.Unmarshal(event.ToolInput, &input) // other tools have other inputs
	switch {
	case agent == nil:
	case !allowsNative(agent, event.ToolName):
		return agent.Denial(usualName(agent, event.ToolName))
	case isSpawn(event.ToolName):
		// Codex offers every agent the whole tree of sub-agents.
		if isAgentOf(agent.ID, input.AgentType) && !strings.HasPrefix(input.AgentType, agent.ID+role.Separator) {
			return agent.Denial("spawning " + input.AgentType + ", which is not one of its sub-agents")
		}
	}
	return nil
}

// toolCall puts a call in the terms that all hosts share.
func (e HookEvent) toolCall(agent *role.Agent) turn.ToolCall {
	shared := turn.ToolCall{Tool: usualName(agent, e.ToolName), Args: e.ToolInput}
	if shared.Ours = strings.HasPrefix(e.ToolName, "mcp__"+serverName+"__"); shared.Ours {
		shared.Args = call.Spelled(tools.All, shared.Tool, shared.Args)
	}
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	switch {
	case json.Unmarshal(e.ToolResponse, &shared.Output) == nil:
	case json.Unmarshal(e.ToolResponse, &result) == nil && result.Content != nil:
		for _, part := range result.Content {
			shared.Output = paragraphs(shared.Output, part.Text)
		}
		shared.Failed = result.IsError
	default:
		shared.Output = string(e.ToolResponse)
	}
	return shared
}

// stop reports the end of a turn. A notice that this gives rise to continues the turn.
func (t *Threads) stop(ctx context.Context, caller contract.Caller, lastMessage string) (answer HookAnswer) {
	state := t.update(caller.Session, func(state *thread) { state.stopping = true })
	caller.Headless = !takesQueuedMessages(caller.Session, state.facts)
	t.hooks.Event(ctx, caller, turn.Event{Kind: turn.Idle, Text: lastMessage})
	t.update(caller.Session, func(state *thread) {
		if len(state.notices) > 0 {
			answer = HookAnswer{Decision: "block", Reason: paragraphs(state.notices...)}
		}
		state.stopping, state.notices = false, nil
	})
	return answer
}
