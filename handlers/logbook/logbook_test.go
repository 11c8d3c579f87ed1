package logbook_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"rolebox/handlers/logbook"
)

func TestRecordsAreFiledByChannelAndRotated(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("ROLEBOX_LOG_DIR", dir)
	t.Setenv("ROLEBOX_LOG_MAX_BYTES", "1")
	t.Setenv("ROLEBOX_LOG_RETAIN", "1")
	log := logbook.New("call")
	for _, message := range []string{"first", "second", "third"} {
		log.Warn(message, "tool", "signal", "code", "failed", "ms", 3)
	}
	log.Debug("below the level")
	for name, want := range map[string]string{"call.log": "third", "call.log.1": "second"} {
		var record logbook.Record
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if err := json.Unmarshal(data, &record); err != nil || record.Message != want || record.Level != "warn" ||
			record.Scope["tool"] != "signal" || record.Code != "failed" || record.Fields["ms"] != 3.0 {
			t.Errorf("%s holds %s (%v)", name, data, err)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("kept %d files, want 2", len(files))
	}
}

func TestAHugeNumberOfCopiesKeepsThemAll(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("ROLEBOX_LOG_DIR", dir)
	t.Setenv("ROLEBOX_LOG_MAX_BYTES", "1")
	t.Setenv("ROLEBOX_LOG_RETAIN", "9999999999")
	for range 6 {
		logbook.New("call").Warn("again")
	}
	if files, _ := os.ReadDir(dir); len(files) != 6 {
		t.Errorf("kept %d files, want 6", len(files))
	}
}
