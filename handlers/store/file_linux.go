package store

import (
	"os"

	"golang.org/x/sys/unix"
)

// syncData leaves out the file's times, which nothing reads.
func syncData(file *os.File) error {
	return os.NewSyscallError("fdatasync", unix.Fdatasync(int(file.Fd())))
}

// isNamed reports whether path leads to file, and that has the length. It asks for no
// times: once they have been seen, the next write must store new ones.
func isNamed(file *os.File, path string, length int64) bool {
	const wanted = unix.STATX_INO | unix.STATX_SIZE
	var open, named unix.Statx_t
	return unix.Statx(int(file.Fd()), "", unix.AT_EMPTY_PATH, wanted, &open) == nil && unix.Statx(unix.AT_FDCWD, path, 0, wanted, &named) == nil &&
		open.Ino == named.Ino && open.Dev_major == named.Dev_major && open.Dev_minor == named.Dev_minor && int64(named.Size) == length
}
