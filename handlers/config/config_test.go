package config_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"rolebox/handlers/config"
	"rolebox/handlers/role/roletest"
	"rolebox/spec/contract"
)

func TestAWorkspaceNarrowsSettingsAndNeverWidensThem(t *testing.T) {
	for _, tt := range []struct{ name, user, local, want, problem string }{
		{"defaults", "", "", "[] computer browse", ""},
		{"the user widens", "{allowedPaths: [~/a], web: {allowPrivate: true}}", "", "[~/a] computer browse private", ""},
		{"a workspace switches off", "web: {allowPrivate: true}", `{"computerUse": false, "web": {"allowPrivate": false}}`, "[] browse", ""},
		{"it cannot switch on", "computerUse: false", `{"computerUse": true}`, "[] browse", "cannot widen"},
		{"it cannot reach private addresses", "", `{"web": {"allowPrivate": true}}`, "[] computer browse", "cannot widen"},
		{"the user allows profiles", "browseProfiles: true", "", "[] computer browse profiles", ""},
		{"it can forbid profiles", "browseProfiles: true", `{"browseProfiles": false}`, "[] computer browse", ""},
		{"it cannot allow profiles", "", `{"browseProfiles": true}`, "[] computer browse", "cannot widen"},
		{"it cannot add a path", "", `{"allowedPaths": ["/"]}`, "[] computer browse", "cannot widen"},
		{"paths are intersected", "allowedPaths: [~/a, ~/b]", `{"allowedPaths": ["../a/sub"]}`, "[~/a/sub] computer browse", ""},
		{"a relative path is ignored", "allowedPaths: [a]", "", "[] computer browse", "give an absolute path"},
		{"a doubtful switch is off", "{computerUse: yes, browseUse: [true]}", "", "[]", "counts as false"},
		{"a broken file forbids all that it might", "{allowedPaths: [~/a], web: {allowPrivate: true}}", "{", "[]", "not valid JSON"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Setenv("ROLEBOX_WEB_ALLOW_PRIVATE", "")
			user := roletest.New(t, "-- config/config.yaml --\n"+tt.user+"\n-- work/.rolebox/config.json --\n"+tt.local)
			settings, _ := config.NewLoader().Settings(user.Workspace)
			got := strings.ReplaceAll(fmt.Sprint(settings.AllowedPaths), user.Home, "~")
			for i, on := range []bool{settings.ComputerUse, settings.BrowseUse, settings.WebAllowPrivate, settings.BrowseProfiles} {
				if on {
					got += []string{" computer", " browse", " private", " profiles"}[i]
				}
			}
			problems := fmt.Sprint(settings.Problems)
			if got != tt.want || !strings.Contains(problems, tt.problem) || (tt.problem == "") != (settings.Problems == nil) {
				t.Errorf("got %q with %s, want %q with %q", got, problems, tt.want, tt.problem)
			}
		})
	}
}

func TestTrustEndsWithAnyChange(t *testing.T) {
	for name, change := range map[string]string{
		"an edit":                  "-- work/rolebox/a/role.yaml --\nname: B",
		"a new file":               "-- work/rolebox/a/hook.js --",
		"the workspace's settings": "-- work/.rolebox/config.json --\n{}",
		"the target of a link":     "-- work/linked.md --\nnew",
	} {
		t.Run(name, func(t *testing.T) {
			user := roletest.New(t, "-- work/rolebox/a/role.yaml --\nname: A\n-- work/linked.md --\nold")
			user.Link(t, "work/rolebox/a/PROMPT.md", "work/linked.md")
			loader := config.NewLoader()
			expect := func(want config.TrustState) {
				t.Helper()
				if got := loader.TrustState(user.Workspace); got != want {
					t.Fatalf("the workspace is %s, want %s", got, want)
				}
			}
			expect(config.Untrusted)
			if err := config.Trust(user.Workspace); err != nil {
				t.Fatal(err)
			}
			user.Write(t, "-- work/main.go --")
			expect(config.Trusted)
			user.Write(t, change)
			expect(config.Changed)
		})
	}
}

func TestABlankVariableIsUnset(t *testing.T) {
	user := roletest.New(t, "")
	t.Setenv("CODEX_HOME", " ")
	t.Setenv("ROLEBOX_CONFIG_DIR", "")
	for got, want := range map[string]string{config.HostHome(contract.Codex): ".codex", config.Dir(): "xdg/rolebox"} {
		if got != filepath.Join(user.Home, want) {
			t.Errorf("got %s, want ~/%s", got, want)
		}
	}
}
