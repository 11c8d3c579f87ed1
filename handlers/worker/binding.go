package worker

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"rolebox/handlers/config"
	"rolebox/handlers/store"
	"rolebox/handlers/userfile"
	"rolebox/handlers/workspace/atomicfile"
	"rolebox/spec/contract"
)

// Parent is the stored part of a caller for whom work is done.
type Parent struct {
	Host      contract.Host `json:"host"`
	Session   string        `json:"session"`
	Role      string        `json:"role,omitempty"`
	Workspace string        `json:"workspace"`
	ReadOnly  bool          `json:"read_only,omitempty"`
}

// ParentOf returns what is stored of a caller.
func ParentOf(caller contract.Caller) Parent {
	return Parent{caller.Host, caller.Session, caller.Role, caller.Workspace, caller.ReadOnly}
}

// Caller is the reverse of ParentOf.
func (p Parent) Caller() contract.Caller {
	return contract.Caller{Host: p.Host, Session: p.Session, Role: p.Role, Workspace: p.Workspace, ReadOnly: p.ReadOnly}
}

// Key names the session among those of all hosts.
func (p Parent) Key() string { return string(p.Host) + ":" + p.Session }

// Binding ties a worker to the session that it works for. It is a file, so that
// it holds in whichever front the worker's calls arrive, and after a restart.
type Binding struct {
	Key    string `json:"key"`
	Parent Parent `json:"parent"`
	// Now is the parent as it is now, if its role or mode has changed.
	Now *Parent `json:"now,omitempty"`
	// Machine is what the worker works on, and Job is that machine's own note.
	Machine string          `json:"machine"`
	Job     json.RawMessage `json:"job,omitempty"`
	// Granted are the tools that it holds beside those that it inherits.
	Granted []string `json:"granted,omitempty"`
	// Excluded are tools that the parent's front was started without.
	Excluded []string `json:"excluded,omitempty"`
}

// IsTaskTool reports whether a tool is for doing work, as opposed to starting or steering other agents.
func IsTaskTool(name string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "rb_")
	steers := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return !slices.ContainsFunc([]string{"graph_", "team_", "dispatch_", "loop_"}, steers) &&
		!slices.Contains([]string{"dispatch", "task", "task_retry", "session_fork", "spawn_agent", "subagent"}, name)
}

// Bindings reads and writes the bindings. The zero value works.
type Bindings struct {
	cache userfile.Cache[string, found]
	// own maps the sessions that this front is running to what is held for them.
	own sync.Map
	// latest maps the keys of this front's sessions to each as a Parent.
	latest sync.Map
}

type found struct {
	binding *Binding
	err     error
}

func bindingFile(name string) string {
	return filepath.Join(config.DataDir(), "host", "workers", store.Digest(name)+".json")
}

// Of returns the caller's binding, or nil if it is no worker. After an error it is a worker whose limits are unknown.
func (b *Bindings) Of(caller contract.Caller) (*Binding, error) {
	name := os.Getenv(KeyVariable)
	isProcess := name != ""
	if !isProcess {
		// No worker is a session behind MCP, and a look at the disk is a good part of a small call.
		if caller.Host == contract.MCP || caller.Host == contract.Codex {
			return nil, nil
		}
		name = ParentOf(caller).Key()
		if h, found := b.own.Load(name); found {
			return h.(*held).Binding, nil
		}
	}
	path := bindingFile(name)
	if _, err := os.Lstat(path); !isProcess && userfile.IsAbsent(err) {
		return nil, nil
	}
	result := b.cache.Get(path, func(watch *userfile.Watch) found {
		watch.Stat(path)
		binding := &Binding{}
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, binding)
		}
		return found{binding, err}
	})
	if result.err != nil {
		return nil, errors.New("this worker's task is over, or its record cannot be read")
	}
	return result.binding, nil
}

// write needs no sync: after a crash of the machine, the next launch writes it again.
func write(name string, binding *Binding) error {
	data, err := json.Marshal(binding)
	path := bindingFile(name)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	temporary := atomicfile.TempName(path)
	if err = os.WriteFile(temporary, data, 0o600); err == nil {
		return os.Rename(temporary, path)
	}
	_ = os.Remove(temporary) // It may not exist.
	return err
}

// held is the binding of a session that this front is running.
type held struct {
	*Binding
	// filing writes it down for the next front. It is nil for one that was written at once.
	filing *time.Timer
	filed  chan struct{}
}

// hold binds a session inside the host. This front knows that at once, and a new session
// gets its file a moment later, long before a model could answer it.
func (b *Bindings) hold(binding *Binding, session string, isNew bool) (err error) {
	name, h := Parent{Host: binding.Parent.Host, Session: session}.Key(), &held{Binding: binding, filed: make(chan struct{})}
	if isNew {
		h.filing = time.AfterFunc(20*time.Millisecond, func() {
			defer close(h.filed)
			_ = write(name, binding) // A shim also stops the workers of a front that has died.
		})
	} else {
		err = write(name, binding)
	}
	b.own.Store(name, h)
	return err
}

// Release frees a worker whose work is over. A person may then go on in its session.
func (b *Bindings) Release(binding *Binding, session string) {
	name := Parent{Host: binding.Parent.Host, Session: session}.Key()
	b.latest.Delete(name)
	if found, ours := b.own.LoadAndDelete(name); ours && found.(*held).filing != nil {
		if found.(*held).filing.Stop() {
			return
		}
		<-found.(*held).filed
	}
	for _, name := range []string{binding.Key, name} {
		_ = os.Remove(bindingFile(name)) // One that is left only limits a finished session.
	}
	b.cache.Clear()
}
