//go:build outside

package asset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"rolebox/generated/tools"
	"rolebox/handlers/asset"
	"rolebox/handlers/config"
	"rolebox/handlers/prose"
	"rolebox/handlers/role"
	"rolebox/handlers/role/roletest"
	"rolebox/handlers/userfile"
	"rolebox/spec/contract"
)

// allPages follows the offsets as a model would.
func allPages(load func(offset int) (contract.Result, error)) (text string, err error) {
	more := regexp.MustCompile(`\[\d+ more bytes\. Call again with "offset": (\d+)\.\]`)
	for offset := 0; ; {
		result, err := load(offset)
		_, content, _ := strings.Cut(result.Text, "### Content\n")
		next := more.FindStringSubmatch(content)
		if text += more.ReplaceAllString(content, ""); next == nil {
			return text, err
		}
		offset, _ = strconv.Atoi(next[1])
	}
}

func TestOutsideRealRolesLoadWithEveryAgentAndAsset(t *testing.T) {
	root, err := filepath.Abs(filepath.Join(os.Getenv("ROLEBOX_TEST_DATA"), "real-roles", "roles"))
	if err != nil {
		t.Fatal(err)
	}
	user := roletest.New(t, "")
	handler := &asset.Handler{Roles: role.NewLibrary(config.NewLoader())}
	handler.Roles.Override(contract.Codex, role.Overrides{RoleRoot: root})
	catalog := handler.Roles.Catalog(contract.Codex, user.Workspace)
	if len(catalog.Roles) != 6 || catalog.Skipped != nil {
		t.Fatalf("%d roles load from %s; skipped: %v", len(catalog.Roles), root, catalog.Skipped)
	}
	reached := map[string]bool{}
	for agent := range catalog.Agents() {
		caller := contract.Caller{Host: contract.Codex, Role: agent.ID, Workspace: user.Workspace}
		check := func(asset role.Asset, load func(offset int) (contract.Result, error)) {
			got, err := allPages(load)
			text, _ := userfile.ReadText(asset.Path)
			_, body := userfile.SplitFrontMatter(text)
			if reached[asset.Path] = true; err != nil || !strings.Contains(prose.OneLine(got), prose.OneLine(body)) {
				t.Errorf("%s does not get the text of %s: %v", agent.ID, asset.Path, err)
			}
		}
		reached[agent.Dir] = true
		if len(agent.Skills()) != len(agent.Definition.Skills) {
			t.Errorf("%s has %d of the skills %v", agent.ID, len(agent.Skills()), agent.Definition.Skills)
		}
		for _, skill := range agent.Skills() {
			check(skill.Asset, func(offset int) (contract.Result, error) {
				return handler.LoadRoleSkill(t.Context(), caller, tools.LoadRoleSkillInput{Name: skill.Name, Offset: offset})
			})
		}
		for _, reference := range agent.References() {
			check(reference.Asset, func(offset int) (contract.Result, error) {
				return handler.LoadReference(t.Context(), caller, tools.LoadReferenceInput{Name: reference.Name, Offset: offset})
			})
		}
	}
	for _, pattern := range []string{"*/subagents/*/role.yaml", "*/subagents/*/subagents/*/role.yaml", "*/references/*.md", "*/references/*/*.md", "*/skills/*/references/*.md"} {
		files, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, file := range files {
			if !reached[strings.TrimSuffix(file, "/role.yaml")] {
				t.Errorf("no agent has %s", file)
			}
		}
	}
	problems := catalog.Problems()
	for _, want := range []string{"names removed tools", "is unresolved", "has the same id and wins", "requires nonexistent function"} {
		if !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("validation does not say %q", want)
		}
	}
	// One function of the tester role is broken on purpose.
	if errors := userfile.Count(problems, userfile.Error); errors != 1 {
		t.Errorf("%d errors in %v", errors, problems)
	}
}
