// Code generated from the spec by go generate. DO NOT EDIT.

// Package hosts holds what the program knows about its hosts.
package hosts

import contract "rolebox/spec/contract"

// Withheld returns why a host cannot have a tool, or "" if it can.
func Withheld(host contract.Host, tool string) string {
	if host == "mcp" && tool == "graph_declare" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "mcp" && tool == "graph_submit_outcome" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "mcp" && tool == "graph_status" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "mcp" && tool == "graph_wait" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "mcp" && tool == "graph_audit" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "mcp" && tool == "graph_control" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "codex" && tool == "graph_worker_tools" {
		return "Codex reads a server's tools once, unless an unfinished feature is switched on, so a hidden tool could not be shown later"
	}
	if host == "mcp" && tool == "graph_worker_tools" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "codex" && tool == "graph_worker_code" {
		return "a server cannot call a tool through Codex's approvals. Most of OpenAI's models call every tool from Codex's own scripts anyway"
	}
	if host == "mcp" && tool == "graph_worker_code" {
		return "an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can"
	}
	if host == "opencode1" && tool == "graph_worker_code" {
		return "a plugin cannot call a tool through the host's permission checks"
	}
	if host == "opencode2" && tool == "graph_worker_code" {
		return "a plugin cannot call a tool through the host's permission checks"
	}
	if host == "mcp" && tool == "session_list" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "mcp" && tool == "session_read" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "mcp" && tool == "session_search" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "mcp" && tool == "session_info" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "mcp" && tool == "session_diff" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "mcp" && tool == "session_fork" {
		return "MCP gives a server no access to the conversation"
	}
	if host == "opencode2" && tool == "session_fork" {
		return "the sessions that a plugin is given have no way to fork"
	}
	if host == "mcp" && tool == "task_search" {
		return "an MCP client has no workers"
	}
	if host == "mcp" && tool == "task_budget" {
		return "an MCP client has no workers"
	}
	if host == "mcp" && tool == "task_graph" {
		return "an MCP client has no workers"
	}
	if host == "mcp" && tool == "task_chronology" {
		return "an MCP client has no workers"
	}
	if host == "mcp" && tool == "task_export" {
		return "an MCP client has no workers"
	}
	if host == "mcp" && tool == "team_list_roles" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_create" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_add" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_send_event" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_status" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_remove" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_delete" {
		return "an MCP client cannot be asked to start an agent"
	}
	if host == "mcp" && tool == "team_resume" {
		return "an MCP client cannot be asked to start an agent"
	}
	return ""
}

// Variables are rolebox's own environment variables, for hosts that pass on only those that are named.
var Variables = []string{
	"ROLEBOX_BRAVE_KEY",
	"ROLEBOX_BROWSER",
	"ROLEBOX_BROWSER_SANDBOX",
	"ROLEBOX_CONFIG_DIR",
	"ROLEBOX_DATA_DIR",
	"ROLEBOX_GRAPH_APPROVAL_POLICY",
	"ROLEBOX_GRAPH_COMMAND_CHECKS",
	"ROLEBOX_GRAPH_COMPLETION_POLICIES",
	"ROLEBOX_HASHLINE_WIDTH",
	"ROLEBOX_HOT_RELOAD",
	"ROLEBOX_JINA_KEY",
	"ROLEBOX_LOG_DIR",
	"ROLEBOX_LOG_FILE",
	"ROLEBOX_LOG_LEVEL",
	"ROLEBOX_LOG_MAX_BYTES",
	"ROLEBOX_LOG_RETAIN",
	"ROLEBOX_ROLE",
	"ROLEBOX_SEARXNG_URL",
	"ROLEBOX_TERMINAL_BACKEND",
	"ROLEBOX_WEB_ALLOW_PRIVATE",
	"ROLEBOX_WORKER",
}
