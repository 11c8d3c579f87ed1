package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// refuseStatx does what a sandbox would, to the test's own thread, which ends with the test.
func refuseStatx(t *testing.T) {
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_STATX, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	must(t, unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		t.Fatal(errno)
	}
}

func TestAStoreWorksWhereStatxIsRefused(t *testing.T) {
	refuseStatx(t)
	path := filepath.Join(t.TempDir(), "db")
	db := open(t, path)
	defer db.Close()
	if must(t, set(db, "a", "1")); db.IsStale() {
		t.Error("the store passes for a replaced one")
	}
	if must(t, os.Remove(path)); !db.IsStale() {
		t.Error("its removal goes unnoticed")
	}
}
