package browse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"rolebox/generated/tools"
	"rolebox/handlers/args"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

const maxConsoleEntries, maxNetworkEntries, maxDownloads = 1000, 2000, 100

// journal keeps the newest events of one kind.
type journal[T fmt.Stringer] struct {
	entries []*entry[T]
	total   int
}

type entry[T any] struct {
	number int
	read   bool
	event  T
}

func (j *journal[T]) add(limit int, event T) *entry[T] {
	j.total++
	added := &entry[T]{number: j.total, event: event}
	j.entries = append(j.entries[max(0, len(j.entries)+1-limit):], added)
	return added
}

// numbered returns the zero value for an event that is not kept.
func (j *journal[T]) numbered(number int) (event T) {
	if i := len(j.entries) - 1 - (j.total - number); 0 <= i && i < len(j.entries) {
		event = j.entries[i].event
	}
	return event
}

// take lists the newest unread entries that match and fit. With consume, those and only those count as read.
func (j *journal[T]) take(what string, limit int, consume bool, matches func(T) bool) (string, facts) {
	var lines []string
	matched, room := 0, contract.PageBytes
	for _, e := range slices.Backward(j.entries) {
		if e.read || !matches(e.event) {
			continue
		}
		if matched++; len(lines) < limit && room > 0 {
			line := fmt.Sprintf("#%d %s", e.number, e.event)
			lines, room, e.read = append(lines, line), room-len(line)-1, consume
		}
	}
	extra := facts{"count": len(lines), "matched": matched, "total": j.total, "cleared": consume}
	if matched > len(lines) {
		lines = append(lines, fmt.Sprintf("[... %d older ones are unread]", matched-len(lines)))
	}
	slices.Reverse(lines)
	return cmp.Or(strings.Join(lines, "\n"), "(no new "+what+")"), extra
}

type consoleEntry struct{ kind, level, text, source string }

func (c consoleEntry) String() string {
	line := strings.TrimPrefix(c.kind+"/"+c.level, "console/") + ": " + c.text
	if c.source != "" {
		line += " (" + c.source + ")"
	}
	return line
}

// exchange is a request with what has become of it.
type exchange struct {
	method, url, kind, failure string
	status                     int
	request                    playwright.Request
	response                   playwright.Response
	ended                      bool
}

func (e exchange) String() string {
	if e.failure != "" {
		return fmt.Sprintf("%s FAILED %s [%s] (%s)", e.method, e.url, e.kind, e.failure)
	}
	status := "-"
	if e.status != 0 {
		status = fmt.Sprint(e.status)
	}
	return fmt.Sprintf("%s %s %s [%s]", e.method, status, e.url, e.kind)
}

func (t *tab) listen() {
	t.page.OnClose(func(playwright.Page) { t.drop() })
	t.page.OnCrash(func(playwright.Page) {
		t.drop()
		go t.page.Close()
	})
	t.page.OnFrameNavigated(func(playwright.Frame) { t.update(func() { t.commits++ }) })
	t.page.OnDownload(t.onDownload)
	log := func(e consoleEntry) { t.update(func() { t.console.add(maxConsoleEntries, e) }) }
	t.page.OnConsole(func(message playwright.ConsoleMessage) {
		log(consoleEntry{"console", message.Type(), prose.OneLine(prose.Clip(message.Text(), 500)), prose.Clip(message.Location().URL, 200)})
	})
	t.page.OnPageError(func(err error) { log(consoleEntry{"pageerror", "error", firstLine(err), ""}) })

	open := map[playwright.Request]*entry[exchange]{}
	t.page.OnRequest(func(r playwright.Request) {
		t.update(func() {
			open[r] = t.network.add(maxNetworkEntries, exchange{method: r.Method(), url: prose.Clip(r.URL(), 500), kind: r.ResourceType(), request: r})
			if slices.Contains([]string{"document", "script", "xhr", "fetch"}, r.ResourceType()) {
				t.requests++
				t.loading[r] = t.requests
			}
		})
	})
	t.page.OnResponse(func(r playwright.Response) {
		t.update(func() {
			if e := open[r.Request()]; e != nil {
				e.event.status, e.event.response, e.read = r.Status(), r, false
			}
		})
	})
	end := func(r playwright.Request) {
		t.update(func() {
			if e := open[r]; e != nil {
				e.event.ended = true
				// Downloads and empty answers are reported as aborted, though they have their status.
				if r.Failure() != nil && (e.event.status == 0 || !says(r.Failure(), "ABORTED")) {
					e.event.failure, e.read = r.Failure().Error(), false
				}
			}
			delete(open, r)
			delete(t.loading, r)
		})
	}
	t.page.OnRequestFinished(end)
	t.page.OnRequestFailed(end)
}

// fromJournal reads under the lock, so it works while a dialog blocks the page.
func (h *Handler) fromJournal(ctx context.Context, caller contract.Caller, tool, page string, read func(*tab) (string, facts)) (contract.Result, error) {
	return h.queued(ctx, caller, tool, func(s *session) (contract.Result, error) {
		t, err := s.existing(page)
		if err != nil {
			return contract.Result{}, err
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		return reply(read(t))
	})
}

// Console lists console messages, page errors and dialogs.
func (h *Handler) Console(ctx context.Context, caller contract.Caller, in tools.BrowseConsoleInput) (contract.Result, error) {
	level := strings.ToLower(strings.TrimSpace(in.Level))
	return h.fromJournal(ctx, caller, "browse_console", in.Page, func(t *tab) (string, facts) {
		return t.console.take("messages", in.Limit, in.Clear, func(e consoleEntry) bool {
			return level == "all" || level == e.kind || strings.HasPrefix(e.level, level)
		})
	})
}

// Network lists requests, or shows one.
func (h *Handler) Network(ctx context.Context, caller contract.Caller, in tools.BrowseNetworkInput) (contract.Result, error) {
	if in.Request != nil {
		return h.queued(ctx, caller, "browse_network", func(s *session) (contract.Result, error) { return s.showRequest(ctx, caller, in.Page, *in.Request) })
	}
	return h.fromJournal(ctx, caller, "browse_network", in.Page, func(t *tab) (string, facts) {
		return t.network.take("requests", in.Limit, in.Clear, func(e exchange) bool {
			return strings.Contains(strings.ToLower(e.url+" "+e.kind), strings.ToLower(in.Filter)) &&
				strings.EqualFold(cmp.Or(in.Method, e.method), e.method) && args.Or(in.Status, e.status) == e.status &&
				(!in.FailedOnly || e.failure != "" || e.status >= 400)
		})
	})
}
