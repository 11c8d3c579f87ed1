// Package logbook writes rolebox's logs: one JSON record a line, one file a channel.
package logbook

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rolebox/handlers/config"
)

// Record is one line of a log.
type Record struct {
	// Time is in milliseconds since 1970.
	Time    int64             `json:"time"`
	Level   string            `json:"level"`
	Channel string            `json:"channel"`
	Code    string            `json:"code,omitempty"`
	Message string            `json:"message"`
	Scope   map[string]string `json:"scope"`
	Fields  map[string]any    `json:"fields"`
	Process struct {
		PID int `json:"pid"`
	} `json:"process"`
}

var scopeKeys = []string{"sessionId", "agent", "graphId", "runId", "nodeId", "attemptId", "effectId", "tool"}

// Dir returns the directory of the logs.
func Dir() string { return cmp.Or(os.Getenv("ROLEBOX_LOG_DIR"), filepath.Join(config.Dir(), "logs")) }

// New returns the logger of a channel. Never give it payloads or credentials.
func New(channel string) *slog.Logger {
	h := handler{channel: channel}
	level := cmp.Or(os.Getenv("ROLEBOX_LOG_LEVEL_"+strings.ToUpper(channel)), os.Getenv("ROLEBOX_LOG_LEVEL"))
	if h.level.UnmarshalText([]byte(level)) != nil && strings.EqualFold(level, "fatal") {
		h.level = slog.LevelError + 1
	}
	return slog.New(h)
}

type handler struct {
	channel string
	level   slog.Level
	attrs   []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Concat(h.attrs, attrs)
	return h
}

func (h handler) WithGroup(string) slog.Handler { return h }

func (h handler) Handle(_ context.Context, entry slog.Record) error {
	record := Record{
		Time: entry.Time.UnixMilli(), Level: strings.ToLower(entry.Level.String()), Channel: h.channel, Message: entry.Message,
		Scope: map[string]string{}, Fields: map[string]any{},
	}
	record.Process.PID = os.Getpid()
	entry.AddAttrs(h.attrs...)
	for attr := range entry.Attrs {
		switch text := attr.Value.String(); {
		case text == "":
		case attr.Key == "code":
			record.Code = text
		case slices.Contains(scopeKeys, attr.Key):
			record.Scope[attr.Key] = text
		case attr.Value.Kind() == slog.KindAny:
			record.Fields[attr.Key] = text
		default:
			record.Fields[attr.Key] = attr.Value.Any()
		}
	}
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return appendLine(cmp.Or(os.Getenv("ROLEBOX_LOG_FILE"), filepath.Join(Dir(), h.channel+".log")), append(line, '\n'))
}

// appendLine opens the file each time: records are rare, and many processes share and rotate it.
func appendLine(path string, line []byte) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() >= setting("ROLEBOX_LOG_MAX_BYTES", 10<<20) {
		rotate(path, setting("ROLEBOX_LOG_RETAIN", 3))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.Write(line)
	return err
}

// rotate moves the copies up as far as the first free number. It ignores failures: another process may have just moved one.
func rotate(path string, retain int64) {
	numbered := func(n int64) string { return strings.TrimSuffix(path+"."+strconv.FormatInt(n, 10), ".0") }
	var free int64
	for ; free < retain; free++ {
		if _, err := os.Lstat(numbered(free)); err != nil {
			break
		}
	}
	if free == retain {
		_ = os.Remove(numbered(retain))
	}
	for n := free; n > 0; n-- {
		_ = os.Rename(numbered(n-1), numbered(n))
	}
}

func setting(name string, usual int64) int64 {
	if value, err := strconv.ParseInt(os.Getenv(name), 10, 64); err == nil && value >= 0 {
		return value
	}
	return usual
}
