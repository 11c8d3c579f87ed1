package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"rolebox/handlers/userfile"
	"rolebox/handlers/workspace/atomicfile"
)

// TrustState says whether the user stands behind a workspace's files.
type TrustState string

// The states. Changed counts as untrusted.
const (
	Untrusted TrustState = "untrusted"
	Trusted   TrustState = "trusted"
	Changed   TrustState = "changed"
)

const (
	trustFormat     = 1
	maxTrustedFiles = 20_000
	maxTrustedBytes = 256 << 20
)

// trustRecord is one file per workspace, so that two writers never lose an entry.
type trustRecord struct {
	Format      int    `json:"format"`
	Workspace   string `json:"workspace"`
	Fingerprint string `json:"fingerprint"`
}

func trustDir() string { return filepath.Join(DataDir(), "trust") }

func recordFile(workspace string) string {
	return filepath.Join(trustDir(), fmt.Sprintf("%x.json", sha256.Sum256([]byte(workspace))))
}

func readRecord(watch *userfile.Watch, file string) (record trustRecord, ok bool) {
	text, err := watch.Text(file)
	ok = err == nil && json.Unmarshal([]byte(text), &record) == nil && record.Format == trustFormat
	return record, ok
}

// Trusted reports whether a workspace's files may read variables and outside
// files, and run code.
func (l *Loader) Trusted(workspace string) bool { return l.TrustState(workspace) == Trusted }

// TrustState compares a workspace's rolebox/ and .rolebox/config.json with what the user trusted.
func (l *Loader) TrustState(workspace string) TrustState {
	workspace = RealPath(workspace)
	file := recordFile(workspace)
	return l.trust.Get(file, func(watch *userfile.Watch) TrustState {
		record, ok := readRecord(watch, file)
		if !ok {
			return Untrusted
		}
		if now, err := fingerprint(watch, workspace); err != nil || now != record.Fingerprint {
			return Changed
		}
		return Trusted
	})
}

// Trust records a workspace's files as they are now.
func Trust(workspace string) error {
	workspace = RealPath(workspace)
	sum, err := fingerprint(&userfile.Watch{}, workspace)
	if err != nil {
		return err
	}
	data, err := json.Marshal(trustRecord{trustFormat, workspace, sum})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(trustDir(), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(recordFile(workspace), append(data, '\n'), 0o600)
}

// Revoke forgets a workspace, and reports whether it was recorded.
func Revoke(workspace string) (bool, error) {
	err := os.Remove(recordFile(RealPath(workspace)))
	if userfile.IsAbsent(err) {
		return false, nil
	}
	return err == nil, err
}

// RecordedWorkspaces lists the workspaces that the user has trusted, changed since or not.
func RecordedWorkspaces() ([]string, error) {
	var watch userfile.Watch
	entries, err := watch.Entries(trustDir())
	var workspaces []string
	for _, entry := range entries {
		if record, ok := readRecord(&watch, filepath.Join(trustDir(), entry.Name())); ok {
			workspaces = append(workspaces, record.Workspace)
		}
	}
	slices.Sort(workspaces)
	return workspaces, err
}

// hasher digests where each path leads and, inside the workspace, what is there.
type hasher struct {
	watch     *userfile.Watch
	workspace string
	out       io.Writer
	entered   map[string]bool
	bytes     int64
}

func fingerprint(watch *userfile.Watch, workspace string) (string, error) {
	sum := sha256.New()
	h := hasher{watch: watch, workspace: workspace, out: sum, entered: map[string]bool{}}
	err := cmp.Or(h.add(WorkspaceRoles(workspace)), h.add(WorkspaceFile(workspace)))
	return fmt.Sprintf("sha256-%x", sum.Sum(nil)), err
}

func (h *hasher) add(path string) error {
	info, target := h.watch.Stat(path), RealPath(path)
	fmt.Fprintf(h.out, "%q %q\n", path, target)
	if info == nil || h.entered[target] || !Within(h.workspace, target) {
		return nil
	}
	h.entered[target] = true
	if h.bytes += info.Size(); len(h.entered) > maxTrustedFiles || h.bytes > maxTrustedBytes {
		return fmt.Errorf("%s is past the limit of %d files and directories, or %d MiB, that can be trusted",
			WorkspaceRoles(h.workspace), maxTrustedFiles, maxTrustedBytes>>20)
	}
	if info.Mode().IsRegular() {
		return h.addContent(path)
	}
	entries, err := h.watch.Entries(path)
	for _, entry := range entries {
		if err == nil && entry.Name() != ".git" {
			err = h.add(filepath.Join(path, entry.Name()))
		}
	}
	return err
}

func (h *hasher) addContent(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	fmt.Fprintf(h.out, "%x\n", sum.Sum(nil))
	return err
}
