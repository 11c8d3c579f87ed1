// Package loop repeats a task in fresh sessions. Its machine runs in the keeper, one for each session that has looped.
package loop

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"rolebox/handlers/machine"
	"rolebox/handlers/prose"
	"rolebox/handlers/store"
	"rolebox/handlers/worker"
)

// Kind names loops among the machines, and is the function that starts one.
const Kind = "loop"

// The phases of a loop.
const (
	running   = "running"
	complete  = "complete"
	cancelled = "cancelled"
	failed    = "error"
)

const (
	maxSummary = 8000
	maxRepeats = 2
)

// Loop is one |loop|.
type Loop struct {
	Seq   int           `json:"seq"`
	Owner worker.Parent `json:"owner"`
	Seed  string        `json:"seed,omitempty"`
	Task  string        `json:"task"`
	Total int           `json:"total"`
	Fresh bool          `json:"fresh,omitempty"`
	Phase string        `json:"phase"`
	// Repeats counts the rounds in a row whose summary was that of the one before.
	Repeats int      `json:"repeats,omitempty"`
	Rounds  []*Round `json:"rounds"`
}

// Round is one worker's pass at the task. Its status is a task's.
type Round struct {
	Status    string       `json:"status"`
	Session   string       `json:"session,omitempty"`
	StartedAt int64        `json:"started_at"`
	EndedAt   int64        `json:"ended_at,omitempty"`
	Summary   string       `json:"summary,omitempty"`
	Usage     worker.Usage `json:"usage,omitzero"`
}

type event struct {
	Start *Loop   `json:"start,omitempty"`
	Stop  bool    `json:"stop,omitempty"`
	News  *report `json:"news,omitempty"`
}

// report says that a round has a session or, with no Session, that it is over.
type report struct {
	Effect  string       `json:"effect"`
	Session string       `json:"session,omitempty"`
	Summary string       `json:"summary,omitempty"`
	Error   string       `json:"error,omitempty"`
	Usage   worker.Usage `json:"usage,omitzero"`
}

type work struct {
	Effect, Key, Title, Session, Message string
}

// history is a session's loops. Only the last can be running.
type history struct {
	name  string
	loops []*Loop
}

// New returns a machine with no loops.
func New(name string) machine.Machine { return &history{name: name} }

func (h *history) Restore(_ string, value []byte) error {
	h.loops = append(h.loops, &Loop{})
	return json.Unmarshal(value, h.loops[len(h.loops)-1])
}

func (h *history) current() *Loop {
	if len(h.loops) == 0 || h.loops[len(h.loops)-1].Phase != running {
		return nil
	}
	return h.loops[len(h.loops)-1]
}

// Step replies whether the event had an effect.
func (h *history) Step(raw json.RawMessage, stamp machine.Stamp, changes *machine.Changes) (any, error) {
	var e event
	if err := json.Unmarshal(raw, &e); err != nil {
		return nil, err
	}
	s := step{h.current(), stamp.At, changes}
	switch {
	case e.Start != nil && s.Loop == nil:
		s.Loop, h.loops = e.Start, append(h.loops, e.Start)
		s.Seq, s.Seed, s.Phase = len(h.loops), stamp.Seed, running
		s.tell("start", true, fmt.Sprintf("loop started: %d rounds, %s mode", s.Total, s.mode()))
		s.beginRound()
	case e.Stop && s.Loop != nil:
		s.endRound(worker.Cancelled)
		s.end(cancelled, "loop cancelled", true)
	case e.News != nil && s.Loop != nil && e.News.Effect == s.effect():
		s.hear(e.News)
	default:
		return false, nil
	}
	changes.Save(machine.Numbered("loop", s.Seq), s.Loop)
	return true, nil
}

type step struct {
	*Loop
	at      int64
	changes *machine.Changes
}

func (l *Loop) round() *Round  { return l.Rounds[len(l.Rounds)-1] }
func (l *Loop) effect() string { return fmt.Sprintf("%d/%d", l.Seq, len(l.Rounds)) }

func (l *Loop) mode() string {
	if l.Fresh {
		return "fresh"
	}
	return "inherit"
}

// previous is the summary of the round before the latest.
func (l *Loop) previous() string {
	if len(l.Rounds) < 2 {
		return ""
	}
	return l.Rounds[len(l.Rounds)-2].Summary
}

func (s step) beginRound() {
	s.Rounds = append(s.Rounds, &Round{Status: worker.Pending, StartedAt: s.at})
	s.changes.Begin(machine.Effect{ID: s.effect(), For: s.Owner})
}

func (s step) endRound(status string) {
	s.round().Status, s.round().EndedAt = status, s.at
	s.changes.End(s.effect())
}

func (s step) hear(news *report) {
	round := s.round()
	if news.Session != "" {
		round.Status, round.Session = worker.Running, news.Session
		return
	}
	summary := []rune(strings.TrimSpace(news.Summary))
	round.Summary, round.Usage = string(summary[max(0, len(summary)-maxSummary):]), news.Usage
	if news.Error != "" {
		s.endRound(worker.Failed)
		// An error can hold the model's words. As JSON, they cannot close the reminder's tag.
		quoted, _ := json.Marshal(prose.Shorten(news.Error, 600))
		s.end(failed, fmt.Sprintf("error: round %d failed: %s", len(s.Rounds), quoted), false)
		return
	}
	s.endRound(worker.Completed)
	if s.Repeats++; round.Summary == "" || prose.OneLine(round.Summary) != prose.OneLine(s.previous()) {
		s.Repeats = 0
	}
	took := (time.Duration(s.at-round.StartedAt) * time.Millisecond).Seconds()
	s.tell(s.effect(), true, fmt.Sprintf("round %d/%d completed, session=%s, duration=%.0fs", len(s.Rounds), s.Total, round.Session, took))
	switch {
	case len(s.Rounds) == s.Total:
		s.end(complete, "loop complete", false)
	case s.Repeats == maxRepeats:
		s.end(complete, "loop complete, terminated: no-progress", false)
	default:
		s.beginRound()
	}
}

// end gives the session each round's result, the last one whole.
func (s step) end(phase, headline string, silent bool) {
	s.Phase = phase
	var results []string
	for i, round := range s.Rounds {
		summary := round.Summary
		if i < len(s.Rounds)-1 {
			summary = prose.Shorten(summary, maxSummary/len(s.Rounds))
		}
		if quoted, _ := json.Marshal(summary); summary != "" {
			results = append(results, fmt.Sprintf("Round %d said: %s", i+1, quoted))
		}
	}
	s.tell("end", silent, headline, results...)
}

func (s step) tell(id string, silent bool, headline string, more ...string) {
	text := machine.Reminder(append([]string{"[loop-progress " + headline + "]"}, more...)...)
	s.changes.Begin(machine.Effect{ID: fmt.Sprintf("notice/%d/%s", s.Seq, id), For: s.Owner, Notice: text, Silent: silent})
}

func (h *history) Work(effect string) (any, error) {
	l := h.current()
	message := fmt.Sprintf("%s\n\nThis is round %d of %d. End with a summary of what you did and what is left.", l.Task, len(l.Rounds), l.Total)
	if previous := l.previous(); previous != "" && !l.Fresh {
		message = "The round before reported:\n\n" + previous + "\n\n---\n\n" + message
	}
	if l.round().Session != "" {
		message += " The round was interrupted: check what is already done before you do it again."
	}
	return work{effect, store.Digest(l.Seed + effect), fmt.Sprintf("loop round %d/%d", len(l.Rounds), l.Total), l.round().Session, message}, nil
}

// Answer gives the session's latest loop, or its rounds as tasks.
func (h *history) Answer(raw json.RawMessage) (any, error) {
	var query worker.TaskQuery
	if err := json.Unmarshal(raw, &query); err != nil || len(h.loops) == 0 {
		return nil, err
	}
	if query.Tasks == nil {
		latest := *h.loops[len(h.loops)-1]
		latest.Seed = ""
		return latest, nil
	}
	var tasks []worker.Task
	for _, l := range h.loops {
		for i, round := range l.Rounds {
			task, wanted := query.Tasks.Keep(worker.Task{
				ID: fmt.Sprintf("loop-%s-%d#%d", store.Digest(h.name)[:6], l.Seq, i+1), Agent: l.Owner.Role, Status: round.Status,
				Prompt: l.Task, Result: round.Summary, Session: round.Session, Parent: l.Owner, StartedAt: round.StartedAt, EndedAt: round.EndedAt, Usage: round.Usage,
			})
			if wanted {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks, nil
}
