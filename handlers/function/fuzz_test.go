package function

import (
	"encoding/json"
	"regexp"
	"testing"

	"rolebox/handlers/role"
	"rolebox/spec/contract"
	"rolebox/spec/files"
)

// A call holds only under a name of ours, and its negation holds when it does not.
func FuzzCondition(f *testing.F) {
	for _, call := range []string{"turn_count( 2 )", `state_eq("k = v")`, "artifact_exists(../x)", "any:[gate, tool_observed(Bash)]"} {
		f.Add(call)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var c files.Condition
		if c.SetScalar(text) != nil {
			return
		}
		s := &session{Handler: &Handler{}, memory: &memory{}, ctx: t.Context(), caller: contract.Caller{Workspace: t.TempDir(), Session: "s"}}
		function, active := &role.Function{Meta: files.Function{Gate: &c}}, &Activation{requests: 2, KV: map[string]json.RawMessage{"k": []byte(`"v"`)}}
		holds := s.holds(&c, function, active)
		if holds == s.holds(&files.Condition{Not: &c}, function, active) || holds && c.Call != "" && !regexp.MustCompile(`^(plan_todos_complete|evidence_met|turn_count|state_eq)\b`).MatchString(c.Call) {
			t.Fatalf("%q gives %v", text, holds)
		}
	})
}
