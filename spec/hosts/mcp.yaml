title: MCP client
package: "@modelcontextprotocol/sdk@1.32.3"
capabilities:
  Tools: "`rolebox mcp` serves them on standard input and output."
  Roles: "`--role` selects the skills, references and tool policy, and the prompt goes out as the server's instructions."
limits:
  Sessions: MCP has no session ids, so one connection is one session.
withheld:
  session_*: MCP gives a server no access to the conversation
  graph_*: an MCP client cannot be asked to start an agent; `rolebox graph run` runs a graph on a host that can
  task_*: an MCP client has no workers
  team_*: an MCP client cannot be asked to start an agent
