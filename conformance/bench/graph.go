package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"rolebox/conformance/toolchain"
	"rolebox/handlers/worker"
	"rolebox/hosts/front"
	"rolebox/hosts/keeper"
	"rolebox/hosts/thrift"
	"rolebox/spec/contract"
)

var langGraph = toolchain.NPM("langgraph", "@langchain/langgraph@1.8.2", "@langchain/langgraph-checkpoint-sqlite@1.0.4", "@langchain/core@1.5.7")

var graphRows = group{"graph", []*toolchain.Tool{langGraph}, func(b *bench) {
	dir := b.diskDir()
	must(os.Symlink(filepath.Join(pathOf(langGraph), "node_modules"), filepath.Join(dir, "node_modules")))
	peer, host := b.serve(script(dir, "langgraph.mts")), b.idleHost(dir)
	for _, shape := range []struct {
		name string
		make func(nodes int) object
	}{{"chain", chain}, {"fan-out", fanOut}} {
		b.compare(row{"Durable graph, no-op workers: " + shape.name + " of 200", "LangGraph with SQLite", times(2)},
			func() time.Duration { return host.run(shape.make(200)) },
			func() time.Duration {
				settled, took := peer.call("run", shape.make(200))
				expect(settled == "200", "LangGraph ran %s nodes", settled)
				return took
			})
		flat := target{"flat (0.8x)", times(0.8).met}
		b.compare(row{"One step of a " + shape.name + " of 1,000", "the same, of 100", flat},
			func() time.Duration { return host.run(shape.make(1000)) / 1000 }, func() time.Duration { return host.run(shape.make(100)) / 100 })
	}
	host.gaps = make(chan float64, 200)
	host.run(chain(200))
	var gaps []float64
	for range 199 {
		gaps = append(gaps, <-host.gaps)
	}
	b.add(row{"A worker's submission to its successor's launch", "one append and fsync", target{}}, "ms", gaps, fsyncTimes(dir))
}}

func fsyncTimes(dir string) (samples []float64) {
	file := get(os.Create(filepath.Join(dir, "fsync")))
	defer file.Close()
	for range 200 {
		samples = append(samples, timed(func() { get(file.Write(make([]byte, 1000))); must(file.Sync()) }).Seconds()*1000)
	}
	return samples
}

func graphOf(size int, feeders func(node int) (first, last int)) object {
	var nodes, edges []object
	for i := range size {
		nodes = append(nodes, object{"id": fmt.Sprint("n", i), "agent": "", "prompt": "Do nothing.", "outcomes": []object{{"id": "done"}}})
		for from, last := feeders(i); from <= last && i > 0; from++ {
			edges = append(edges, object{"from": fmt.Sprint("n", from), "to": fmt.Sprint("n", i), "outcome": "done"})
		}
	}
	return object{"version": 3, "nodes": nodes, "edges": edges}
}

func chain(size int) object { return graphOf(size, func(i int) (int, int) { return i - 1, i - 1 }) }

// fanOut leads from the first node to all the others but the last, which joins them.
func fanOut(size int) object {
	return graphOf(size, func(i int) (int, int) {
		if i == size-1 {
			return 1, size - 2
		}
		return 0, 0
	})
}

// idleHost is a front in this process whose workers only submit their outcome. Its keeper is a process of its own, as always.
type idleHost struct {
	*front.Front
	lead      contract.Caller
	notices   chan string
	settled   atomic.Int64
	submitted atomic.Pointer[time.Time]
	// gaps receives the milliseconds from each submission to the next launch, unless it is nil.
	gaps chan float64
}

func (b *bench) idleHost(dir string) *idleHost {
	for _, name := range []string{"ROLEBOX_CONFIG_DIR", "ROLEBOX_DATA_DIR"} {
		must(os.Setenv(name, filepath.Join(dir, name)))
	}
	// The peer has no cap.
	writeFile(filepath.Join(dir, "ROLEBOX_CONFIG_DIR", "config.yaml"), "maxWorkers: 200\n")
	h := &idleHost{Front: get(front.New(nil)), lead: contract.Caller{Host: contract.Pi, Session: "lead", Workspace: dir}, notices: make(chan string)}
	h.Workers = h
	thrift.Start() // As every front does.
	b.onExit(func() {
		h.Close()
		_ = keeper.Running(dir).KeeperStop(context.Background()) // It also leaves when its directory is gone.
	})
	return h
}

// run times a graph from its declaration to the notice that it is complete.
func (h *idleHost) run(declaration object) time.Duration {
	declaration["name"] = fmt.Sprint(time.Now().UnixNano())
	arguments := get(json.Marshal(object{"declaration": declaration}))
	h.settled.Store(0)
	h.submitted.Store(nil)
	var notice string
	took := timed(func() {
		reply := h.Call(context.Background(), h.lead, "graph_declare", arguments)
		expect(!reply.Failed(), "%s", reply.Text)
		notice = <-h.notices
	})
	expect(strings.Contains(notice, "[GRAPH COMPLETE]") && int(h.settled.Load()) == len(declaration["nodes"].([]object)), "after %d workers: %s", h.settled.Load(), notice)
	return took
}

func (*idleHost) WorkersAreSessions() {}

func (h *idleHost) Run(ctx context.Context, turn worker.Turn) (worker.Ending, error) {
	if last := h.submitted.Load(); last != nil && h.gaps != nil {
		h.gaps <- time.Since(*last).Seconds() * 1000
	}
	caller := turn.Parent
	caller.Session = turn.Key
	if err := turn.OnSession(caller.Session); err != nil {
		return worker.Ending{}, err
	}
	h.settled.Add(1)
	h.submitted.Store(new(time.Now()))
	h.Call(ctx, caller, "graph_submit_outcome", []byte(`{"outcome_id":"done"}`))
	return worker.Ending{}, nil
}

func (h *idleHost) Wake(_ context.Context, notice worker.Notice) error {
	h.notices <- notice.Text
	return nil
}
