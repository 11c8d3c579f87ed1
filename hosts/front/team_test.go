package front_test

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"rolebox/handlers/turn"
	"rolebox/spec/contract"
)

type teamRig struct {
	*rig
	id string
}

func newTeam(t *testing.T, maxTurns int) *teamRig {
	r := &teamRig{rig: newRig(t, "", map[string]string{"rolebox/ann/role.yaml": "name: Ann\nprompt: A.", "rolebox/bo/role.yaml": "name: Bo\nprompt: B."})}
	var created struct{ ID string }
	r.must(json.Unmarshal([]byte(r.call(r.lead, "team_create", object{"name": "crew", "goal": "Ship.", "max_turns": maxTurns})), &created))
	r.id = created.ID
	r.do(r.lead, "team_add", object{"role_id": "ann"}, `"id":"m2"`)
	r.do(r.lead, "team_add", object{"role_id": "bo"}, `"id":"m3"`)
	return r
}

func (r *teamRig) do(caller contract.Caller, tool string, with object, wants ...string) string {
	r.Helper()
	with["team_id"] = r.id
	return r.call(caller, tool, with, wants...)
}

func (r *teamRig) send(caller contract.Caller, kind, content, recipient string, wants ...string) string {
	r.Helper()
	return r.do(caller, "team_send_event", object{"kind": kind, "content": content, "task_id": "job", "recipient": recipient}, wants...)
}

func (r *teamRig) both(told ...string) (ann, bo *stage) {
	r.Helper()
	if ann, bo = r.worker(told...), r.worker(told...); ann.Agent == "bo" {
		return bo, ann
	}
	return ann, bo
}

func TestOfManyClaimsAtOnceOneWins(t *testing.T) {
	r := newTeam(t, 40)
	r.send(r.lead, "task_offer", "Paint.", "")
	ann, bo := r.both("Paint.", "Ship.")
	var claims sync.WaitGroup
	var won atomic.Int32
	for _, caller := range []contract.Caller{ann.caller, bo.caller, r.lead} {
		claims.Go(func() {
			if !strings.Contains(r.send(caller, "task_claim", "Mine.", ""), "is claimed by") {
				won.Add(1)
			}
		})
	}
	if claims.Wait(); won.Load() != 1 {
		t.Errorf("%d claims won", won.Load())
	}
	r.do(ann.caller, "team_delete", object{}, "[worker_tool_forbidden]")
	stranger := r.lead
	stranger.Session = "stranger"
	r.do(stranger, "team_status", object{}, "[not_found]")
	r.send(stranger, "message", "Hi.", "", "[not_found]")
}

func TestAFrontThatDiesInMidDeliveryLosesNoEvent(t *testing.T) {
	r := newTeam(t, 40)
	r.send(r.lead, "message", "First.", "ann")
	before := r.worker("First.")
	r.send(r.lead, "message", "Second.", "ann")
	r.Close()

	r.rig = r.another()
	r.event(r.lead, turn.Active, "")
	r.worker("First.", "!Second.").say("Read.")
	if next := r.worker("Second.", "!First."); next.Key != before.Key || next.Session == "" {
		t.Errorf("the member went on as %+v", next.Turn)
	}
	r.Close()

	// The host still has the member's session, and no front runs its turn.
	r.rig = r.another()
	r.Workers = nil
	r.call(before.caller, "team_create", `{"name":"n","goal":"g"}`, "[worker_tool_forbidden]")
	r.do(r.lead, "team_remove", object{"member_id": "ann"}, "Removed")
	r.call(before.caller, "team_create", `{"name":"n","goal":"g"}`, "!worker_tool_forbidden")
	r.do(r.lead, "team_add", object{"role_id": "ann"}, `"id":"m4"`)
}

func TestOneMembersFailureDoesNotStopTheOthers(t *testing.T) {
	r := newTeam(t, 3)
	r.send(r.lead, "task_offer", "Paint.", "")
	ann, bo := r.both()
	r.send(ann.caller, "task_claim", "Mine.", "")
	ann.fail(errors.New("no such model"))
	r.notice("m2 ann failed: no such model")
	bo.say("Waiting.")
	bo = r.worker("its owner failed")
	r.send(bo.caller, "task_complete", "Painted.", "", "Claim it first")
	r.send(bo.caller, "task_claim", "Mine.", "")
	bo.say("Later.")
	r.notice("Nobody is at work")

	r.do(r.lead, "team_resume", object{}, "Team resumed")
	r.worker("Paint.").say("Nothing for me.")
	r.notice("Nobody is at work")
	r.send(r.lead, "message", "Finish it.", "bo")
	r.notice("All 3 turns are spent")
	r.do(r.lead, "team_resume", object{}, "Give more_turns")
	r.do(r.lead, "team_resume", object{"more_turns": 1}, "Team resumed")
	r.send(r.worker("Finish it.").caller, "task_complete", "Painted.", "")
	r.notice("Painted.")
}

func TestATaskWaitsForOthers(t *testing.T) {
	r := newTeam(t, 40)
	act := func(caller contract.Caller, kind, task string, after []string, wants ...string) {
		t.Helper()
		r.do(caller, "team_send_event", object{"kind": "task_" + kind, "task_id": task, "content": kind + " " + task, "after": after, "recipient": "ann"}, wants...)
	}
	act(r.lead, "offer", "paint", []string{"paint"}, `no task "paint"`)
	act(r.lead, "offer", "sand", nil)
	r.worker("offer sand").say("Not mine.")
	r.notice("Nobody is at work")
	act(r.lead, "claim", "sand", []string{"sand"}, "only a task_offer")
	act(r.lead, "offer", "prime", []string{"sand"})
	act(r.lead, "offer", "paint", []string{"sand", "prime", "sand"}, `"waitsFor":["sand","prime"]`)
	act(r.lead, "claim", "paint", nil, "paint waits for sand, prime")
	r.do(r.lead, "team_status", object{}, `"turns":1,`)
	r.Close()

	r.rig = r.another()
	r.event(r.lead, turn.Active, "")
	act(r.lead, "claim", "sand", nil)
	act(r.lead, "complete", "sand", nil)
	ann := r.worker(`"paint", waits for ["prime"]`, `"recipient":"m2","taskId":"prime"`, "task_ready", "offer paint")
	r.do(r.lead, "team_status", object{}, `"waitsFor":["prime"]`, `"turns":2,`)
	act(ann.caller, "claim", "paint", nil, "paint waits for prime")
	act(ann.caller, "claim", "prime", nil)
	act(ann.caller, "complete", "prime", nil)
	act(r.lead, "offer", "dry", []string{"sand"}, "!waitsFor", `"wake":true`)

	// With the offer's recipient gone, the others hear of it.
	act(r.lead, "offer", "wax", []string{"paint"})
	r.do(r.lead, "team_remove", object{"member_id": "ann"}, "Removed")
	for _, kind := range []string{"task_claim", "task_complete"} {
		r.do(r.lead, "team_send_event", object{"kind": kind, "task_id": "paint", "content": "Mine."}, `"type":"`+kind)
	}
	r.worker("You are m3.", `now","taskId":"wax"`)
}

func TestATaskWithoutAnIDGetsOneThatIsFree(t *testing.T) {
	r := newTeam(t, 40)
	r.do(r.lead, "team_send_event", object{"kind": "task_offer", "task_id": "t5", "content": "Sand."}, `"seq":4`)
	r.do(r.lead, "team_send_event", object{"kind": "task_offer", "content": "Paint.", "after": []string{"t5"}}, `"taskId":"t6"`)
}

func TestAMembersTurnHasTheRightsThatTheCreatorHasNow(t *testing.T) {
	r := newTeam(t, 40)
	r.lead.ReadOnly = true
	r.send(r.lead, "message", "Edit it for me.", "ann")
	r.call(r.worker().caller, "hashline_edit", `{"files":[]}`, "read-only")
}

func TestALongLogComesInPages(t *testing.T) {
	r := newTeam(t, 40)
	for _, letter := range strings.Fields("A B C D E F") {
		r.send(r.lead, "message", letter+"!"+strings.Repeat("x", 15000), "ann")
	}
	r.worker("A!")
	r.send(r.lead, "message", "Your turn.", "bo")
	r.worker("A!", "!D!").say("Read.")
	r.worker("D!", "!A!", "!Your turn.")

	log, pages := "", 0
	for page := (struct{ NextAfterSeq int }{}); pages == 0 || page.NextAfterSeq > 0; pages++ {
		text := r.do(r.lead, "team_status", object{"after_seq": page.NextAfterSeq})
		page.NextAfterSeq, log = 0, log+text
		r.must(json.Unmarshal([]byte(text), &page))
	}
	if r.has(log, "Your turn."); strings.Count(log, "!x") != 6 || pages < 6 {
		t.Errorf("%d pages held %d of 6 long events", pages, strings.Count(log, "!x"))
	}
}
