package memory

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"
)

func FuzzAnImportComesBackFromItsExport(f *testing.F) {
	f.Add([]byte("\uFEFF" + `[{"title": "a", "content": "b", "tags": null, "scope": "Role", "role_id": "r", "created_at": "2026-01-31T12:00:00+09:00"}]`))
	f.Fuzz(func(t *testing.T, document []byte) {
		entries, err := ParseExport("m.json", document, time.Unix(0, 0))
		if err != nil {
			return
		}
		first, unwritten := ExportJSON(entries)
		entries, unread := ParseExport("m.json", first, time.Now())
		if second, err := ExportJSON(entries); errors.Join(unwritten, unread, err) != nil || !bytes.Equal(first, second) {
			t.Fatalf("%s comes back as %s: %v", first, second, unread)
		}
	})
}

func TestAnImportTakesTimesAsDatabasesWriteThem(t *testing.T) {
	entries, err := ParseExport("m.json", []byte(`[{"title": "a", "content": "b", "created_at": "2026-01-31 12:00:00Z", "updated_at": "2026-01-31T14:00:00+0200"}]`), time.Now())
	if err != nil || entries[0].CreatedAt != entries[0].UpdatedAt {
		t.Errorf("%+v, %v", entries, err)
	}
}

func TestARefusedImportNamesTheLine(t *testing.T) {
	for rest, want := range map[string]string{
		`"content": "caf` + "\xe9\"}]": "m.json:2: this line is not UTF-8",
		`"access_count": "3"}]`:        "m.json:2: access_count cannot be this string",
		`"content": "b"},]`:            "m.json:2: not valid JSON",
	} {
		if _, err := ParseExport("m.json", []byte("[{\"title\": \"a\",\r\n"+rest), time.Now()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", rest, err)
		}
	}
}
