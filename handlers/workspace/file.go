package workspace

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"rolebox/generated/tools"
	"rolebox/spec/contract"
)

// MaxFileBytes bounds a file that a tool reads or writes.
const MaxFileBytes = 256 << 20

// Stat describes a regular file of at most MaxFileBytes. Its errors
// have the codes not_found, too_large and invalid_argument.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, contract.Errorf(tools.ErrNotFound, "File not found: %s", path).Then("Check the path; a relative one starts at the workspace.")
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, contract.Errorf(tools.ErrInvalidArgument, "%s is a directory", path).Then("Name a file in it.")
	case !info.Mode().IsRegular():
		return nil, contract.Errorf(tools.ErrInvalidArgument, "%s is a device, pipe or socket", path).Then("Name a regular file.")
	case info.Size() > MaxFileBytes:
		return nil, TooLarge(path)
	}
	return info, nil
}

// Open opens a file that Stat accepts, for reading.
func Open(path string) (*os.File, fs.FileInfo, error) {
	info, err := Stat(path)
	if err != nil {
		return nil, nil, err
	}
	// Without O_NONBLOCK, a pipe put there since the check would hang the call.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return f, info, err
}

// TooLarge is the refusal of a file past MaxFileBytes.
func TooLarge(path string) error {
	return contract.Errorf(tools.ErrTooLarge, "%s is larger than the limit of %d MiB", path, MaxFileBytes>>20).
		Then("Use a streaming command such as sed or rg on it.")
}

// Snapshot is a file's content at one moment.
type Snapshot struct {
	Path string
	Data []byte
}

// ReadFile reads a file that Open accepts.
func ReadFile(path string) (Snapshot, error) {
	f, info, err := Open(path)
	if err != nil {
		return Snapshot{}, err
	}
	defer f.Close()
	buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buf.ReadFrom(io.LimitReader(f, MaxFileBytes+1)); err != nil {
		return Snapshot{}, err
	}
	if buf.Len() > MaxFileBytes {
		return Snapshot{}, TooLarge(path)
	}
	return Snapshot{Path: path, Data: buf.Bytes()}, nil
}

// current reports whether the file still holds the snapshot. It compares bytes:
// two writes within one clock tick leave the same size and times.
func (s Snapshot) current() (bool, error) {
	f, _, err := Open(s.Path)
	if contract.CodeOf(err) != "" {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer f.Close()
	buf := make([]byte, min(len(s.Data)+1, 256<<10))
	for rest := s.Data; ; {
		n, err := f.Read(buf)
		if !bytes.HasPrefix(rest, buf[:n]) {
			return false, nil
		}
		if rest = rest[n:]; errors.Is(err, io.EOF) {
			return len(rest) == 0, nil
		} else if err != nil {
			return false, err
		}
	}
}
