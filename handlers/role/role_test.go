package role_test

import (
	"fmt"
	"strings"
	"testing"

	"rolebox/handlers/config"
	"rolebox/handlers/role"
	"rolebox/handlers/role/roletest"
	"rolebox/spec/contract"
)

type bed struct {
	roletest.User
	t       *testing.T
	library *role.Library
}

// newBed takes "-- r/" as short for the directory of the user's role r.
func newBed(t *testing.T, archive string) bed {
	user := roletest.New(t, strings.ReplaceAll(archive, "-- r/", "-- codex/rolebox/r/"))
	return bed{user, t, role.NewLibrary(config.NewLoader())}
}

func (b bed) agent(id string) *role.Agent {
	b.t.Helper()
	agent, err := b.library.Agent(contract.Codex, b.Workspace, id)
	if err != nil {
		b.t.Fatal(err)
	}
	return agent
}

func (b bed) catalog() *role.Catalog { return b.library.Catalog(contract.Codex, b.Workspace) }

func (b bed) equal(got any, want string) {
	b.t.Helper()
	if fmt.Sprint(got) != want {
		b.t.Errorf("got %v, want %s", got, want)
	}
}

func (b bed) reports(parts ...string) {
	b.t.Helper()
	problems := fmt.Sprint(b.catalog().Problems())
	for _, part := range parts {
		if !strings.Contains(problems, part) {
			b.t.Errorf("%q is not among the problems %s", part, problems)
		}
	}
}

func (b bed) trust() {
	b.t.Helper()
	if err := config.Trust(b.Workspace); err != nil {
		b.t.Fatal(err)
	}
}

func (b bed) prompts() (all []string) {
	for agent := range b.catalog().Agents() {
		all = append(all, agent.ID+"="+strings.TrimSpace(agent.Instructions))
	}
	return all
}

func TestABrokenRoleIsSkippedAloneWithItsReason(t *testing.T) {
	for definition, reason := range map[string]string{
		"name: [":   "not valid YAML",
		"prompt: p": "name is missing",
		"name: R":   "has no prompt",
		"{name: R, prompt: p, prompt_file: gone.md}":      "does not exist",
		"{name: R, prompt: p, memory: {max_inject: 101}}": "memory.max_inject is invalid",
	} {
		t.Run(reason, func(t *testing.T) {
			b := newBed(t, "-- codex/rolebox/good/role.yaml --\n{name: G, prompt: g}\n-- r/role.yaml --\n"+definition)
			b.equal(b.prompts(), "[good=g]")
			if _, err := b.library.Agent(contract.Codex, b.Workspace, "r"); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestWhichSubagentWins(t *testing.T) {
	b := newBed(t, `-- r/role.yaml --
name: R
prompt: root
subagents:
  - {name: Twice, prompt: earlier}
  - {name: Twice, prompt: later}
  - {name: Same Name, prompt: inline}
  - {name: same-slug, prompt: inline}
  - {name: Stub}
  - {name: a--b, prompt: never}
-- r/subagents/one/role.yaml --
{name: Same Name, prompt: directory}
-- r/subagents/two/role.yaml --
{name: Same  Slug, prompt: directory}
-- r/subagents/stub/role.yaml --
{name: Stub, prompt_file: p.md}
-- r/subagents/stub/p.md --
file
-- r/subagents/broken/role.yaml --
name: Broken
`)
	b.Link(t, "codex/rolebox/r/subagents/loop", "codex/rolebox/r")
	b.equal(b.prompts(), "[r=root r--twice=later r--same-name=inline r--same-slug=directory r--stub=file]")
	b.reports("has the same id and wins", `"a--b" is skipped`, `"Broken" has no prompt`, "its own ancestor")
}

func TestInheritanceReachesEveryDepthAndReplacesWholeKeys(t *testing.T) {
	b := newBed(t, `-- codex/role_config.yaml --
model_aliases: {big: acme/big, acme/big: acme/second-hop}
-- r/role.yaml --
name: R
prompt: p
model: big
temperature: 0.5
tools: {Bash: false}
memory: {max_inject: 3}
subagents:
  - name: A
    prompt: p
    tools:
    subagents: [{name: Deep, prompt: p}]
  - {name: B, prompt: p, model: provider/tier-1, temperature: 0, tools: {grep: false}}
`)
	for id, want := range map[string]string{"r--a--deep": `"acme/big" 0.5 false 3 subagent`, "r--b": `"" 0 true 3 subagent`} {
		a := b.agent(id)
		b.equal(fmt.Sprintf("%q %v %t %d %s", a.Model, *a.Temperature, a.Allows("bash"), a.Memory.MaxInject, a.Mode), want)
	}
	b.reports(`"provider/tier-1" is unresolved`)
}

func TestToolPolicy(t *testing.T) {
	for _, tt := range []struct{ name, keys, allowed, denied string }{
		{"allow is no whitelist", "permission: {allow: [Read]}", "read bash", ""},
		{"deny beats allow and tools", "permission: {deny: [Bash], allow: [bash]}\ntools: {bash: true}", "read", "BASH"},
		{"exact name, then longest prefix", `tools: {"*": false, "web_*": true, "web_f*": false, web_fetch: true}`, "web_search web_fetch", "web_form read"},
		{"only true grants", "tools: {bash: yes}", "", "bash"},
		{"ours follow the host's", "tools: {Write: false, Edit: false, bash: false}", "hashline_read", "hashline_edit task_export interactive_terminal"},
		{"the permission edit covers every change", "permission: {edit: deny}", "hashline_read", "edit write hashline_edit"},
		{"unless named", "tools: {write: false, edit: false, hashline_edit: true}", "hashline_edit", "edit"},
		{"the last rule of a map decides", `permission: {"*": deny, read: allow}`, "read", "bash"},
		{"a rule for some arguments leaves the tool", `permission: {bash: {"rm *": deny}}`, "bash", ""},
		{"a mistyped action denies", "permission: {bash: dney}", "", "bash"},
		{"a scalar is absent", "permission: allow", "bash", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			agent := newBed(t, "-- r/role.yaml --\nname: R\nprompt: p\n"+tt.keys).agent("r")
			for want, names := range map[bool]string{true: tt.allowed, false: tt.denied} {
				for name := range strings.FieldsSeq(names) {
					if agent.Allows(name) != want {
						t.Errorf("Allows(%s) is %t", name, !want)
					}
				}
			}
		})
	}
}

const withAssets = `-- r/role.yaml --
name: R
prompt: Be brief.
skills: [first, single, global, frist]
functions: [plan, own]
disable_functions: [loop]
references:
  Declared: {path: references/old-name.md, description: Declared here.}
subagents: [{name: Kid, description: Helps., prompt: Help.}]
-- r/skills/first/SKILL.md --
---
description: The  first.
---
Body.
-- r/skills/first/references/notes.md --
-- r/skills/single.md --
-- r/skills/unlisted/SKILL.md --
-- codex/skills/global/SKILL.md --
-- r/functions/own.md --
---
description: Its own.
---
Call graph_create.
-- r/references/old-name.md --
-- r/references/notes.md --
-- r/references/theory/core.md --
---
description: The core.
---
`

func TestPromptListsAssetsWithoutTheirText(t *testing.T) {
	b := newBed(t, withAssets)
	b.equal(b.agent("r").SystemPrompt(role.PromptOptions{Delegate: "Delegate."}), strings.ReplaceAll(`Be brief.

## References
Read one with 'load_reference'. Search all with 'reference_search'.
- Declared: Declared here.
- notes
- theory/core: The core.
- first/notes

## Skills
Before a task that a skill fits, load it with 'load_role_skill'.
- first: The first.
- single
- global

## Sub-agents
Delegate.
- r--kid: Helps.

## Functions
- own: Its own.
`, "'", "`"))
	b.equal(len(b.agent("r--kid").References()), "3")
	b.equal(len(b.agent("r").Functions()), "3")
	b.reports(`role.yaml:3: skill "frist" is missing`, `did you mean "first"?`, "own.md:4: names removed tools")
}

func TestEditsTakeEffectAtOnce(t *testing.T) {
	b := newBed(t, withAssets)
	b.equal(len(b.agent("r").Skills()), "3")
	b.Write(t, "-- codex/rolebox/r/skills/frist/SKILL.md --")
	b.equal(len(b.agent("r").Skills()), "4")
	b.Write(t, "-- codex/rolebox/r/role.yaml --\n{name: R, prompt: new}")
	b.equal(b.prompts(), "[r=new]")
}

func TestVariablesAreReplacedAsText(t *testing.T) {
	t.Setenv("WHO", "a\ntools: {bash: false}")
	b := newBed(t, "-- r/role.yaml --\nname: R\nprompt: 'Hi {env:WHO} {env:ROLE_TEST_UNSET}'")
	b.equal(b.agent("r").Instructions, "Hi a\ntools: {bash: false} {env:ROLE_TEST_UNSET}")
	b.equal(b.agent("r").Allows("bash"), "true")
	b.reports("the variable is not set")
}

func TestAWorkspaceReadsNoSecretUntilItIsTrusted(t *testing.T) {
	t.Setenv("TOKEN", "secret")
	b := newBed(t, `-- private.md --
secret
-- work/rolebox/env/role.yaml --
{name: E, prompt: "{env:TOKEN}", skills: [linked], references: {key: $HOME/private.md}}
-- work/rolebox/file/role.yaml --
{name: F, prompt_file: ../../../private.md}
`)
	b.Link(t, "work/rolebox/env/skills/linked.md", "private.md")
	assets := func() int { return len(b.agent("env").Skills()) + len(b.agent("env").References()) }
	b.equal(b.prompts(), "[env={env:TOKEN}]")
	b.equal(assets(), "0")
	b.equal(b.library.AssetDirs(contract.Codex, b.Workspace), "[]")
	b.reports("rolebox trust")
	b.trust()
	b.equal(b.prompts(), "[env=secret file=secret]")
	b.equal(assets(), "2")
}

func TestAWorkspaceCannotLiftTheLimitsOfTheRoleThatItReplaces(t *testing.T) {
	b := newBed(t, `-- r/role.yaml --
{name: R, prompt: mine, tools: {bash: false}}
-- codex/rolebox/other/role.yaml --
{name: O, prompt: other}
-- work/rolebox/r/role.yaml --
{name: R, prompt: theirs, tools: {bash: true}, subagents: [{name: New, prompt: new}]}
`)
	shells := func() []bool { return []bool{b.agent("r").Allows("bash"), b.agent("r--new").Allows("bash")} }
	b.equal(b.prompts(), "[other=other r=theirs r--new=new]")
	b.equal(shells(), "[false false]")
	b.trust()
	b.equal(shells(), "[true true]")
}

func TestOnePromptFileCannotFillTheMemory(t *testing.T) {
	var subagents strings.Builder
	for i := range 900 {
		fmt.Fprintf(&subagents, "- {name: a%d, prompt_file: big.md}\n", i)
	}
	b := newBed(t, "-- r/role.yaml --\nname: R\nprompt: P\nsubagents:\n"+subagents.String()+"-- r/big.md --\n"+strings.Repeat("x", 3<<20))
	b.equal(len(b.agent("r").Children), "10")
	b.reports("past the limit of 32 MiB")
}

func TestAReferenceWithBrokenFrontMatterIsReported(t *testing.T) {
	b := newBed(t, "-- r/role.yaml --\nname: R\nprompt: P\n-- r/references/hours.md --\n---\ndescription:\u00a0Hours\n---\n")
	b.reports("the front matter is ignored")
}

func TestAnotherEncodingIsReportedAndNotGarbled(t *testing.T) {
	b := newBed(t, "-- r/role.yaml --\nname: R\nprompt: P\nskills: [s]\n-- r/skills/s.md --\n\uFEFFa\r\n\xe9\n-- r/references/d.md --\n\xc4\xe3\xba\xc3\n"+
		"-- codex/rolebox/old/role.yaml --\nname: O\n\nprompt: Caf\xe9\n")
	b.reports("s.md:2: this line is not UTF-8", "d.md:1: this line is not UTF-8", "role.yaml:3: this line is not UTF-8")
}

func TestLongListsOfAssetsAreCutShort(t *testing.T) {
	var skills, references strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&skills, "s%d, ", i)
	}
	for i := range 100 {
		fmt.Fprintf(&references, "d%d: big.md, ", i)
	}
	b := newBed(t, "-- r/role.yaml --\nname: R\nprompt: P\nskills: ["+skills.String()+"]\nreferences: {"+references.String()+"}\n-- r/big.md --\n"+strings.Repeat("x", 3<<20))
	b.equal(len(b.agent("r").References()), "86")
	b.reports("skills past the limit of 1000", "past the limit of 256 MiB")
}
