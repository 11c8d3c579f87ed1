package memory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/memory/bank"
	"rolebox/handlers/prose"
	"rolebox/handlers/userfile"
)

// ExportMarkdown writes entries for a person to read.
func ExportMarkdown(entries []api.Memory) []byte {
	out := bytes.NewBufferString("# Memories\n")
	for _, m := range entries {
		fmt.Fprintf(out, "\n## %s\n\n`%s` · %s (%s) · %s · %s · %s\n\n%s\n", prose.OneLine(m.Title), m.ID, m.Scope, m.RoleID, m.Category, m.Relevance, m.UpdatedAt, m.Content)
	}
	return out.Bytes()
}

// ExportJSON writes entries whole, for ParseExport.
func ExportJSON(entries []api.Memory) ([]byte, error) {
	document, err := json.MarshalIndent(entries, "", "  ")
	return append(document, '\n'), err
}

// lenientMemory has api.Memory's fields without its decoder, which refuses null and missing ones.
type lenientMemory api.Memory

// ParseExport reads a JSON export, ours or the TypeScript rolebox's. Only title and content are required.
func ParseExport(file string, document []byte, now time.Time) ([]api.Memory, error) {
	text, err := userfile.DecodeText(file, document)
	if err != nil {
		return nil, err
	}
	var parsed []lenientMemory
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			at := userfile.Place{File: file, Line: 1 + strings.Count(text[:wrong.Offset], "\n")}
			err = at.Errorf("%s cannot be this %s", cmp.Or(wrong.Field, "the list or an entry"), wrong.Value)
		}
		return nil, fmt.Errorf("%w; want a JSON array of entries, as `rolebox memory export --format json` writes", cmp.Or(userfile.CheckJSON(file, text), err))
	}
	entries := make([]api.Memory, len(parsed))
	for i, m := range parsed {
		entries[i] = api.Memory(m)
		if err := complete(&entries[i], now); err != nil {
			return nil, fmt.Errorf("%s: entry %d: %w", file, i+1, err)
		}
	}
	return entries, nil
}

func complete(m *api.Memory, now time.Time) error {
	m.Scope = strings.ToLower(cmp.Or(m.Scope, "workspace"))
	m.Category, m.Relevance = strings.ToLower(cmp.Or(m.Category, "note")), strings.ToLower(cmp.Or(m.Relevance, "medium"))
	switch {
	case m.Title == "" || m.Content == "":
		return errors.New("title and content are required")
	case m.Scope == "workspace":
		m.RoleID = bank.SharedOwner
	case m.Scope != "role" || m.RoleID == "":
		return errors.New(`scope must be "workspace", or "role" with a role_id`)
	}
	if m.Relevance != "low" && m.Relevance != "medium" && m.Relevance != "high" {
		return fmt.Errorf("relevance must be low, medium or high, not %q", m.Relevance)
	}
	if m.ID == "" {
		// The same text gets the same id, so importing a file twice adds nothing.
		m.ID = uuid.NewSHA1(uuid.Nil, []byte(m.RoleID+"\x00"+m.Title+"\x00"+m.Content)).String()
	}
	m.CreatedAt = cmp.Or(m.CreatedAt, m.UpdatedAt, bank.Timestamp(now))
	m.UpdatedAt = cmp.Or(m.UpdatedAt, m.CreatedAt)
	for _, stamp := range []*string{&m.CreatedAt, &m.UpdatedAt} {
		at, err := time.Parse(time.RFC3339, strings.Replace(*stamp, " ", "T", 1))
		if err != nil {
			at, err = time.Parse("2006-01-02T15:04:05Z0700", strings.Replace(*stamp, " ", "T", 1))
		}
		if err != nil {
			return fmt.Errorf("the time %q must look like 2026-01-31T12:00:00Z", *stamp)
		}
		*stamp = bank.Timestamp(at)
	}
	return bank.CheckSize(m)
}
