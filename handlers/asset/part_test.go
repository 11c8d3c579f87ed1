package asset

import (
	"strings"
	"testing"

	"rolebox/spec/contract"
)

func TestAPartAndItsHeadingHaveFewerLinesThanOpencodeCuts(t *testing.T) {
	heading := strings.Repeat("- a reference\n", 100)
	got := heading + part(contract.Caller{Host: contract.Opencode1}, heading, strings.Repeat("x\n", 5000))
	if lines := strings.Count(got, "\n"); lines < 1900 || lines > 1990 {
		t.Errorf("got %d lines", lines)
	}
}
