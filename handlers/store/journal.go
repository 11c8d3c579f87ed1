package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strconv"

	"rolebox/generated/tools"
	"rolebox/handlers/workspace/atomicfile"
	"rolebox/spec/contract"
)

// reserveBytes of zeros are kept ahead of the records. A write into them changes
// no length and takes no block, so its sync is one trip to the disk, not two or three.
const reserveBytes = 64 << 10

// endingBytes are enough to tell one journal's end from another's.
const endingBytes = 256

// Format names what a file holds. Its first line is "rolebox <Kind> <Version>".
type Format struct {
	Kind    string
	Version int
}

func (f Format) prefix() string { return "rolebox " + f.Kind + " " }

func (f Format) firstLine() string { return f.prefix() + strconv.Itoa(f.Version) + "\n" }

// journal is the file behind a DB. buntdb's own file is not used: it ignores a
// failed sync, marks no transaction's end, has no checksums, and takes a damaged
// length for a torn tail and cuts off everything after it.
type journal struct {
	path   string
	format Format
	file   *os.File
	// size is where the records end, and length where the zeros after them do.
	size, length int64
	// ending is the bytes just before size.
	ending []byte
	// broken is set when a failed write could not be taken back.
	broken error
}

// openJournal replays the file at path, which it creates if there is none.
func openJournal(path string, format Format, apply func([]change) error) (*journal, error) {
	j := &journal{path: path, format: format}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, j.rewrite(func(func(change) bool) {})
	}
	if err != nil {
		return nil, err
	}
	if err := j.checkFormat(data); err != nil {
		return nil, err
	}
	data = bytes.TrimRight(data, "\x00")
	end := len(format.firstLine())
	for end < len(data) {
		changes, size := readRecord(data[end:])
		if size == 0 && isTorn(data[end:], end) {
			break
		}
		if size == 0 {
			return nil, j.leftAlone("is damaged at byte %d", end).
				Then("Restore it from a backup, or keep a copy and cut it to %d bytes to go on with what comes before the damage.", end)
		}
		if err := apply(changes); err != nil {
			return nil, err
		}
		end += size
	}
	return j, j.reopen(int64(end))
}

// reopen opens the file to go on at size, and drops what follows.
func (j *journal) reopen(size int64) (err error) {
	if j.file, err = os.OpenFile(j.path, os.O_RDWR, 0); err != nil {
		return err
	}
	j.size, j.length, j.ending = size, size, make([]byte, min(size, endingBytes))
	_, err = j.file.ReadAt(j.ending, size-int64(len(j.ending)))
	// The last record may be one that a killed process wrote and never synced.
	if err = errors.Join(err, j.file.Truncate(size), j.file.Sync()); err != nil {
		return errors.Join(err, j.file.Close())
	}
	return nil
}

func (j *journal) checkFormat(data []byte) error {
	if bytes.HasPrefix(data, []byte(j.format.firstLine())) {
		return nil
	}
	line, _, _ := bytes.Cut(data, []byte("\n"))
	number, ours := bytes.CutPrefix(line, []byte(j.format.prefix()))
	if version, err := strconv.Atoi(string(number)); ours && err == nil && version > j.format.Version {
		return j.leftAlone("has format %d, and this rolebox reads format %d", version, j.format.Version).Then("Upgrade rolebox.")
	}
	return j.leftAlone("is not a rolebox %s file", j.format.Kind).Then("Restore it from a backup, or move it away to start empty.")
}

func (j *journal) leftAlone(format string, args ...any) *contract.Error {
	return contract.Errorf(tools.ErrStoreUnavailable, "%s %s; it was left as it is", j.path, fmt.Sprintf(format, args...))
}

// append stores changes durably, or not at all.
func (j *journal) append(changes []change) error {
	if j.broken != nil {
		return j.broken
	}
	record := appendRecord(nil, changes)
	end := j.size + int64(len(record))
	_, err := j.file.WriteAt(record, j.size)
	if err == nil && end > j.length {
		// A disk too full for the reserve still takes the record.
		if j.length = end + reserveBytes; !j.reserve(end) {
			j.length, err = end, j.file.Truncate(end)
		}
	}
	if err == nil {
		err = syncData(j.file)
	}
	if err != nil {
		j.length, j.broken = j.size, j.file.Truncate(j.size)
		return err
	}
	j.size, j.ending = end, bytes.Clone(record[max(0, len(record)-endingBytes):])
	return nil
}

func (j *journal) reserve(at int64) bool {
	_, err := j.file.WriteAt(make([]byte, reserveBytes), at)
	return err == nil
}

// rewrite replaces the file with one that holds only the live entries.
func (j *journal) rewrite(live iter.Seq[change]) error {
	temp := j.path + ".new"
	if err := os.Remove(temp); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	size, err := writeSnapshot(temp, j.format, live)
	if err != nil {
		return errors.Join(err, os.Remove(temp))
	}
	if j.file != nil {
		// Windows cannot rename over an open file. Everything in it is synced.
		_ = j.file.Close()
	}
	if err = os.Rename(temp, j.path); err == nil {
		j.size = size
		j.broken = atomicfile.SyncDir(filepath.Dir(j.path))
	}
	j.broken = errors.Join(j.broken, j.reopen(j.size))
	return errors.Join(err, j.broken)
}

func writeSnapshot(path string, format Format, live iter.Seq[change]) (size int64, err error) {
	const changesPerRecord = 256
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	pending := []byte(format.firstLine())
	var batch []change
	flush := func() error {
		if len(batch) > 0 {
			pending = appendRecord(pending, batch)
		}
		n, err := file.Write(pending)
		size, pending, batch = size+int64(n), pending[:0], batch[:0]
		return err
	}
	for c := range live {
		if batch = append(batch, c); len(batch) == changesPerRecord {
			if err := flush(); err != nil {
				return 0, err
			}
		}
	}
	if err := flush(); err != nil {
		return 0, err
	}
	return size, file.Sync()
}

// isStale reports whether the path no longer leads to the open file, another
// program has written over that, or it cannot be written.
func (j *journal) isStale() bool {
	if j.broken != nil || !isNamed(j.file, j.path, j.length) {
		return true
	}
	// A restored backup may have the same length, with fewer records or more.
	found := make([]byte, len(j.ending)+headerSize)
	_, _ = j.file.ReadAt(found, j.size-int64(len(j.ending))) // What is not read stays zero.
	return !bytes.Equal(bytes.TrimRight(found, "\x00"), j.ending)
}

// isNamed reports whether path leads to file, and that has the length.
func isNamed(file *os.File, path string, length int64) bool {
	if isNamedQuickly(file, path, length) {
		return true
	}
	open, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(open, named) && named.Size() == length
}
