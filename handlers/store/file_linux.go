package store

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// syncData leaves out the file's times, which nothing reads.
func syncData(file *os.File) error {
	for {
		// Network and FUSE file systems let the runtime's own signals interrupt it.
		if err := unix.Fdatasync(int(file.Fd())); !errors.Is(err, unix.EINTR) {
			return os.NewSyscallError("fdatasync", err)
		}
	}
}

// isNamedQuickly is isNamed without asking for times: once they have been seen, the next write must
// store new ones. Only its yes counts, since old kernels and some sandboxes refuse statx.
func isNamedQuickly(file *os.File, path string, length int64) bool {
	const wanted = unix.STATX_INO | unix.STATX_SIZE
	var open, named unix.Statx_t
	return unix.Statx(int(file.Fd()), "", unix.AT_EMPTY_PATH, wanted, &open) == nil && unix.Statx(unix.AT_FDCWD, path, 0, wanted, &named) == nil &&
		open.Ino == named.Ino && open.Dev_major == named.Dev_major && open.Dev_minor == named.Dev_minor && int64(named.Size) == length
}
