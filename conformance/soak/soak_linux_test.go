// Package soak keeps eight fronts busy in one workspace while they and the keeper are killed at random.
package soak

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/machine"
	"rolebox/handlers/memory/bank"
	"rolebox/hosts/keeper"
)

var (
	duration = flag.Duration("for", 4*time.Second, "how long the fronts work")
	seed     = flag.Uint64("seed", 1, "the seed of their choices")
)

const (
	fronts, mortals = 8, 5
	sharedFile      = "shared.txt"
	// hangLimit only ends a test that hangs.
	hangLimit = 2 * time.Minute
)

type soak struct {
	t         *testing.T
	workspace string
	keeper    api.Invoker
	// calm is held for reading during each piece of work.
	calm                            sync.RWMutex
	lines, notes, revisions, graphs tally

	mu           sync.Mutex
	counts       map[string]int
	keeperIsSafe bool
}

func TestSoak(t *testing.T) {
	s := newSoak(t)
	ctx, stop := context.WithCancel(t.Context())
	var users []*user
	var working sync.WaitGroup
	for i := range fronts {
		u := &user{soak: s, name: fmt.Sprint("f", i), mortal: i < mortals, random: rand.New(rand.NewPCG(*seed, uint64(i)))}
		u.start()
		users = append(users, u)
	}
	for _, u := range users {
		working.Go(func() {
			for ctx.Err() == nil && !t.Failed() {
				// So about one front works at a time.
				time.Sleep(min(fronts*u.step(), time.Second))
			}
		})
	}
	pass := func(percent time.Duration) {
		// On a slow machine it takes longer, rather than doing less.
		enough := s.count("calls", 0) + 4*int(percent)
		for end := time.Now().Add(*duration * percent / 100); (time.Now().Before(end) || s.count("calls", 0) < enough) && !t.Failed(); {
			time.Sleep(50 * time.Millisecond)
		}
	}
	pass(25)
	frontsAreFlat := s.watchFronts(users[mortals:])
	pass(15)
	s.spareKeeper(true)
	pass(10)
	keeperIsFlat := s.watchKeeper()
	pass(40)
	s.inCalm(keeperIsFlat)
	s.spareKeeper(false)
	pass(10)
	s.inCalm(frontsAreFlat)
	stop()
	working.Wait()
	s.spareKeeper(true)

	for _, u := range users {
		u.stop()
	}
	// A graph whose declaration outlived its front waits for the next start of a host.
	users[0].start()
	s.eventually(s.unfinished)
	users[0].stop()
	s.auditEdits()
	s.auditMemories()
	s.auditGraphs()
	check(s.keeper.KeeperStop(t.Context()))
	s.eventually(s.strays)
	s.auditReports()
	t.Log(s.counts)
}

func newSoak(t *testing.T) *soak {
	workspace, err := filepath.EvalSymlinks(t.TempDir())
	check(err)
	for _, name := range []string{"HOME", "ROLEBOX_CONFIG_DIR", "ROLEBOX_DATA_DIR", recordsVariable} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0 log_path="+record("race"))
	check(os.WriteFile(filepath.Join(workspace, sharedFile), []byte("start\n"), 0o644))
	return &soak{t: t, workspace: workspace, keeper: new(keeper.Clients).For(workspace), counts: map[string]int{}}
}

func (s *soak) count(what string, more int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.counts[what] += more
	return s.counts[what]
}

func (s *soak) spareKeeper(safe bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keeperIsSafe = safe
}

func (s *soak) killKeeper() {
	status, err := keeper.Running(s.workspace).KeeperStatus(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil && !s.keeperIsSafe && syscall.Kill(status.Pid, syscall.SIGKILL) == nil {
		s.counts["keepers killed"]++
	}
}

func (s *soak) eventually(holds func() error) {
	s.t.Helper()
	end := time.Now().Add(hangLimit)
	if s.t.Failed() {
		end = time.Now().Add(time.Second)
	}
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := holds()
		if err == nil {
			return
		}
		if time.Now().After(end) {
			s.t.Error(err)
			return
		}
		time.Sleep(pause)
	}
}

// inCalm gives the processes time to finish what they are doing.
func (s *soak) inCalm(holds func() error) {
	s.t.Helper()
	s.calm.Lock()
	defer s.calm.Unlock()
	s.eventually(holds)
}

func (s *soak) vitalsOf(pid int) (v vitals) {
	file := record(fmt.Sprint("vitals-", pid))
	if err := syscall.Kill(pid, syscall.SIGUSR1); err != nil {
		s.t.Errorf("the process %d has ended by itself", pid)
	}
	s.eventually(func() error { return json.Unmarshal([]byte(read(file)), &v) })
	_ = os.Remove(file) // A failure is reported above.
	return v
}

// watch measures a process now, and returns a check that it has grown by no more than allowed.
func (s *soak) watch(name string, pid int, allowed func() vitals) (isFlat func() error) {
	const ballastKiB = 8 << 10 // A process has that much more from a second after its start.
	var before vitals
	s.inCalm(func() error {
		if before = s.vitalsOf(pid); before.HeapKiB < ballastKiB {
			return fmt.Errorf("%s has not settled", name)
		}
		return nil
	})
	return func() error {
		now, most := s.vitalsOf(pid), allowed()
		if now.HeapKiB-before.HeapKiB > most.HeapKiB || now.Goroutines-before.Goroutines > most.Goroutines ||
			now.Descriptors-before.Descriptors > most.Descriptors || now.Children-before.Children > most.Children {
			return fmt.Errorf("%s grew from %+v to %+v, by more than %+v", name, before, now, most)
		}
		s.t.Logf("%s: %+v, then %+v, of %+v more allowed", name, before, now, most)
		return nil
	}
}

// watchFronts allows for the pool of connections to the keeper, and for the keeper as a child.
func (s *soak) watchFronts(users []*user) (areFlat func() error) {
	var checks []func() error
	for _, u := range users {
		checks = append(checks, s.watch(u.name, u.cmd.Process.Pid, func() vitals { return vitals{HeapKiB: 512, Goroutines: 6, Descriptors: 12, Children: 1} }))
	}
	return func() error {
		for ; len(checks) > 0; checks = checks[1:] {
			if err := checks[0](); err != nil {
				return err
			}
		}
		return nil
	}
}

// watchKeeper allows for every front's connections, and for the stores, which are held in memory.
func (s *soak) watchKeeper() (isFlat func() error) {
	status, err := s.keeper.KeeperStatus(s.t.Context())
	check(err)
	storedKiB := func() int { return (len(read(machine.File(s.workspace))) + len(read(bank.Path(s.workspace)))) >> 10 }
	return s.watch("the keeper", status.Pid, func() vitals {
		return vitals{HeapKiB: 2<<10 + storedKiB(), Goroutines: 5 * fronts, Descriptors: 5 * fronts}
	})
}
