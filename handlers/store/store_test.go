package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rolebox/handlers/store"
)

var format = store.Format{Kind: "test", Version: 1}

func open(t *testing.T, path string) *store.DB {
	t.Helper()
	db, err := store.Open(path, format)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func set(db *store.DB, pairs ...string) error {
	return db.Update(func(tx *store.Tx) error {
		for i := 0; i < len(pairs); i += 2 {
			tx.Set(pairs[i], pairs[i+1])
		}
		return nil
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, db *store.DB) (all string) {
	t.Helper()
	must(t, db.View(func(tx *store.Tx) error {
		all = fmt.Sprint(maps.Collect(tx.Scan("")))
		return nil
	}))
	return all
}

// twoRecords returns a closed store's bytes, and where its second and last record starts.
func twoRecords(t *testing.T, path string) (data []byte, last int) {
	t.Helper()
	db := open(t, path)
	must(t, set(db, "a", "1", "b", "2"))
	before, _ := os.ReadFile(path)
	must(t, set(db, "a", "", "c", "3", "d", "4"))
	must(t, db.Close())
	data, _ = os.ReadFile(path)
	return bytes.TrimRight(data, "\x00"), len(bytes.TrimRight(before, "\x00"))
}

func TestATornLastRecordIsDroppedWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	data, last := twoRecords(t, path)
	for cut := last; cut < len(data); cut++ {
		zeroed := append(bytes.Clone(data[:cut]), make([]byte, len(data))...)
		for _, torn := range [][]byte{data[:cut], zeroed} {
			must(t, os.WriteFile(path, torn, 0o600))
			db := open(t, path)
			must(t, errors.Join(set(db, "e", "5"), db.Close()))
			db = open(t, path)
			if got := contents(t, db); got != "map[a:1 b:2 e:5]" {
				t.Fatalf("torn at byte %d of %d: %s", cut, len(data), got)
			}
			must(t, db.Close())
		}
	}
}

// A disk may store the sectors of one write in any order.
func TestALastRecordWithALostSectorIsDroppedWhole(t *testing.T) {
	const sector = 512
	for first := 470; first < 500; first++ {
		path := filepath.Join(t.TempDir(), "db")
		db := open(t, path)
		must(t, set(db, "a", strings.Repeat("1", first)))
		want := contents(t, db)
		before, _ := os.ReadFile(path)
		must(t, errors.Join(set(db, "b", strings.Repeat("2", 3*sector)), db.Close()))
		after, _ := os.ReadFile(path)
		for at := 0; at < 5*sector; at += sector {
			torn := bytes.Clone(after)
			if copy(torn[at:], before[at:at+sector]); bytes.Equal(torn, after) {
				continue
			}
			must(t, os.WriteFile(path, torn, 0o600))
			db := open(t, path)
			if got := contents(t, db); got != want {
				t.Fatalf("after %d bytes, with the sector at %d lost: %.40s", first, at, got)
			}
			must(t, db.Close())
		}
	}
}

func TestABackupCopiedOverAnOpenStoreIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	db := open(t, path)
	defer db.Close()
	var copies [][]byte
	for _, value := range []string{"1", "2"} {
		must(t, set(db, "a", value))
		data, _ := os.ReadFile(path)
		copies = append(copies, data)
	}
	if db.IsStale() || len(copies[0]) != len(copies[1]) {
		t.Fatalf("stale %v, with lengths of %d and %d", db.IsStale(), len(copies[0]), len(copies[1]))
	}
	if must(t, os.WriteFile(path, copies[0], 0o600)); !db.IsStale() {
		t.Error("the older copy passes for the store")
	}
	must(t, os.WriteFile(path+".copy", copies[1], 0o600))
	if must(t, os.Rename(path+".copy", path)); !db.IsStale() {
		t.Error("another file with the same bytes passes for the store")
	}
}

func TestAnyOtherDamageIsReportedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	data, _ := twoRecords(t, path)
	for at := range data {
		damaged := bytes.Clone(data)
		damaged[at] ^= 0x40
		must(t, os.WriteFile(path, damaged, 0o600))
		_, err := store.Open(path, format)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "left as it is") || !bytes.Equal(after, damaged) {
			t.Fatalf("a flipped bit in byte %d: error %v, file kept %v", at, err, bytes.Equal(after, damaged))
		}
	}
}

func TestANewerFormatAsksForAnUpgrade(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	must(t, os.WriteFile(path, []byte("rolebox test 2\nanything"), 0o600))
	if _, err := store.Open(path, format); err == nil || !strings.Contains(err.Error(), "Upgrade rolebox") {
		t.Errorf("Open = %v", err)
	}
}

func TestOnlyOneHolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	defer open(t, path).Close()
	if _, err := store.Open(path, format); err == nil || !strings.Contains(err.Error(), "is held by") {
		t.Errorf("a second Open = %v", err)
	}
}

func TestAFailedTransactionLeavesNoTrace(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "db"))
	defer db.Close()
	must(t, set(db, "a", "1"))
	undone := false
	err := db.Update(func(tx *store.Tx) error {
		tx.Set("a", "2")
		tx.Set("b", "2")
		tx.OnRollback(func() { undone = true })
		tx.OnCommit(func() { t.Error("ran a commit hook") })
		panic("fault")
	})
	if got := contents(t, db); err == nil || !undone || got != "map[a:1]" {
		t.Errorf("error %v, undone %v, contents %s", err, undone, got)
	}
}

func TestRewritingKeepsTheFileSmallAndEveryEntry(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	db := open(t, path)
	for i := range 100 {
		must(t, set(db, "big", fmt.Sprint(i, strings.Repeat("x", 200<<10)), fmt.Sprint("small", i), "v"))
	}
	want := contents(t, db)
	must(t, db.Close())
	db = open(t, path)
	defer db.Close()
	if info, _ := os.Stat(path); info.Size() > 5<<20 || contents(t, db) != want {
		t.Errorf("20 MB of writes left %d bytes; same contents: %v", info.Size(), contents(t, db) == want)
	}
}

func TestARetriedRequestRunsOnceAcrossARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	ctx := store.WithRequestID(context.Background(), store.NewRequestID())
	for range 2 {
		db := open(t, path)
		reply, err := store.Once(ctx, db, func(tx *store.Tx) (*string, error) {
			tx.Set("n", tx.Get("n")+"x")
			return new(tx.Get("n")), nil
		})
		if must(t, errors.Join(err, db.Close())); *reply != "x" {
			t.Errorf("reply = %q", *reply)
		}
	}
}

func TestWhichProjectAWorkspaceBelongsTo(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	at := func(name string) string { return filepath.Join(root, name) }
	for _, dir := range []string{"main/pkg/deep", "main/own/.rolebox", "plain/sub", "forged"} {
		must(t, os.MkdirAll(at(dir), 0o755))
	}
	for _, args := range [][]string{
		{"init"}, {"-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "first"}, {"worktree", "add", "../second"},
	} {
		must(t, exec.Command("git", append([]string{"-C", at("main")}, args...)...).Run())
	}
	must(t, os.Symlink(at("main"), at("alias")))
	must(t, os.WriteFile(at("main/own/.rolebox/memory.db"), nil, 0o600))
	must(t, os.WriteFile(at("forged/.git"), []byte("gitdir: ../main/.git/worktrees/second\n"), 0o600))
	for workspace, want := range map[string]string{
		"main/pkg/deep": "main", "alias/pkg": "main", "second": "main", "main/own": "main/own", "plain/sub": "plain/sub", "forged": "forged",
	} {
		if got := store.Project(at(workspace)); got != at(want) {
			t.Errorf("Project(%s) = %s, want %s", workspace, got, at(want))
		}
	}
}
