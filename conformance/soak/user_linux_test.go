package soak

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

type object = map[string]any

// errKilled means that a call has no answer, so it may or may not have taken effect.
var errKilled = errors.New("the front was killed")

// user keeps one front busy, and starts another when that is killed.
type user struct {
	*soak
	name             string
	mortal           bool
	random           *rand.Rand
	tokens, requests int
	// lastNote is the id of a memory that it may update.
	lastNote string

	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	doomed bool
}

func (u *user) start() {
	u.cmd, u.doomed = exec.Command(os.Args[0], "front", u.workspace), false
	in, noIn := u.cmd.StdinPipe()
	out, noOut := u.cmd.StdoutPipe()
	check(errors.Join(noIn, noOut, u.cmd.Start()))
	u.in, u.out = in, bufio.NewReader(out)
	_, err := u.request("initialize", object{"protocolVersion": "2025-06-18", "clientInfo": object{"name": "soak"}})
	check(err)
	// This terminal is open whenever the front dies.
	check(u.openTerminal("resident"))
}

func (u *user) stop() {
	_ = u.in.Close() // It may be dead.
	if err := u.cmd.Wait(); err != nil && !u.doomed {
		u.t.Errorf("%s ended by itself: %v", u.name, err)
	}
}

func (u *user) request(method string, params object) (string, error) {
	u.requests++
	_ = json.NewEncoder(u.in).Encode(object{"jsonrpc": "2.0", "id": u.requests, "method": method, "params": params}) // The read fails too.
	line, err := u.out.ReadBytes('\n')
	if err != nil {
		return "", errKilled
	}
	var reply struct {
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}
	check(json.Unmarshal(line, &reply))
	switch result := reply.Result; {
	case result.Content == nil:
		return string(line), nil
	case result.IsError:
		return "", errors.New(result.Content[0].Text)
	default:
		return result.Content[0].Text, nil
	}
}

// call returns the first group of a pattern that the tool's result must match.
func (u *user) call(tool string, arguments object, pattern string) (string, error) {
	u.count("calls", 1)
	text, err := u.request("tools/call", object{"name": tool, "arguments": arguments})
	if err != nil {
		return "", fmt.Errorf("%s: %w", tool, err)
	}
	if found := regexp.MustCompile(pattern).FindStringSubmatch(text); found != nil {
		return found[len(found)-1], nil
	}
	return "", fmt.Errorf("want %s from %s, not: %s", pattern, tool, text)
}

// step does one piece of work, with a kill in the middle now and then. It returns how long that took.
func (u *user) step() time.Duration {
	u.calm.RLock()
	defer u.calm.RUnlock()
	began, soon := time.Now(), time.Duration(u.random.ExpFloat64()*float64(4*time.Millisecond))
	if u.mortal && !u.doomed && u.random.IntN(12) == 0 {
		u.doomed = true
		process := u.cmd.Process
		time.AfterFunc(soon, func() { _ = process.Kill() }) // It may have been stopped.
	}
	if u.random.IntN(40) == 0 {
		time.AfterFunc(soon, u.killKeeper)
	}
	u.tokens++
	work := []func(string) error{u.edit, u.edit, u.edit, u.remember, u.remember, u.revise, u.recall, u.converse, u.declare}
	switch err := work[u.random.IntN(len(work))](fmt.Sprint(u.name, "x", u.tokens)); {
	case errors.Is(err, errKilled):
		u.stop()
		u.count("fronts killed", 1)
		u.start()
	case err != nil:
		u.t.Errorf("%s: %v", u.name, err)
	}
	return time.Since(began)
}

func (u *user) edit(token string) error {
	version, err := u.call("hashline_read", object{"filePath": sharedFile, "limit": 1}, `version: (\w+)`)
	if err != nil {
		return err
	}
	_, err = u.call("hashline_edit", object{"files": []object{{"filePath": sharedFile, "version": version, "edits": []object{{"op": "append", "lines": []string{token}}}}}}, `\+1 -0`)
	if u.lines.note(token, err); err != nil && strings.Contains(err.Error(), "[stale_version]") {
		u.count("edits refused as stale", 1)
		return nil
	}
	return err
}

func (u *user) remember(token string) (err error) {
	u.lastNote, err = u.call("memory_write", object{"title": token, "content": "About " + token}, `Memory written. ID: (\S+)`)
	u.notes.note(token, err)
	return err
}

// revise adds to a list in a note, which keeps every update in sight.
func (u *user) revise(token string) error {
	if u.lastNote == "" {
		return nil
	}
	_, err := u.call("memory_update", object{"id": u.lastNote, "source_sessions": []string{token}}, `updated`)
	u.revisions.note(token, err)
	return err
}

func (u *user) recall(string) error {
	if u.lastNote == "" {
		return nil
	}
	title, err := u.call("memory_read", object{"id": u.lastNote}, `About (\w+)`)
	if err == nil {
		_, err = u.call("memory_recall", object{"query": title}, u.lastNote)
	}
	return err
}

func (u *user) openTerminal(id string) error {
	const script = `sleep 99999 & echo ready; while read line; do echo "got $line"; done`
	_, err := u.call("interactive_terminal", object{"action": "open", "id": id, "command": script, "until": "^ready$", "timeout_ms": hangLimit.Milliseconds(), "idle_timeout_ms": 0}, `ready`)
	return err
}

func (u *user) converse(token string) error {
	err := u.openTerminal(token)
	if err == nil {
		// The end of the line "ready" may come after its word, and so with this answer.
		_, err = u.call("interactive_terminal", object{"action": "write", "id": token, "data": token, "until": "^got ", "timeout_ms": hangLimit.Milliseconds()}, `\A\n?`+token+`\ngot `+token+`\s*\z`)
	}
	if err == nil {
		u.count("terminals", 1)
		_, err = u.call("interactive_terminal", object{"action": "close", "id": token}, ``)
	}
	return err
}

// declare starts a diamond of four nodes, and does not wait for it.
func (u *user) declare(token string) error {
	var nodes, edges []object
	for _, id := range "abcd" {
		nodes = append(nodes, object{"id": string(id), "agent": "", "prompt": "Do nothing.", "outcomes": []object{{"id": "done"}}})
	}
	for _, edge := range []string{"ab", "ac", "bd", "cd"} {
		edges = append(edges, object{"from": edge[:1], "to": edge[1:], "outcome": "done"})
	}
	_, err := u.call("graph_declare", object{"declaration": object{"version": 3, "name": token, "nodes": nodes, "edges": edges}}, `"persisted":true`)
	u.graphs.note(token, err)
	return err
}
