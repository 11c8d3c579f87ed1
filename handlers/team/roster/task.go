package roster

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"rolebox/handlers/machine"
)

const lease = 30 * time.Minute

func (s step) saveTask(task *Task) {
	s.changes.Save(machine.Numbered("task", slices.Index(s.tasks, task)), task)
}

func (s *state) task(id string) *Task {
	if i := slices.IndexFunc(s.tasks, func(task *Task) bool { return task.ID == id }); i >= 0 {
		return s.tasks[i]
	}
	return nil
}

func noSuchTask(id string) error {
	return refusal("the team has no task %q", id).Then("Give the task_id of an offer; team_status lists them.")
}

func (s step) offer(by *Member, entry *Entry) error {
	// Members name their own tasks t1, t2 and so on, too.
	for n := len(s.log) + 1; entry.Task == ""; n++ {
		if id := fmt.Sprint("t", n); s.task(id) == nil {
			entry.Task = id
		}
	}
	if s.task(entry.Task) != nil {
		return refusal("there is a task %q already", entry.Task).Then("Leave task_id out to get a new one.")
	}
	task := &Task{ID: entry.Task, Description: entry.Content, Status: offered, OfferedBy: by.ID, OfferedTo: entry.Recipient}
	for _, id := range entry.WaitsFor {
		earlier := s.task(id)
		if earlier == nil {
			return noSuchTask(id)
		}
		if earlier.Status != completed && !slices.Contains(task.WaitsFor, id) {
			task.WaitsFor = append(task.WaitsFor, id)
		}
	}
	// A task that nobody can claim yet is worth no turn.
	entry.WaitsFor, entry.Wake = slices.Clone(task.WaitsFor), len(task.WaitsFor) == 0
	s.tasks = append(s.tasks, task)
	s.saveTask(task)
	return nil
}

// endWaitsFor announces the tasks that waited for nothing but this one.
func (s step) endWaitsFor(id string) {
	for _, task := range s.tasks {
		i := slices.Index(task.WaitsFor, id)
		if i < 0 {
			continue
		}
		task.WaitsFor = slices.Delete(task.WaitsFor, i, i+1)
		if s.saveTask(task); len(task.WaitsFor) == 0 {
			ready := &Entry{Type: "task_ready", Sender: system, Task: task.ID, Content: "it can be claimed now", Wake: true}
			if s.member(task.OfferedTo) != nil {
				ready.Recipient = task.OfferedTo
			}
			s.record(ready)
		}
	}
}

func (s step) changeTask(by *Member, entry *Entry) error {
	if entry.Type == "task_offer" {
		return s.offer(by, entry)
	}
	task := s.task(entry.Task)
	switch {
	case task == nil:
		return noSuchTask(entry.Task)
	case len(task.WaitsFor) > 0:
		return refusal("%s waits for %s", task.ID, strings.Join(task.WaitsFor, ", ")).Then("A task_ready event says when it can be claimed.")
	case task.Status == completed:
		return refusal("%s is completed", task.ID).Then("Do not do it again.")
	case task.Owner != "" && task.Owner != by.ID && !s.hasLapsed(task):
		return refusal("%s is claimed by %s", task.ID, task.Owner).Then("Leave it to them.")
	case entry.Type == "task_claim":
		task.Status, task.Owner, task.LeaseUntil = claimed, by.ID, s.at+lease.Milliseconds()
	case task.Owner != by.ID:
		return refusal("you have not claimed %s", task.ID).Then("Claim it first.")
	case entry.Type == "task_release":
		task.Status, task.Owner, task.LeaseUntil = offered, "", 0
	default:
		task.Status, task.Result, task.LeaseUntil = completed, entry.Content, 0
		// The others have no need of a turn for it.
		if entry.Recipient == "" {
			entry.Recipient = s.creator().ID
			if s.member(task.OfferedBy) != nil {
				entry.Recipient = task.OfferedBy
			}
		}
	}
	s.saveTask(task)
	return nil
}

// hasLapsed never holds for a task whose owner is in the middle of a turn.
func (s step) hasLapsed(task *Task) bool {
	owner := s.member(task.Owner)
	return task.Status == claimed && task.LeaseUntil <= s.at && (owner == nil || owner.Delivery == nil)
}

func (s step) reoffer(task *Task, why string) {
	task.Status, task.Owner, task.LeaseUntil = offered, "", 0
	s.saveTask(task)
	s.record(&Entry{Type: "task_release", Sender: system, Task: task.ID, Content: why, Wake: true})
}

func (s step) releaseTasks(m *Member, why string) {
	for _, task := range s.tasks {
		if task.Status == claimed && task.Owner == m.ID {
			s.reoffer(task, why)
		}
	}
}

func (s step) lapseLeases() {
	for _, task := range s.tasks {
		if s.Status != Deleted && s.hasLapsed(task) {
			s.reoffer(task, "its lease ran out")
		}
	}
}

func (s *state) openTasks() []*Task {
	return slices.DeleteFunc(slices.Clone(s.tasks), func(task *Task) bool { return task.Status == completed })
}
