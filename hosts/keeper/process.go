package keeper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/store"
	"rolebox/hosts/thrift"
)

const (
	idleLimit = 5 * time.Minute
	// checkEvery is how often a keeper looks whether it is still needed.
	checkEvery = 2 * time.Second
	failedMark = "failed: "
	// threads is one because a store takes its requests in turn: a second would only have to be woken.
	threads = 1
)

// errLeaving tells a client to try again with the next keeper.
var errLeaving = errors.New("the keeper is leaving")

// Run is the keeper process of a project. It closes ready once it listens or
// knows that another keeper does, having written its build, or the cause if it could not start.
func Run(ctx context.Context, project string, ready io.WriteCloser) error {
	socket, err := socketPath(project)
	var listener net.Listener
	if err == nil {
		lock := flock.New(socket + ".lock")
		defer lock.Close()
		listener, err = listen(socket, lock)
	}
	word := build()
	if err != nil {
		word = failedMark + err.Error()
	}
	_, _ = io.WriteString(ready, word) // The starter may be gone.
	if closed := ready.Close(); listener == nil {
		return errors.Join(err, closed)
	}

	runtime.GOMAXPROCS(threads)
	thrift.Start()
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	state := newState(ctx, project, leave)
	routes, err := api.NewServer(state)
	if err != nil {
		return err
	}
	p := &process{routes: routes, state: state, build: build()}
	p.lastUse.Store(time.Now().UnixNano())
	go Accept(listener, func(conn net.Conn) { newWire(conn).serve(p.handle) })
	p.waitUntilUnneeded(ctx, socket)
	leave()
	p.serving.Lock()
	defer p.serving.Unlock()
	return errors.Join(state.close(), listener.Close())
}

// listen returns no listener and no error when another keeper holds the lock.
func listen(socket string, lock *flock.Flock) (net.Listener, error) {
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	// With the lock in hand, a socket file can only be a dead keeper's.
	if err := os.Remove(socket); err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	return net.Listen("unix", socket)
}

type process struct {
	routes http.Handler
	state  *state
	build  string
	// serving is held for reading by each request, and for writing when leaving.
	serving sync.RWMutex
	open    atomic.Int64
	lastUse atomic.Int64
}

// handle answers before it lets the keeper leave.
func (p *process) handle(ctx context.Context, r *request, answer func(reply)) {
	p.serving.RLock()
	defer p.serving.RUnlock()
	p.open.Add(1)
	result := reply{status: http.StatusServiceUnavailable}
	defer func() {
		if cause := recover(); cause != nil {
			result = reply{http.StatusInternalServerError, fmt.Append(nil, cause)}
		}
		answer(result)
		p.lastUse.Store(time.Now().UnixNano())
		p.open.Add(-1)
	}()
	if isNewer(string(r.build), p.build) {
		p.state.leave()
	}
	if p.state.life.Err() == nil {
		ctx = context.WithValue(store.WithRequestID(ctx, string(r.id)), workKey{}, string(r.work))
		result.status, result.body = Dispatch(ctx, p.routes, string(r.path), r.body)
	}
}

// waitUntilUnneeded returns when the keeper is idle, its project is gone, or a cleaner removed its socket.
func (p *process) waitUntilUnneeded(ctx context.Context, socket string) {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		_, noProject := os.Stat(p.state.project)
		_, noSocket := os.Lstat(socket)
		idle := p.open.Load() == 0 && time.Since(time.Unix(0, p.lastUse.Load())) > idleLimit
		if idle || noProject != nil || noSocket != nil {
			return
		}
	}
}
