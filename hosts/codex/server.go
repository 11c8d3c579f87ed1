package codex

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rolebox/generated/hosts"
	"rolebox/generated/tools"
	"rolebox/handlers/role"
	"rolebox/hosts/codex/tomldoc"
	"rolebox/spec/contract"
)

// The markers are the TypeScript rolebox's. They only guide a reader: Codex puts its own tables between them.
const (
	startMarker = "# >>> rolebox (managed) — do not edit; `rolebox sync codex` rewrites this block >>>"
	endMarker   = "# <<< rolebox (managed) <<<"
)

// systemVariables are what rolebox, or a program that it starts, needs beyond the few that Codex passes on.
const systemVariables = `CODEX_HOME DSH_HOME PI_CODING_AGENT_DIR APPDATA LOCALAPPDATA
	XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_RUNTIME_DIR XDG_SESSION_TYPE XDG_STATE_HOME
	DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS
	PLAYWRIGHT_BROWSERS_PATH PLAYWRIGHT_CLI_PATH PLAYWRIGHT_DRIVER_PATH PLAYWRIGHT_NODEJS_PATH
	ALL_PROXY HTTP_PROXY HTTPS_PROXY NO_PROXY all_proxy http_proxy https_proxy no_proxy
	NODE_EXTRA_CA_CERTS SSL_CERT_DIR SSL_CERT_FILE
	CARGO_HOME GOCACHE GOFLAGS GOMODCACHE GOPATH GOPRIVATE GOPROXY GOROOT JAVA_HOME PYTHONPATH RUSTUP_HOME VIRTUAL_ENV`

const (
	// holdSeconds is how long the Stop hook may hold a headless Codex while its workers run. It is
	// the server's limit too, since Codex gives a hook the shorter of the two. Tools limit themselves.
	holdSeconds = 24 * 60 * 60
	// pageTokens holds our largest page. Codex's own limit would cut the middle out of one past 12 KB.
	pageTokens = 40_000
)

func serverKey(names ...string) tomldoc.Path {
	return append(tomldoc.Path{"mcp_servers", serverName}, names...)
}

// register plans config.toml: the server, with no role, and the hooks.
func (s *syncer) register(roles []*role.Agent) error {
	isNew := s.base.Get(serverKey()...) == nil
	s.removePlugin()
	if isNew {
		s.removeMarkers()
		s.base.AppendComment(startMarker)
	}
	for _, want := range s.serverSettings(s.command, s.serverArgs(), roles) {
		if err := s.base.Set(want.path, want.value); err != nil {
			return fmt.Errorf("%s: %w", inHome(configFile), err)
		}
	}
	if err := setHooks(s.base, true); err != nil {
		return fmt.Errorf("%s: %w", inHome(configFile), err)
	}
	if isNew {
		s.base.AppendComment(endMarker)
	}
	return s.put(configFile, s.base)
}

// serverSettings leave the limits that the user has set as they are.
func (s *syncer) serverSettings(command string, args []string, roles []*role.Agent) []setting {
	limits := []setting{{serverKey("tool_timeout_sec"), holdSeconds}}
	for _, tool := range tools.All {
		if isPaged(tool) {
			limits = append(limits, setting{serverKey("tools", tool.Name, "output_token_limit"), pageTokens})
		}
	}
	return append([]setting{{serverKey("command"), command}, {serverKey("args"), args}, {serverKey("env_vars"), s.forwarded(roles)}},
		slices.DeleteFunc(limits, func(limit setting) bool { return s.base.Get(limit.path...) != nil })...)
}

// isPaged leaves out tools that need approval, whose tables users add themselves: a table that occurs twice stops Codex.
func isPaged(tool *contract.Tool) bool {
	return tool.Effects.ReadOnly && slices.ContainsFunc(tool.Params, func(param contract.Param) bool { return param.Name == "offset" })
}

func (s *syncer) unregister() error {
	s.removePlugin()
	s.removeMarkers()
	s.base.Remove(serverKey())
	leftovers, _ := fs.Glob(os.DirFS(inHome("")), profileFile(workerPrefix+"*")) // the pattern is sound
	for _, name := range leftovers {
		if err := s.plan.Put(inHome(name), nil); err != nil {
			return err
		}
	}
	if err := setHooks(s.base, false); err != nil {
		return fmt.Errorf("%s: %w", inHome(configFile), err)
	}
	return s.put(configFile, s.base)
}

// removePlugin takes out the TypeScript rolebox, whose server has the same name.
func (s *syncer) removePlugin() {
	s.base.Remove(tomldoc.Path{"marketplaces", "rolebox"})
	s.base.Remove(tomldoc.Path{"plugins", "rolebox@rolebox"})
}

func (s *syncer) removeMarkers() {
	s.base.RemoveComment(startMarker)
	s.base.RemoveComment(endMarker)
}

// serverArgs keeps flags that the user added, such as --tools.
func (s *syncer) serverArgs() []string {
	if args := s.base.Strings(serverKey("args")...); len(args) > 0 && args[0] == "mcp" {
		return args
	}
	return []string{"mcp"}
}

// forwarded extends the variables that Codex passes to the server, which it takes by exact name only.
func (s *syncer) forwarded(roles []*role.Agent) []any {
	wanted := slices.Concat(s.loginVariables(), strings.Fields(systemVariables), hosts.Variables)
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "ROLEBOX_") {
			wanted = append(wanted, name)
		}
	}
	wanted = append(wanted, namedByRoles(roles)...)
	slices.Sort(wanted)
	// An entry of the user's may be a table instead of a name.
	existing, _ := s.base.Get(serverKey("env_vars")...).([]any)
	all := slices.Clone(existing)
	for _, name := range slices.Compact(wanted) {
		if !slices.Contains(existing, any(name)) {
			all = append(all, name)
		}
	}
	return all
}

// loginVariables are those with which a worker, a Codex that the server starts, reaches the model.
func (s *syncer) loginVariables() []string {
	names := []string{"CODEX_API_KEY", "CODEX_CA_CERTIFICATE", "CODEX_SQLITE_HOME", "OPENAI_API_KEY"}
	providers, _ := s.base.Get("model_providers").(map[string]any)
	for provider := range providers {
		headers, _ := s.base.Get("model_providers", provider, "env_http_headers").(map[string]any)
		for _, value := range append(slices.Collect(maps.Values(headers)), s.base.Get("model_providers", provider, "env_key")) {
			if name, ok := value.(string); ok {
				names = append(names, name)
			}
		}
	}
	return names
}

// namedByRoles finds each {env:NAME}, so that the server resolves a role as the command line does.
func namedByRoles(roles []*role.Agent) (names []string) {
	placeholder := regexp.MustCompile(`\{env:([A-Za-z_]\w*)\}`)
	files := map[string]bool{}
	for _, root := range roles {
		for agent := range root.Walk() {
			files[agent.File] = true
			if prompt := agent.Definition.PromptFile; filepath.IsAbs(prompt) {
				files[prompt] = true
			} else if prompt != "" {
				files[filepath.Join(filepath.Dir(agent.File), prompt)] = true
			}
		}
	}
	for file := range files {
		text, _ := os.ReadFile(file) // the role has just loaded from it
		for _, found := range placeholder.FindAllSubmatch(text, -1) {
			names = append(names, string(found[1]))
		}
	}
	return names
}
