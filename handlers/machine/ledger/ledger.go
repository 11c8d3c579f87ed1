// Package ledger is the keeper's side of machines: it stores each step, queues
// the effects, and hands them to the front that has claimed their session.
package ledger

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"sync"
	"time"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/machine"
	"rolebox/handlers/store"
)

// Format is the stored format. docs/storage.md describes it.
var Format = store.Format{Kind: "work", Version: 1}

const sweepEvery = 30 * time.Second

// Kinds makes an empty machine of each kind, given its name.
type Kinds map[string]func(name string) machine.Machine

// Ledger holds one project's machines.
type Ledger struct {
	*store.DB
	kinds Kinds

	// mu guards what follows, all of which can be rebuilt from the table. It is taken inside a transaction.
	mu       sync.Mutex
	machines map[string]machine.Machine
	// used names the machines that were needed since the last sweep.
	used map[string]bool
	// sweeping is set while a sweep is due.
	sweeping bool
	queue    *queue
	// versions start from the clock, so that none repeats after a restart.
	versions      map[string]int
	first, latest int
	changed       chan struct{}
}

// Open opens the ledger in a file.
func Open(file string, kinds Kinds) (*Ledger, error) {
	db, err := store.Open(file, Format)
	now := int(time.Now().UnixMicro())
	return &Ledger{
		DB: db, kinds: kinds, machines: map[string]machine.Machine{}, used: map[string]bool{},
		versions: map[string]int{}, first: now, latest: now, changed: make(chan struct{}),
	}, err
}

// statePrefix escapes the name, so that no machine's records fall under another's.
func statePrefix(name string) string {
	kind, rest, _ := strings.Cut(name, "/")
	return "state/" + kind + "/" + url.PathEscape(rest) + "/"
}

func (l *Ledger) machine(tx *store.Tx, name string) (machine.Machine, error) {
	if l.used[name] = true; !l.sweeping {
		l.sweeping = true
		time.AfterFunc(sweepEvery, l.sweep)
	}
	if m := l.machines[name]; m != nil {
		return m, nil
	}
	kind, rest, _ := strings.Cut(name, "/")
	if l.kinds[kind] == nil {
		return nil, fmt.Errorf("there is no kind of machine named %q", kind)
	}
	m, prefix := l.kinds[kind](rest), statePrefix(name)
	for key, value := range tx.Scan(prefix) {
		if err := m.Restore(key[len(prefix):], []byte(value)); err != nil {
			return nil, fmt.Errorf("the stored record %s cannot be read: %w", key, err)
		}
	}
	l.machines[name] = m
	return m, nil
}

// sweep lets go of the machines at rest, which take several times the room of their records.
func (l *Ledger) sweep() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sweeping = len(l.used) > 0; l.sweeping {
		time.AfterFunc(sweepEvery, l.sweep)
	}
	if l.queue != nil {
		for _, e := range l.queue.bySeq {
			l.used[e.Machine] = true
		}
	}
	maps.DeleteFunc(l.machines, func(name string, _ machine.Machine) bool { return !l.used[name] })
	l.used = map[string]bool{}
}

// locked gives a transaction the state beside the table.
func (l *Ledger) locked(use func(*store.Tx) error) func(*store.Tx) error {
	return func(tx *store.Tx) (err error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.queue == nil {
			if l.queue, err = loadQueue(tx); err != nil {
				return err
			}
		}
		return use(tx)
	}
}

// writing is locked for a change to a machine, or to none if name is "".
func (l *Ledger) writing(name string, change func(*store.Tx) error) func(*store.Tx) error {
	return l.locked(func(tx *store.Tx) error {
		tx.OnRollback(func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.queue = nil
			delete(l.machines, name)
		})
		tx.OnCommit(func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			kind, _, _ := strings.Cut(name, "/")
			l.latest++
			l.versions[name], l.versions[kind+"/"] = l.latest, l.latest
			close(l.changed)
			l.changed = make(chan struct{})
		})
		return change(tx)
	})
}

// await runs look after each commit until it is content. It may ask to look again after a while even with no commit.
func (l *Ledger) await(ctx context.Context, look func(*store.Tx) (content bool, again <-chan time.Time, err error)) error {
	for {
		var content bool
		var again <-chan time.Time
		var changed chan struct{}
		err := l.View(l.locked(func(tx *store.Tx) (err error) {
			changed = l.changed
			content, again, err = look(tx)
			return err
		}))
		if content || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-again:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Step applies events once, however often their request is repeated.
func (l *Ledger) Step(ctx context.Context, request *api.MachineStepRequest) (*api.MachineStepResponse, error) {
	if request.Repeatable {
		ctx = store.WithRequestID(ctx, "")
	}
	return store.Once(ctx, l.DB, func(tx *store.Tx) (*api.MachineStepResponse, error) {
		response := &api.MachineStepResponse{}
		return response, l.writing(request.Machine, func(tx *store.Tx) error {
			m, err := l.machine(tx, request.Machine)
			if err != nil {
				return err
			}
			for _, event := range request.Events {
				reply, err := l.apply(tx, request.Machine, m, json.RawMessage(event))
				if err != nil {
					return err
				}
				response.Replies = append(response.Replies, reply)
			}
			return nil
		})(tx)
	})
}

func (l *Ledger) apply(tx *store.Tx, name string, m machine.Machine, event json.RawMessage) ([]byte, error) {
	var changes machine.Changes
	reply, err := m.Step(event, machine.Stamp{At: time.Now().UnixMilli(), Seed: rand.Text()}, &changes)
	if err == nil {
		err = l.save(tx, name, &changes)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

func (l *Ledger) save(tx *store.Tx, name string, changes *machine.Changes) error {
	prefix := statePrefix(name)
	for record, value := range changes.Records {
		if value == nil {
			tx.Delete(prefix + record)
		} else if err := put(tx, prefix+record, value); err != nil {
			return err
		}
	}
	for _, effect := range changes.Begun {
		if err := l.queue.add(tx, name, effect); err != nil {
			return err
		}
	}
	for _, id := range changes.Ended {
		l.queue.remove(tx, l.queue.byKey[effectKey(name, id)])
	}
	return nil
}

func put(tx *store.Tx, key string, value any) error {
	encoded, err := json.Marshal(value)
	tx.Set(key, string(encoded))
	return err
}

// Ask answers a query, waiting first if the machine is still at the version named.
func (l *Ledger) Ask(ctx context.Context, request *api.MachineAskRequest) (*api.MachineAskResponse, error) {
	response := &api.MachineAskResponse{}
	return response, l.await(ctx, func(tx *store.Tx) (bool, <-chan time.Time, error) {
		if response.Version = max(l.first, l.versions[request.Machine]); response.Version == request.After {
			return false, nil, nil
		}
		answer, err := l.answer(tx, request.Machine, json.RawMessage(request.Query))
		if err == nil {
			response.Answer, err = json.Marshal(answer)
		}
		return true, nil, err
	})
}

func (l *Ledger) answer(tx *store.Tx, name string, query json.RawMessage) (any, error) {
	if _, rest, _ := strings.Cut(name, "/"); rest != "" {
		m, err := l.machine(tx, name)
		if err != nil {
			return nil, err
		}
		return m.Answer(query)
	}
	var names []string
	for key := range tx.Scan("state/" + name) {
		escaped, _, _ := strings.Cut(key[len("state/"+name):], "/")
		if len(names) == 0 || names[len(names)-1] != escaped {
			names = append(names, escaped)
		}
	}
	answers := []any{}
	for _, escaped := range names {
		rest, err := url.PathUnescape(escaped)
		if err != nil {
			return nil, err
		}
		answer, err := l.answer(tx, name+rest, query)
		if err != nil {
			return nil, err
		}
		if answer != nil {
			answers = append(answers, answer)
		}
	}
	return answers, nil
}
