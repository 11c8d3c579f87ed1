//go:build !linux

package store

import "os"

func syncData(file *os.File) error { return file.Sync() }

// isNamed reports whether path leads to file, and that has the length.
func isNamed(file *os.File, path string, length int64) bool {
	open, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(open, named) && named.Size() == length
}
