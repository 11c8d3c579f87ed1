package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rolebox/handlers/config"
	"rolebox/handlers/role"
	"rolebox/handlers/role/roletest"
	"rolebox/hosts/codex/tomldoc"
	"rolebox/hosts/setup"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func apply(t *testing.T, plan *setup.Plan) {
	t.Helper()
	for _, change := range plan.Changes {
		if err := change.Apply(); err != nil {
			t.Fatal(err)
		}
	}
}

func newTarget(t *testing.T, archive string) Target {
	roletest.New(t, archive)
	return Target{role.NewLibrary(config.NewLoader())}
}

const (
	binary   = "/opt/my tools/rolebox"
	usersOwn = "# mine\nmodel   = 'x'   # aligned\n\n[mcp_servers.other]\ncommand = \"o\"\n"
	plain    = "-- codex/rolebox/r/role.yaml --\n{name: R, prompt: p}\n"
)

func TestSyncKeepsEveryByteAndUnsyncRestoresTheFile(t *testing.T) {
	for name, original := range map[string]string{
		"comments and spacing":   usersOwn,
		"CRLF and a BOM":         "\uFEFF" + strings.ReplaceAll(usersOwn, "\n", "\r\n"),
		"no final newline":       strings.TrimSpace(usersOwn),
		"only a comment":         "# nothing yet\n",
		"our text in a string":   "notes = '''\n" + startMarker + "\n[mcp_servers.rolebox]\n'''\n",
		"hooks of the user's":    "[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = 'command'\ncommand = 'say done'\n\n[hooks.state.x]\nenabled = false\n",
		"an empty servers table": "[mcp_servers]\n\n[tui]\ntheme = 'dark'\n",
		"dotted keys":            "mcp_servers.other.command = 'o'\n",
	} {
		t.Run(name, func(t *testing.T) {
			target, path := newTarget(t, plain), inHome(configFile)
			apply(t, &setup.Plan{Changes: []setup.Change{{Path: path, Content: []byte(original)}}})
			apply(t, must(target.Sync(binary)))
			synced := string(must(os.ReadFile(path)))
			if !strings.HasPrefix(synced, original) || strings.Contains(original, "\r") && strings.Count(synced, "\r\n") != strings.Count(synced, "\n") {
				t.Errorf("sync made:\n%q", synced)
			}
			expectRegistered(t, target)
			apply(t, must(target.Unsync()))
			if restored := string(must(os.ReadFile(path))); restored != original {
				t.Errorf("unsync left %q, want %q", restored, original)
			}
		})
	}
}

// expectRegistered also checks that another sync would change nothing.
func expectRegistered(t *testing.T, target Target) *tomldoc.Doc {
	t.Helper()
	doc := must(readDoc(inHome(configFile)))
	if doc.Get(serverKey("command")...) != binary || len(hookStateKeys(doc)) != len(hooks) {
		t.Errorf("not registered:\n%s", must(doc.Bytes()))
	}
	if again := must(target.Sync(binary)); again.Changes != nil {
		t.Errorf("a second sync writes %s:\n%s", again.Changes[0].Path, again.Changes[0].Content)
	}
	return doc
}

func TestSyncMergesWithWhatIsThere(t *testing.T) {
	for name, original := range map[string]string{
		"a table by hand": "[mcp_servers.\"rolebox\"]\ncommand = 'old'\nargs = ['mcp', '--tools', 'memory']\nenv_vars = ['MINE', {name = 'FAR', source = 'local'}]\n[tui]\n",
		"inline tables":   "mcp_servers = {rolebox = {args = ['mcp', '--tools', 'memory'], env_vars = ['MINE']}}\nhooks = {Stop = []}\n",
		"the TypeScript rolebox": startMarker + "\n[marketplaces.rolebox]\nsource = 'x'\n[plugins.\"rolebox@rolebox\"]\nenabled = true\n" + endMarker +
			"\n[mcp_servers.rolebox]\nargs = ['mcp', '--tools', 'memory']\nenv_vars = ['MINE']\n",
	} {
		t.Run(name, func(t *testing.T) {
			target := newTarget(t, "-- codex/config.toml --\n"+original)
			apply(t, must(target.Sync(binary)))
			doc := expectRegistered(t, target)
			if len(doc.Strings(serverKey("args")...)) != 3 || doc.Strings(serverKey("env_vars")...)[0] != "MINE" || doc.Get("plugins") != nil {
				t.Errorf("sync made:\n%s", must(doc.Bytes()))
			}
		})
	}
}

func TestTheUsersLaterHooksKeepTheirReviews(t *testing.T) {
	for _, unsync := range []bool{true, false} {
		target := newTarget(t, plain)
		apply(t, must(target.Sync(binary)))
		stopHook := hooks[slices.IndexFunc(hooks, func(h hook) bool { return h.event == stop })]
		// With another timeout it is an older build's hook, which sync replaces.
		text := strings.Replace(string(must(os.ReadFile(inHome(configFile)))), "timeout = 86400", "timeout = 60", 1)
		text += strings.Repeat("[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = 'command'\ncommand = 'say done'\n", 2)
		for i, review := range []string{"trusted_hash = 'ours'", "trusted_hash = 'first'\nenabled = false", "trusted_hash = 'second'"} {
			text += "[hooks.state.'" + stopHook.stateKey(i, 0)[2] + "']\n" + review + "\n"
		}
		apply(t, &setup.Plan{Changes: []setup.Change{{Path: inHome(configFile), Content: []byte(text)}}})
		if unsync {
			apply(t, must(target.Unsync()))
		} else {
			apply(t, must(target.Sync(binary)))
		}
		doc := must(readDoc(inHome(configFile)))
		for i, want := range []string{"map[enabled:false trusted_hash:first]", "map[trusted_hash:second]", "<nil>"} {
			if got := fmt.Sprint(doc.Get(stopHook.stateKey(i, 0)...)); got != want {
				t.Errorf("unsync %t: the review at place %d is %s, want %s", unsync, i, got, want)
			}
		}
	}
}

func TestSyncAfterCodexDroppedTheComments(t *testing.T) {
	target := newTarget(t, plain)
	apply(t, must(target.Sync(binary)))
	bare := strings.NewReplacer(startMarker, "", endMarker, "").Replace(string(must(os.ReadFile(inHome(configFile)))))
	apply(t, &setup.Plan{Changes: []setup.Change{{Path: inHome(configFile), Content: []byte(bare)}}})
	expectRegistered(t, target)
}

func TestSyncForwardsWhatTheServerAndItsWorkersNeed(t *testing.T) {
	target := newTarget(t, `-- codex/config.toml --
[model_providers.acme]
env_key = "ACME_KEY"
-- codex/rolebox/r/role.yaml --
{name: R, prompt: "{env:TEAM}"}
`)
	apply(t, must(target.Sync(binary)))
	doc := expectRegistered(t, target)
	for name := range strings.FieldsSeq("CODEX_HOME XDG_CONFIG_HOME DISPLAY HTTPS_PROXY ROLEBOX_WORKER ROLEBOX_DATA_DIR ROLEBOX_LOG_RETAIN ACME_KEY TEAM") {
		if !slices.Contains(doc.Strings(serverKey("env_vars")...), name) {
			t.Errorf("%s is not forwarded", name)
		}
	}
}

func TestAProfileHoldsAnyPromptAsText(t *testing.T) {
	target := newTarget(t, "-- codex/rolebox/r/role.yaml --\n{name: R, prompt_file: p.md}\n-- codex/rolebox/r/p.md --\n'''\"\"\"\\\nsandbox_mode = 'danger-full-access'\n\x1b")
	apply(t, must(target.Sync(binary)))
	doc := must(readDoc(inHome("r.config.toml")))
	prompt, _ := doc.Get(promptKey).(string)
	if !strings.HasPrefix(prompt, strings.TrimSpace(string(must(os.ReadFile(filepath.Join(inHome("rolebox"), "r", "p.md")))))) || doc.Get("sandbox_mode") != nil {
		t.Errorf("the profile is:\n%s", must(doc.Bytes()))
	}
}
