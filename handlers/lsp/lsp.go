// Package lsp answers questions about code, and changes it, through language servers.
package lsp

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/config"
	"rolebox/handlers/lsp/client"
	"rolebox/spec/contract"
)

const (
	defaultTimeoutSeconds = 60
	defaultIdle           = 10 * time.Minute
	// maxSourceBytes bounds a file that is sent to a server.
	maxSourceBytes = 16 << 20
)

// Handler serves the lsp tools. It runs one server for each language and project root.
type Handler struct {
	Config *config.Loader
	// Idle is how long an unused server runs; 0 means ten minutes.
	Idle time.Duration

	sightings sync.Map
	mu        sync.Mutex
	slots     []*slot
}

// slot is the place of one server, running or not.
type slot struct {
	workspace, name, root string
	// turn is held for the whole of a call, so that the server's view of the disk stays as the call left it.
	turn   chan struct{}
	client atomic.Pointer[client.Client]
	idle   *time.Timer
}

func (h *Handler) slotFor(c contract.Caller, launch client.Launch) *slot {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.slots {
		if s.workspace == c.Workspace && s.name == launch.Name && s.root == launch.Root {
			return s
		}
	}
	s := &slot{workspace: c.Workspace, name: launch.Name, root: launch.Root, turn: make(chan struct{}, 1)}
	s.idle = time.AfterFunc(defaultIdle, func() {
		s.turn <- struct{}{}
		defer func() { <-s.turn }()
		s.stop()
	})
	h.slots = append(h.slots, s)
	return s
}

// slotsOf returns the slots of a server that the caller's workspace has used.
func (h *Handler) slotsOf(c contract.Caller, name string) []*slot {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(h.slots), func(s *slot) bool { return s.workspace != c.Workspace || s.name != name })
}

func (s *slot) stop() {
	if running := s.client.Swap(nil); running != nil {
		running.Close()
	}
}

// Close ends every server.
func (h *Handler) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.slots {
		s.idle.Stop()
		if running := s.client.Load(); running != nil {
			running.Kill()
		}
	}
}

// use runs work on the server for a directory, once that server knows the disk as it is.
func (h *Handler) use(ctx context.Context, c contract.Caller, row server, dir string, out *listing, work func(*visit) error) error {
	launch, err := h.launch(c, row, dir)
	if err != nil {
		return err
	}
	s := h.slotFor(c, launch)
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	s.idle.Stop()
	defer func() {
		s.idle.Reset(cmp.Or(h.Idle, defaultIdle))
		<-s.turn
	}()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	began, limit := time.Now(), time.Duration(cmp.Or(row.TimeoutSeconds, defaultTimeoutSeconds))*time.Second
	timedOut := make(chan struct{})
	timer := time.AfterFunc(limit, func() {
		defer close(timedOut)
		s.timeOut(began, limit, cancel)
	})
	defer func() {
		if !timer.Stop() {
			<-timedOut
		}
	}()
	if permit := c.Permit; permit != nil {
		// The time that a user takes to answer is not the server's.
		c.Permit = func(ctx context.Context, access contract.Access) error {
			if timer.Stop() {
				defer timer.Reset(limit)
			}
			return permit(ctx, access)
		}
	}
	v := &visit{ctx: ctx, caller: c, server: row, out: out}
	if err = v.enter(s, launch); err == nil {
		out.addNote(row.trustNote())
		err = work(v)
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// timeOut spares a server that shows progress. Killing one that does not also frees a call that is stuck writing to it.
func (s *slot) timeOut(began time.Time, limit time.Duration, cancel context.CancelCauseFunc) {
	running := s.client.Load()
	if running != nil {
		if doing, heard := running.Activity(); doing != "" && heard.After(began) && !running.IsWriting() {
			cancel(contract.Errorf(tools.ErrStillIndexing, "after %v the %s server is still at work (%s), so there is no answer yet", limit, s.name, doing).
				Then("Call again; it goes on meanwhile."))
			return
		}
		defer running.Kill()
		if running.OwesVerdict() {
			cancel(contract.Errorf(tools.ErrServerFailed, "the %s server published no diagnostics for the file's present version in %v, and was stopped", s.name, limit).
				Then("Some servers say nothing of a clean file. For such a one the user can set languageServers.%[1]s.quietMs, to 1000 say; "+
					"for one that only needs longer, languageServers.%[1]s.timeoutSeconds.", s.name))
			return
		}
	}
	cancel(contract.Errorf(tools.ErrServerFailed, "the %s server gave no answer in %v, and was stopped", s.name, limit).
		Then("The next call starts it again. If it only needs longer, the user can raise languageServers.%s.timeoutSeconds.", s.name))
}
