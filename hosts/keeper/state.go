package keeper

import (
	"context"
	"errors"
	"net/http"
	"os"
	"runtime"
	"sync"

	api "rolebox/generated/api/keeper"
	"rolebox/generated/tools"
	"rolebox/handlers/machine/ledger"
	"rolebox/handlers/memory/bank"
	"rolebox/spec/contract"
)

// state answers the keeper's API from the project's stores.
type state struct {
	project string
	// life ends when the keeper starts to leave.
	life   context.Context
	leave  func()
	memory lazy[*bank.Bank]
	// ledgers are by their file.
	ledgers sync.Map
}

var _ api.Handler = (*state)(nil)

func newState(life context.Context, project string, leave func()) *state {
	s := &state{project: project, life: life, leave: leave}
	s.memory = lazy[*bank.Bank]{leave: leave, open: func() (*bank.Bank, error) { return bank.Open(project) }}
	return s
}

func (s *state) close() error {
	err := s.memory.close()
	for _, each := range s.ledgers.Range {
		err = errors.Join(err, each.(*lazy[*ledger.Ledger]).close())
	}
	return err
}

func (s *state) KeeperStatus(context.Context) (*api.KeeperStatusResponse, error) {
	return &api.KeeperStatusResponse{Pid: os.Getpid(), Version: contract.Version, Project: s.project}, nil
}

func (s *state) KeeperStop(context.Context) error {
	s.leave()
	return nil
}

// NewError carries a contract.Error to the client whole.
func (s *state) NewError(_ context.Context, err error) *api.FailureStatusCode {
	if errors.Is(err, errLeaving) {
		return &api.FailureStatusCode{StatusCode: http.StatusServiceUnavailable}
	}
	failure, ok := errors.AsType[*contract.Error](err)
	if !ok {
		failure = contract.Errorf(tools.ErrFailed, "%v", err)
	}
	return &api.FailureStatusCode{
		StatusCode: http.StatusUnprocessableEntity,
		Response:   api.Failure{Code: string(failure.Code), Message: failure.Msg, Next: failure.Next},
	}
}

type closableStore interface {
	IsStale() bool
	Close() error
}

// lazy opens a store on first use, and again after a failure, so one damaged store does not stop another.
type lazy[S closableStore] struct {
	open   func() (S, error)
	leave  func()
	mu     sync.Mutex
	store  S
	isOpen bool
}

func (l *lazy[S]) get() (store S, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.isOpen {
		// Reading a store in is the one job that other cores can help with.
		runtime.SetDefaultGOMAXPROCS()
		l.store, err = l.open()
		runtime.GOMAXPROCS(threads)
		l.isOpen = err == nil
	} else if l.store.IsStale() {
		l.leave()
		err = errLeaving
	}
	return l.store, err
}

func (l *lazy[S]) opened() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.isOpen
}

func (l *lazy[S]) close() error {
	if !l.isOpen {
		return nil
	}
	return l.store.Close()
}

// serve runs one of a store's methods.
func serve[S closableStore, In, Out any](ctx context.Context, l *lazy[S], method func(S, context.Context, In) (*Out, error), in In) (*Out, error) {
	store, err := l.get()
	if err != nil {
		return nil, err
	}
	return method(store, ctx, in)
}
