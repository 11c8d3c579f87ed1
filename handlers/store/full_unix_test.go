//go:build unix

package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A limit on file size fails a write part-way, as a full disk does.
func TestAFullDiskFailsTheWriteAndHarmsNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	db := open(t, path)
	must(t, set(db, "a", "1"))
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := set(db, "a", "2", "big", strings.Repeat("x", 2<<20))
	// This leaves no room for a reserve.
	fits := errors.Join(set(db, "b", strings.Repeat("x", 1<<20-1000)), set(db, "b", ""))
	must(t, errors.Join(fits, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)))
	if got := contents(t, db); err == nil || !strings.Contains(err.Error(), "nothing was changed") || got != "map[a:1]" || db.IsStale() {
		t.Fatalf("error %v, contents %.40s", err, got)
	}
	must(t, errors.Join(set(db, "b", "2"), db.Close()))
	db = open(t, path)
	defer db.Close()
	if got := contents(t, db); got != "map[a:1 b:2]" {
		t.Errorf("after reopening: %.40s", got)
	}
}
