package bridge

import (
	"bufio"
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"rolebox/handlers/call"
	"rolebox/hosts/keeper"
)

// wire carries the API's requests from a shim without HTTP's framing, which took longer than most calls do.
//
// A request is the line "TOKEN OPERATION LENGTH" and that many bytes of JSON. Its answer is the
// line "STATUS JSON". A connection has one request at a time, which closing it cancels.
type wire struct {
	token  string
	routes http.Handler
}

type request struct {
	operation string
	// body is nil if it was past the limit.
	body []byte
}

func (w wire) serve(ctx context.Context, conn net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	requests := make(chan request, 1)
	defer close(requests)
	go func() {
		for r := range requests {
			status, body := w.answer(ctx, r)
			// JSON has line feeds only as white space.
			_, _ = fmt.Fprintf(conn, "%d %s\n", status, bytes.ReplaceAll(body, []byte("\n"), nil)) // The sender may be gone.
		}
	}()
	// On Windows other users can connect. A shim sends its first request at once.
	stranger := time.AfterFunc(time.Minute, hangUp)
	for in := bufio.NewReader(conn); ; {
		r, admitted := w.read(in)
		if stranger.Stop(); !admitted {
			return
		}
		requests <- r
	}
}

// read lets through only the shim that knows the token.
func (w wire) read(in *bufio.Reader) (r request, admitted bool) {
	line, err := in.ReadSlice('\n')
	words := strings.Fields(string(line))
	if err != nil || len(words) != 3 || subtle.ConstantTimeCompare([]byte(words[0]), []byte(w.token)) != 1 {
		return r, false
	}
	length, err := strconv.ParseUint(words[2], 10, 31)
	switch r.operation = words[1]; {
	case err != nil:
	case length > call.MaxRequestBytes:
		// A sender that is cut off in mid-write would take this front for dead.
		_, err = in.Discard(int(length))
	default:
		r.body = make([]byte, length)
		_, err = io.ReadFull(in, r.body)
	}
	return r, err == nil
}

func (w wire) answer(ctx context.Context, r request) (status int, body []byte) {
	refusal := func(message any) []byte {
		body, _ := json.Marshal(map[string]string{"message": fmt.Sprint(message)}) // A string always encodes.
		return body
	}
	if r.body == nil {
		return http.StatusRequestEntityTooLarge, refusal(call.RequestTooLarge())
	}
	defer func() {
		if cause := recover(); cause != nil {
			status, body = http.StatusInternalServerError, refusal(cause)
		}
	}()
	return keeper.Dispatch(ctx, w.routes, "/"+r.operation, r.body)
}
