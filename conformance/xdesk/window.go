package xdesk

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Window is a window of xev, which reads input as any Xlib program does.
type Window struct {
	ID     int
	desk   *Desk
	events chan string
}

// Watch opens a window with a geometry such as 300x200+10+10.
func (d *Desk) Watch(title, geometry string) (*Window, error) {
	out, err := d.Launch(Xev, "-name", title, "-geometry", geometry, "-bw", "0", "-event", "keyboard", "-event", "mouse", "-event", "property")
	if err != nil {
		return nil, err
	}
	w := &Window{desk: d, events: make(chan string, 1<<16)}
	go w.read(out)
	w.ID, err = d.Find(title)
	return w, err
}

const fence = "END_OF_INPUT"

// read words each event: "down1@10,20", "shift+up1@10,20", "move@10,20", or a key such as "é", "<Return>" or "ctrl+t".
func (w *Window) read(out io.Reader) {
	pointer := regexp.MustCompile(`^(ButtonPress|ButtonRelease|MotionNotify) .* \((-?\d+,-?\d+)\), root:.* state (\w+), (?:button (\d+)|is_hint)`)
	key := regexp.MustCompile(`^KeyPress .* state (\w+), keycode \d+ \(keysym (\w+), (\w+)\)`)
	event := ""
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), " ") {
			event = ""
		}
		event += lines.Text()
		if found := pointer.FindStringSubmatch(event); found != nil {
			w.events <- pointerName(found[1], found[3], found[4]) + "@" + found[2]
		} else if found := key.FindStringSubmatch(event); found != nil {
			if name := keyName(found[1], found[2], found[3]); name != "" {
				w.events <- name
			}
		} else if strings.Contains(event, fence) {
			w.events <- fence
		} else {
			continue
		}
		event = ""
	}
}

// The bits of an event's state.
const shift, ctrl, alt, super = 1, 4, 8, 64

// modifiers words those of a state that are among the bits shown.
func modifiers(state string, shown int64) (prefix string) {
	held, _ := strconv.ParseInt(state, 0, 32)
	for _, bit := range []int64{ctrl, alt, shift, super} {
		if held&shown&bit != 0 {
			prefix += map[int64]string{ctrl: "ctrl+", alt: "alt+", shift: "shift+", super: "super+"}[bit]
		}
	}
	return prefix
}

func pointerName(kind, state, button string) string {
	if kind == "MotionNotify" {
		return "move"
	}
	return modifiers(state, ctrl|alt|shift|super) + map[string]string{"ButtonPress": "down", "ButtonRelease": "up"}[kind] + button
}

func keyName(state, keysym, name string) string {
	symbol, _ := strconv.ParseInt(keysym, 0, 32)
	switch {
	case symbol == 0 || strings.HasSuffix(name, "_L"):
		return ""
	case symbol <= 0xff || symbol >= 0x01000000:
		name = string(rune(symbol & 0xffffff))
	default:
		name = "<" + name + ">"
	}
	return modifiers(state, ctrl|alt) + name
}

// Received returns the events since the last call. A property change marks their end, so that "none" needs no wait.
func (w *Window) Received() (events []string, err error) {
	if _, err := w.desk.Run(Xprop, "-id", fmt.Sprint(w.ID), "-f", fence, "8s", "-set", fence, "x"); err != nil {
		return nil, err
	}
	for {
		event, err := w.Next()
		if event == fence || err != nil {
			return events, err
		}
		events = append(events, event)
	}
}

// Next waits for an event.
func (w *Window) Next() (string, error) {
	select {
	case event := <-w.events:
		return event, nil
	case <-time.After(hangLimit):
		return "", fmt.Errorf("window %d reports nothing", w.ID)
	}
}

// Expect waits for these events, in order. Only the pointer's moves may come between them.
func (w *Window) Expect(wanted ...string) error {
	for len(wanted) > 0 {
		event, err := w.Next()
		if event == wanted[0] {
			wanted = wanted[1:]
		} else if !strings.HasPrefix(event, "move@") {
			return fmt.Errorf("the window got %q (%v), want %q", event, err, wanted) //nolint:errorlint // err may be nil
		}
	}
	return nil
}
