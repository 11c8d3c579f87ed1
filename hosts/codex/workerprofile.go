package codex

import (
	"fmt"
	"os"
	"slices"

	"rolebox/handlers/role"
	"rolebox/handlers/worker"
	"rolebox/hosts/codex/tomldoc"
	"rolebox/hosts/setup"
	"rolebox/spec/contract"
)

const workerPrefix = "rolebox-worker-"

func workerProfile(key string) string { return workerPrefix + digest(key) }

// planWorker returns the profile for a worker's turn, and its sandbox mode. The
// profile starts as the parent's and grants nothing, so the worker may do
// unasked just what its parent may; a headless Codex refuses the rest.
func (t *Threads) planWorker(turn worker.Turn) (profile setup.Change, sandbox string, err error) {
	s, err := newSyncer()
	if err != nil {
		return profile, "", err
	}
	doc, err := t.parentProfile(s.before)
	if err != nil {
		return profile, "", err
	}
	binary, err := os.Executable()
	if err != nil {
		return profile, "", err
	}
	sandbox = t.parentSandbox(turn.Parent, s.base)
	var roles []*role.Agent
	var settings []setting
	if turn.Agent != "" {
		agent, err := t.roles.Agent(contract.Codex, turn.Parent.Workspace, turn.Agent)
		if err != nil {
			return profile, "", err
		}
		roles, settings = []*role.Agent{agent.Root()}, s.workerSettings(agent)
		// Only the hooks can refuse edits and still let commands, such as tests, write.
		if !allowsNative(agent, "apply_patch") && !hooksReviewed(s.base) {
			sandbox = readOnly
		}
	}
	settings = append(settings, s.serverSettings(binary, append(s.serverArgs(), "--role="+turn.Agent), roles)...)
	secondMultiAgent := tomldoc.Path{"features", "multi_agent_v2"}
	doc.Remove(secondMultiAgent) // It may be a table.
	settings = append(settings,
		// A thread that it spawned would share its server, and so count as the worker.
		// Only this pair outranks a model that asks for sub-agents.
		setting{tomldoc.Path{"agents", "enabled"}, false},
		setting{secondMultiAgent, false},
		setting{serverKey("required"), true})
	for _, want := range settings {
		if err := doc.Set(want.path, want.value); err != nil {
			return profile, "", fmt.Errorf("%s: %w", inHome(t.profile), err)
		}
	}
	content, err := doc.Bytes()
	return setup.Change{Path: inHome(profileFile(workerProfile(turn.Key))), Content: content}, sandbox, err
}

// parentProfile returns the profile of this Codex without its role's prompt and model.
func (t *Threads) parentProfile(written manifest) (*tomldoc.Doc, error) {
	if t.profile == "" {
		return tomldoc.Parse(nil)
	}
	doc, err := readDoc(inHome(t.profile))
	if err != nil {
		return nil, err
	}
	doc.Remove(tomldoc.Path{promptKey})
	for _, key := range written.Files[t.profile].Keys {
		if slices.Contains([]string{"model", "model_provider", "model_reasoning_effort"}, key.Path[0]) {
			doc.Remove(key.Path)
		}
	}
	return doc, nil
}

func (s *syncer) workerSettings(agent *role.Agent) []setting {
	lacks := func(tool string) bool { return !allowsNative(agent, tool) }
	provider := s.providerFor(agent)
	settings := append(s.modelSettings(agent, provider), setting{tomldoc.Path{promptKey}, workerPrompt(agent)})
	if provider != s.defaultProvider() {
		settings = append(settings, setting{tomldoc.Path{"model_provider"}, provider})
	}
	return slices.Concat(settings, agentLimits(lacks), searchLimit(lacks))
}

// parentSandbox returns the mode of the parent's latest call. A parent that has
// made none here, such as the command line, has the mode in the user's settings.
func (t *Threads) parentSandbox(parent contract.Caller, base *tomldoc.Doc) string {
	mode := t.state(parent.Session).facts.SandboxMode
	if mode == "" {
		mode, _ = base.Get("sandbox_mode").(string)
		if parent.Host == contract.Codex && mode == fullAccess {
			mode = workspaceWrite // its session may have been started with less
		}
	}
	switch {
	case parent.ReadOnly:
		return readOnly
	case mode == fullAccess:
		return fullAccess
	case mode == workspaceWrite || mode == "":
		return workspaceWrite
	}
	return readOnly
}
