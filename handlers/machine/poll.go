package machine

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/worker"
)

// awayPause is how long a turn whose session is not open waits for its next try, unless a session is claimed first.
const awayPause = 5 * time.Second

// settingsLife spares a burst of steps a look at the settings before each.
const settingsLife = 100 * time.Millisecond

// errEnded is the cause with which a carrier's context ends when its machine took the effect back.
var errEnded = errors.New("the effect has ended")

// holdings are the effects that one poll carries, or has set aside.
type holdings struct {
	mu      sync.Mutex
	holding map[int]context.CancelCauseFunc
	away    map[int]bool
	// askAgain ends a request that no longer tells the truth.
	askAgain context.CancelFunc
}

// poll waits in the keeper, which answers the moment that there is something to start or stop.
// A turn whose session is not open is set aside for a while, so that it takes no worker's place.
func (d *Driver) poll(workspace string) {
	keeper := d.Keeper(workspace)
	h := &holdings{holding: map[int]context.CancelCauseFunc{}, away: map[int]bool{}}
	var maxWorkers int
	var looked time.Time
	for d.life.Err() == nil {
		if time.Since(looked) > settingsLife {
			maxWorkers, looked = d.MaxWorkers(workspace), time.Now()
		}
		waiting, giveUp := context.WithCancel(d.life)
		h.mu.Lock()
		request := &api.EffectsPollRequest{
			Front: d.lock.Path(), MaxWorkers: maxWorkers, Holding: slices.Collect(maps.Keys(h.holding)), Away: slices.Collect(maps.Keys(h.away)),
		}
		h.askAgain = giveUp
		h.mu.Unlock()
		orders := d.orders(waiting, keeper, request)
		h.mu.Lock()
		if waiting.Err() == nil {
			d.obey(keeper, h, orders)
		}
		h.mu.Unlock()
		giveUp()
	}
}

func (d *Driver) obey(keeper api.Invoker, h *holdings, orders api.EffectsPollResponse) {
	for _, seq := range orders.Stop {
		h.holding[seq](errEnded)
		delete(h.holding, seq)
	}
	for _, effect := range orders.Start {
		ctx, stop := context.WithCancelCause(d.life)
		h.holding[effect.Seq] = stop
		claimed := d.nextClaim()
		d.running.Go(func() {
			_ = d.logged(effect.Machine, d.carry(ctx, stop, keeper, effect))
			if errors.Is(context.Cause(ctx), worker.ErrParentAway) {
				d.setAside(h, effect.Seq, claimed)
			}
		})
	}
}

// orders returns none if ctx ends first.
func (d *Driver) orders(ctx context.Context, keeper api.Invoker, request *api.EffectsPollRequest) (orders api.EffectsPollResponse) {
	_ = retry(ctx, time.Second, time.Minute, func() error {
		answer, err := keeper.EffectsPoll(ctx, request)
		if err == nil {
			orders = *answer
		} else if ctx.Err() != nil {
			return err
		}
		return d.logged("poll", err)
	})
	return orders
}

func (d *Driver) nextClaim() <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.claiming
}

func (d *Driver) setAside(h *holdings, seq int, claimed <-chan struct{}) {
	h.mu.Lock()
	delete(h.holding, seq)
	h.away[seq] = true
	h.askAgain()
	h.mu.Unlock()
	select {
	case <-claimed:
	case <-time.After(awayPause):
	case <-d.life.Done():
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.away, seq)
	h.askAgain()
}

func (d *Driver) carry(ctx context.Context, stop context.CancelCauseFunc, keeper api.Invoker, effect api.Effect) error {
	job := Job{Machine: Ref{Keeper: keeper, Name: effect.Machine}, Work: json.RawMessage(effect.Work), driver: d, stop: stop}
	err := json.Unmarshal(effect.Owner, &job.For)
	switch kind, _, _ := strings.Cut(effect.Machine, "/"); {
	case err != nil:
	case effect.Notice != "":
		err = d.deliver(ctx, keeper, effect, job.For)
	default:
		err = d.Carriers[kind](ctx, job)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}
