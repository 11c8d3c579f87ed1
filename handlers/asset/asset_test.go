package asset_test

import (
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"rolebox/generated/tools"
	"rolebox/handlers/asset"
	"rolebox/handlers/call"
	"rolebox/handlers/config"
	"rolebox/handlers/role"
	"rolebox/handlers/role/roletest"
	"rolebox/spec/contract"
)

const team = `-- codex/rolebox/lead/role.yaml --
{name: Lead, prompt: p, skills: [style]}
-- codex/rolebox/lead/skills/style/SKILL.md --
---
description: House style | short.
---
The lead's style.
-- codex/rolebox/lead/references/guide/setup.md --
before
İİİ a.b Needle
after
-- codex/rolebox/lead/subagents/left/role.yaml --
{name: Left, prompt: p, skills: [style, carving]}
-- codex/rolebox/lead/subagents/left/skills/style.md --
Left's style.
-- codex/rolebox/lead/subagents/left/skills/carving.md --
Carve.
-- codex/rolebox/lead/subagents/right/role.yaml --
{name: Right, prompt: p}
-- codex/rolebox/other/role.yaml --
{name: Other, prompt: p, skills: [baking, gone]}
-- codex/rolebox/other/skills/baking.md --
Bake.
`

func caller(t *testing.T, archive string) func(role, tool, args string) string {
	user := roletest.New(t, archive)
	pipeline := call.Pipeline{
		Tools: tools.All, Handlers: &tools.Handlers{Asset: &asset.Handler{Roles: role.NewLibrary(config.NewLoader())}},
		Complete: func(*contract.Caller) error { return nil }, Log: slog.New(slog.DiscardHandler),
	}
	return func(role, tool, args string) string {
		return pipeline.Call(t.Context(), contract.Caller{Host: contract.Codex, Role: role, Workspace: user.Workspace}, tool, []byte(args)).Text
	}
}

func TestWhatEachAgentFinds(t *testing.T) {
	call := caller(t, team)
	for _, tt := range []struct{ name, role, tool, args, want string }{
		{"its own wins a clash", "lead", "load_role_skill", `{"name":"style"}`, "The lead's style."},
		{"the rival stays in reach", "lead", "load_role_skill", `{"name":"lead/left/style"}`, "Left's style."},
		{"a descendant's", "lead", "load_role_skill", `{"name":"carving"}`, "Carve."},
		{"an ancestor's", "lead--right", "load_role_skill", `{"name":"Style"}`, "The lead's style."},
		{"not a sibling's", "lead--right", "load_role_skill", `{"name":"carving"}`, "Available skills: style. [not_found]"},
		{"not another role's", "lead", "load_role_skill", `{"name":"baking"}`, "[not_found]"},
		{"with no role, every role's", "", "load_role_skill", `{"name":"baking"}`, "Bake."},
		{"a reference by its path", "lead--left", "load_reference", `{"name":"references/guide/setup.md"}`, "Needle"},
		{"no other file by its path", "lead", "load_reference", `{"name":"../role.yaml"}`, "[not_found]"},
		{"an offset past the end", "lead", "load_reference", `{"name":"guide/setup","offset":999}`, "[invalid_argument]"},
		{"lines with context", "lead", "reference_search", `{"query":"A.B needle"}`, "setup.md:2\nbefore\n> **İİİ a.b Needle**\nafter"},
		{"a query is no pattern", "lead", "reference_search", `{"query":"a.*Needle"}`, "No matches"},
		{"a bar stays in its cell", "lead", "asset_search", `{"query":"house"}`, `House style \| short.`},
		{"problems have places", "", "asset_validate", `{"role_id":"other"}`, `skill "gone" is missing`},
		{"an unknown role", "laed", "asset_validate", `{}`, "[unknown_role]"},
	} {
		if got := call(tt.role, tt.tool, tt.args); !strings.Contains(got, tt.want) {
			t.Errorf("%s: %q is not in:\n%s", tt.name, tt.want, got)
		}
	}
}

func TestALongReferenceComesInPartsThatCoverIt(t *testing.T) {
	const length = 100_000
	call := caller(t, team+"-- codex/rolebox/lead/references/long.md --\n"+strings.Repeat("界", length))
	seen, parts := 0, 0
	for next := []string{"", "0"}; next != nil; parts++ {
		part := call("lead", "load_reference", `{"name":"long","offset":`+next[1]+`}`)
		if len(part) > 33_000 {
			t.Fatalf("Codex would cut a part of %d bytes", len(part))
		}
		seen += strings.Count(part, "界")
		next = regexp.MustCompile(`"offset": (\d+)`).FindStringSubmatch(part)
	}
	if seen != length || parts < 2 {
		t.Errorf("%d parts held %d of %d characters", parts, seen, length)
	}
}
