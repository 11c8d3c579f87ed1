title: Skills, references and functions
doc: |
  An agent sees its own assets, its ancestors' and its descendants', but not its siblings'.
  With no role selected, the tools see every top-level role. Where assets share a name, the one in
  the caller's prompt wins, then the deepest; `owner/name` reaches any of them. [Roles](../roles.md) describes the files.
tools:
  load_role_skill:
    summary: Load a skill's instructions by name.
    doc: A miss lists the names that the caller can load.
    effects: &reads {read_only: true, open_world: false}
    params:
      name: &name {type: string, required: true, min: 1, max: 1000}
      offset: &offset {type: integer, min: 0, default: 0, hidden: true, doc: 'The byte to start at. A text past 128 KiB (32 KB on Codex, 48 KB on opencode and dsh) comes in parts, and each gives the next offset.'}
    errors: [not_found]
  load_reference:
    summary: Load a reference document by name.
    doc: A skill's reference also answers to `skill/name`, and any reference to its path below the role or skill.
    effects: *reads
    params:
      name: *name
      offset: *offset
    errors: [not_found]
  reference_search:
    summary: Find the lines of reference documents that contain a text.
    effects: *reads
    params:
      query: &query {type: string, required: true, min: 1, max: 1000}
      case_sensitive: {type: boolean, default: false}
      limit: {type: integer, min: 1, max: 50, default: 10}
      context_lines: {type: integer, min: 0, max: 10, default: 2}
      role_id: &role {type: string, doc: 'Only this agent and its descendants, as `role/child` or `role--child`.'}
      format: &format {type: string, enum: [markdown, json], default: markdown, hidden: true}
    errors: [not_found]
  asset_search:
    summary: Find skills, functions and references by name or description.
    doc: Assets with every word are returned; if there are none, those with some. A word scores 3 in the name and 1 in the description, and the exact name 10 more.
    effects: *reads
    params:
      query: *query
      type: {type: string, enum: [skill, function, reference, all], default: all}
      role_id: *role
      limit: {type: integer, min: 1, max: 50, default: 20}
      format: *format
    errors: [not_found]
  asset_inspect:
    summary: Show an asset's owner, file and metadata, without its text.
    effects: *reads
    params:
      name: *name
      type: {type: string, required: true, enum: [skill, function, reference]}
    errors: [not_found]
  asset_validate:
    summary: Check role files for mistakes.
    doc: The checks are those of `rolebox validate`. The first 50 problems are shown, errors first.
    effects: *reads
    params:
      role_id: *role
    errors: [not_found]
  asset_hot_reload:
    summary: Reread all roles from disk.
    doc: Edits take effect by themselves; this also catches one that kept a file's size and time, and names the roles that do not load. `ROLEBOX_HOT_RELOAD=0` turns the tool off.
    effects: *reads
