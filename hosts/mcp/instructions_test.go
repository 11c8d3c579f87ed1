package mcp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rolebox/handlers/worker"
	"rolebox/hosts/front"
	"rolebox/hosts/mcp"
	"rolebox/spec/contract"
)

func TestTheRolesPromptReachesAClientOnce(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"role.yaml":            "name: Taster\ndescription: Tastes\nprompt: You taste tea.\nskills: [brew]\nsubagents:\n  - {name: Cupper, description: Cups, prompt: You cup.}\n",
		"skills/brew/SKILL.md": "---\nname: brew\ndescription: How to brew\n---\nBoil water.\n",
	} {
		path := filepath.Join(dir, "rolebox", "taster", name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"HOME", "CODEX_HOME", "ROLEBOX_CONFIG_DIR", "ROLEBOX_DATA_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	for _, tt := range []struct {
		name, role, worker string
		tools              []string
		fromProfile        bool
		want, not          string
	}{
		{name: "a role", role: "taster", want: `"instructions":"You taste tea.`, not: "cupper"},
		{name: "a sub-agent", role: "taster--cupper", want: `"instructions":"You cup.`, not: "taste tea"},
		{name: "its skills", role: "taster", want: "load_role_skill", not: "read its file"},
		{name: "only tools that are offered", role: "taster", tools: []string{"hashline"}, want: "read its file", not: "load_role_skill"},
		{name: "no role", not: "instructions"},
		{name: "an unknown role", role: "nobody", not: "instructions"},
		{name: "a Codex profile", role: "taster", fromProfile: true, not: "instructions"},
		{name: "a worker", role: "taster", worker: "key", not: "instructions"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Setenv(worker.KeyVariable, tt.worker)
			f, err := front.New(tt.tools)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(f.Close)
			_, greeting := greet(t, mcp.New(f, contract.Caller{Host: contract.MCP, Role: tt.role, Workspace: dir}, tt.fromProfile), `{}`)
			if !strings.Contains(greeting, tt.want) || strings.Contains(greeting, tt.not) {
				t.Errorf("want %q and no %q in %s", tt.want, tt.not, greeting)
			}
		})
	}
}
