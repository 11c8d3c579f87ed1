title: Codex
package: "@openai/codex@0.177.4"
capabilities:
  Tools: An MCP server in `config.toml`.
  Roles: A profile for each role, started with `codex -p ROLE`.
  Sub-agents: Agent types of `spawn_agent`, each with its own prompt, model and tool policy.
  Sessions: Each call names its thread.
  Read-only mode: Each call names the sandbox mode, and tools that change the workspace refuse in `read-only`.
  Turn hooks: Codex's hooks add memories and other sections as context when they change, guard calls, and report results, compactions and the end of a turn.
  Workers: A headless `codex exec` for each turn, with its parent's sandbox and approvals.
  Waking a session: The Stop hook while a turn is ending, and otherwise `codex queue`.
  Transcripts: "`codex app-server`, started on first use and ended when idle."
limits:
  Forks: Codex forks whole turns, so a fork at a message has the rest of its turn too.
  Cost and todos: Codex records no prices, and its app server lists no plan updates, so the session tools show neither.
  Hooks: Codex runs a hook only after the user has trusted it. Until then no section is added to the prompt, an edited prompt needs a sync to reach a sub-agent, and Codex's own tools obey only the denials that a whole role tree shares.
  Changing the prompt: A hook can only append to the history, so a changed section is sent again and the old one stays until a compaction.
  Rewriting a message: A hook cannot change what the user typed, so a rewritten message is added beside it.
  Compaction: A hook cannot add to the summary, so what must be kept is sent again after it.
  Failed turns and deleted sessions: Codex has no hook for either.
  Hiding tools: Codex reads a thread's tools once, so a tool cannot be left out of a single request.
  Slash commands: Codex takes none from a server.
  Waking a headless session: "`codex exec` exits without answering a queued message, and a spawned sub-agent has no queue of its own. Neither is woken between turns."
  Silent notices: Codex answers every queued message, so a notice that wants no answer is not sent.
  A worker's sub-agents: A spawned thread would share the worker's server and count as the worker, so workers have no `spawn_agent`.
  A worker's settings: Codex does not tell a server its command line, so a worker gets its parent's sandbox mode, profile and `config.toml`, but no other flag.
  Permission rules: A hook cannot ask the user, so Codex's own approvals decide where a rule says `ask`.
  New roles, sub-agents and models: Codex reads them from files when it starts, so they need a sync.
  A sub-agent's provider: Codex keeps a sub-agent on its parent's model provider.
  A sub-agent's tool list: Codex gives a sub-agent the session's server settings, so it is offered the tools of the session's role. A call is still judged by its own role.
  Web search: It runs at the model provider, where no hook sees it, so it is denied to a whole role tree or not at all.
  Long results: Codex cuts the middle out of a result past about 12 KB for some models. Its limit is per tool, and sync raises it for the read-only tools that return pages. A script's output is cut past 40 KB, so a page has at most 32 KB.
  Sampling: Codex has no setting for `temperature` or `top_p`.
  Environment: Codex passes a server only the variables that are named in `env_vars`.
withheld:
  graph_worker_tools: Codex reads a server's tools once, unless an unfinished feature is switched on, so a hidden tool could not be shown later
  graph_worker_code: a server cannot call a tool through Codex's approvals. Most of OpenAI's models call every tool from Codex's own scripts anyway
