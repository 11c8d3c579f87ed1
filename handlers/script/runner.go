// Package script runs the JavaScript modules that roles bring: hooks, function
// handlers and extensions. One Node.js process serves a front, from the first module on.
package script

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"rolebox/generated/scripts"
	"rolebox/handlers/child"
	"rolebox/handlers/config"
	"rolebox/handlers/prose"
	"rolebox/handlers/role"
)

const (
	// Limit is how long a module may take over one call.
	Limit     = 5 * time.Second
	maxAnswer = 32 << 20
)

// Call is one use of a module's export.
type Call struct {
	Name string `json:"name"`
	Args []any  `json:"args"`
	// ContextAt is where the module's context goes among Args, or -1.
	ContextAt int   `json:"contextAt"`
	Facts     Facts `json:"facts"`
	// Once, if set, names a call that is made once each time the module is loaded.
	Once string `json:"-"`
}

// Facts are what a module's context knows.
type Facts struct {
	// Plain are the context's data fields.
	Plain map[string]any `json:"plain,omitempty"`
	// States are the active functions' by name, and Self is the one whose handler runs.
	States      any      `json:"states,omitempty"`
	Self        string   `json:"self,omitempty"`
	LastMessage string   `json:"lastMessage,omitempty"`
	Artifacts   string   `json:"artifacts,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Dispatch    any      `json:"dispatch,omitempty"`
}

// Answer is what a module did.
type Answer struct {
	// Found is false if the module has no such export.
	Found bool            `json:"found"`
	Value json.RawMessage `json:"value"`
	// Args are the arguments as the module left them.
	Args  []json.RawMessage `json:"args"`
	Acts  []Act             `json:"acts"`
	Error string            `json:"error"`
}

// Act is one call that a module made on its context.
type Act struct {
	Do    string          `json:"do"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// Text is the act's value as a string.
func (a Act) Text() (text string) {
	_ = json.Unmarshal(a.Value, &text) // Anything else is no text.
	return text
}

// Module is a file that a role names.
type Module struct {
	Agent     *role.Agent
	Workspace string
	// Path is absolute, or relative to Base or else to the workspace.
	Path, Base string
}

// Runner is safe for concurrent use. The zero value needs only Config.
type Runner struct {
	Config *config.Loader

	mu      sync.Mutex
	process *child.Process
	in      io.WriteCloser
	// answers has nil for one that is too large.
	answers chan []byte
	// hung holds the modules, by version, that are not called again until they change.
	hung map[string]bool
	// missing holds the exports that they turned out not to have.
	missing map[string]bool
	// made holds the calls with Once that this process has had.
	made map[string]bool
}

// resolve refuses code that came with a workspace which the user does not trust.
func (r *Runner) resolve(m Module) (path, version string, err error) {
	path, trusted := m.Path, m.Agent.Trusted()
	if !filepath.IsAbs(path) {
		path = filepath.Join(m.Base, m.Path)
		if _, err := os.Stat(path); err != nil {
			path, trusted = filepath.Join(m.Workspace, m.Path), trusted && r.Config.Trusted(m.Workspace)
		}
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", "", errors.New("there is no such file beside the role or in the workspace")
	case !trusted:
		return "", "", errors.New("it comes from the workspace, and waits for `rolebox trust`")
	}
	return path, strconv.FormatInt(info.ModTime().UnixNano(), 36), nil
}

// Run calls a module's export. Its error names the module.
func (r *Runner) Run(ctx context.Context, m Module, call Call) (answer Answer, err error) {
	path, version, err := r.resolve(m)
	if err == nil {
		answer, err = r.exchange(ctx, m.Workspace, path, version, call)
	}
	if err == nil && answer.Error != "" {
		err = fmt.Errorf("%s threw %s", call.Name, prose.Shorten(answer.Error, 300))
	}
	if err != nil {
		return Answer{}, fmt.Errorf("the module %s of %s: %w", m.Path, m.Agent.ID, err)
	}
	return answer, nil
}

func (r *Runner) exchange(ctx context.Context, workspace, path, version string, call Call) (answer Answer, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hung == nil {
		r.hung, r.missing, r.made = map[string]bool{}, map[string]bool{}, map[string]bool{}
	}
	key := path + "?" + version
	if r.hung[key] || r.missing[key+call.Name] || r.made[key+call.Once] {
		return answer, nil
	}
	if call.Args == nil {
		call.Args = []any{}
	}
	request, err := json.Marshal(struct {
		Call
		Module  string `json:"module"`
		Version string `json:"version"`
	}{call, path, version})
	if err == nil && r.process == nil {
		err = r.start(workspace)
	}
	if err != nil {
		return answer, err
	}
	r.made[key+call.Once] = call.Once != ""
	go r.in.Write(append(request, '\n')) //nolint:errcheck // A runner that is gone gives no answer either.
	select {
	case line, alive := <-r.answers:
		if alive && line == nil {
			r.hung[key], err = true, fmt.Errorf("%s gave more than the limit of %d MiB; the module is off until its file changes", call.Name, maxAnswer>>20)
			break
		}
		if alive {
			err = json.Unmarshal(line, &answer)
			r.missing[key+call.Name] = err == nil && answer.Error == "" && !answer.Found
			return answer, err
		}
		r.hung[key], err = true, fmt.Errorf("%s ended the process; the module is off until its file changes", call.Name)
	case <-time.After(Limit):
		r.hung[key], err = true, fmt.Errorf("%s did not return within %s; the module is off until its file changes", call.Name, Limit)
	case <-ctx.Done():
		err = ctx.Err()
	}
	r.stop(0)
	return answer, err
}

func (r *Runner) start(workspace string) error {
	node, err := exec.LookPath("node")
	if err != nil {
		return errors.New("it needs Node.js, and there is no `node` on the PATH")
	}
	cmd := exec.Command(node, "--input-type=module", "--eval", scripts.Runner)
	output, writer := io.Pipe()
	cmd.Dir, cmd.Stdout = workspace, writer
	if r.in, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if r.process, err = child.Start(cmd); err != nil {
		return err
	}
	answers, process := make(chan []byte, 1), r.process
	r.answers = answers
	go func() {
		<-process.Done()
		_ = writer.Close() // Closing a pipe cannot fail.
	}()
	go func() {
		defer output.Close()
		defer close(answers)
		lines := bufio.NewScanner(output)
		for lines.Buffer(nil, maxAnswer); lines.Scan(); {
			if line, isAnswer := bytes.CutPrefix(lines.Bytes(), []byte{0x1e}); isAnswer && len(answers) == 0 {
				answers <- bytes.Clone(line)
			}
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) && len(answers) == 0 {
			answers <- nil
		}
	}()
	return nil
}

func (r *Runner) stop(grace time.Duration) {
	if r.process != nil {
		r.process.Stop(grace)
		r.process = nil
		clear(r.made)
	}
}

// Close ends the process.
func (r *Runner) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop(child.Grace)
}

// Extensions yields the modules that an agent's role adds to a scope, by their names.
func Extensions(agent *role.Agent, workspace, scope string) func(yield func(string, Module) bool) {
	return func(yield func(string, Module) bool) {
		for owner := agent; owner != nil; owner = owner.Parent {
			for _, extension := range owner.Definition.Extensions[scope] {
				if !yield(extension.Name, Module{Agent: owner, Workspace: workspace, Path: extension.Module, Base: owner.Dir}) {
					return
				}
			}
		}
	}
}

// Extension finds one of them.
func Extension(agent *role.Agent, workspace, scope, name string) (Module, bool) {
	for declared, module := range Extensions(agent, workspace, scope) {
		if declared == name {
			return module, true
		}
	}
	return Module{}, false
}
