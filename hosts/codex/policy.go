package codex

import (
	"slices"
	"strings"

	"rolebox/handlers/permit"
	"rolebox/handlers/role"
	"rolebox/hosts/codex/tomldoc"
	"rolebox/spec/files"
)

// Codex's sandbox modes.
const (
	readOnly       = "read-only"
	workspaceWrite = "workspace-write"
	fullAccess     = "danger-full-access"
)

// usualNames returns what role files call a tool that a hook names.
func usualNames(tool string) []string {
	if rest, isMCP := strings.CutPrefix(tool, "mcp__"); isMCP {
		server, name, _ := strings.Cut(rest, "__")
		if server == serverName {
			return []string{name}
		}
		return []string{server + "_" + name}
	}
	switch {
	case isSpawn(tool):
		return []string{"task"}
	case strings.HasPrefix(tool, "collaboration"), strings.HasPrefix(tool, "multi_agent_v1"):
		// Whoever may spawn may also wait and talk.
		return []string{tool, "task"}
	}
	switch tool {
	case "Bash":
		return []string{"bash"}
	case "apply_patch":
		return []string{"edit", "write"}
	case "view_image":
		return []string{"read"}
	case "web_search":
		return []string{"websearch"}
	case "update_plan":
		return []string{"todowrite"}
	}
	return []string{tool}
}

// isSpawn allows for the namespace that a hook sees before the name with most models, as in "collaborationspawn_agent".
func isSpawn(tool string) bool {
	return strings.HasSuffix(tool, "spawn_agent") && !strings.HasPrefix(tool, "mcp__")
}

// usualName is the first of usualNames that the agent, which may be nil, is allowed.
func usualName(agent *role.Agent, tool string) string {
	names := usualNames(tool)
	return names[max(0, slices.IndexFunc(names, agent.Allows))]
}

// allowsNative applies a role's policy to a tool, under its usual name and the one that a hook sees.
func allowsNative(agent *role.Agent, tool string) bool {
	return agent.Allows(usualName(agent, tool)) && !agent.DeniesByName(tool)
}

// isBeyondCodex reports whether a rule needs a question, or a match on arguments other than commands and files.
func isBeyondCodex(rule files.Rule) bool {
	return rule.Action == files.Ask || rule.IsNarrowed() && !slices.Contains([]string{permit.Bash, permit.Edit}, rule.Tool)
}

// treeLacks returns a test of whether neither the agent nor any below it may use a tool.
// Only then can a setting switch it off, since sub-agents inherit the setting.
func treeLacks(root *role.Agent) func(tool string) bool {
	return func(tool string) bool {
		for agent := range root.Walk() {
			if allowsNative(agent, tool) {
				return false
			}
		}
		return true
	}
}

func agentLimits(lacks func(tool string) bool) []setting {
	if lacks("Bash") {
		return []setting{{tomldoc.Path{"features", "shell_tool"}, false}}
	}
	return nil
}

// sessionLimits are the settings that Codex takes from a profile but not from a sub-agent's file.
func sessionLimits(lacks func(tool string) bool) (settings []setting) {
	if lacks("apply_patch") {
		settings = append(settings, setting{tomldoc.Path{"sandbox_mode"}, readOnly})
	}
	return append(settings, searchLimit(lacks)...)
}

func searchLimit(lacks func(tool string) bool) []setting {
	if lacks("web_search") {
		return []setting{{tomldoc.Path{"web_search"}, "disabled"}}
	}
	return nil
}

// needHooks lists the agents that are denied a shell or edits which no setting takes from them.
func needHooks(root *role.Agent) (ids []string) {
	sandboxed := treeLacks(root)("apply_patch")
	for agent := range root.Walk() {
		if !allowsNative(agent, "apply_patch") && !sandboxed || !allowsNative(agent, "Bash") && !treeLacks(agent)("Bash") ||
			slices.ContainsFunc(agent.Permission, files.Rule.IsNarrowed) {
			ids = append(ids, agent.ID)
		}
	}
	return ids
}
