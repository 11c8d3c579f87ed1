package keeper

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// maxIdleWires bounds the connections that a client keeps.
const maxIdleWires = 16

// jsonHeader is all that the generated client and server ask of each other's headers.
var jsonHeader = http.Header{"Content-Type": {"application/json"}}

// wire is one connection between a client and a keeper. It carries the API's requests
// without HTTP's framing, which took longer than most of them do.
//
// A message is a fixed number of fields, each after its length in four bytes. A request has
// the operation's path, its id, which is the same on every retry, the sender's build and
// work store, and the body.
// A reply has the status and the body. Later releases must keep this, to take over from this one.
type wire struct {
	net.Conn
	in *bufio.Reader
}

func newWire(conn net.Conn) *wire { return &wire{conn, bufio.NewReaderSize(conn, 32<<10)} }

func (w *wire) send(fields ...[]byte) error {
	size := 0
	for _, field := range fields {
		size += 4 + len(field)
	}
	message := make([]byte, 0, size)
	for _, field := range fields {
		message = append(binary.BigEndian.AppendUint32(message, uint32(len(field))), field...)
	}
	_, err := w.Write(message)
	return err
}

func (w *wire) receive(fields ...*[]byte) error {
	var size [4]byte
	for _, field := range fields {
		if _, err := io.ReadFull(w.in, size[:]); err != nil {
			return err
		}
		*field = make([]byte, binary.BigEndian.Uint32(size[:]))
		if _, err := io.ReadFull(w.in, *field); err != nil {
			return err
		}
	}
	return nil
}

type request struct{ path, id, build, work, body []byte }

// reply is also the http.ResponseWriter of the generated server.
type reply struct {
	status int
	body   []byte
}

func (r *reply) Header() http.Header    { return http.Header{} }
func (r *reply) WriteHeader(status int) { r.status = status }

func (r *reply) Write(p []byte) (int, error) {
	r.body = append(r.body, p...)
	return len(p), nil
}

// Accept serves each connection beside the others, and ends with the listener.
// It outlasts a lack of descriptors, as clients that leave give theirs back.
func Accept(listener net.Listener, serve func(net.Conn)) {
	for {
		switch conn, err := listener.Accept(); {
		case err == nil:
			go serve(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(10 * time.Millisecond)
		}
	}
}

// Dispatch gives a generated server a request that did not come by HTTP.
func Dispatch(ctx context.Context, routes http.Handler, path string, body []byte) (status int, answer []byte) {
	var result reply
	generated := http.Request{
		Method: http.MethodPost, URL: &url.URL{Path: path}, Header: jsonHeader,
		Body: io.NopCloser(bytes.NewReader(body)), ContentLength: int64(len(body)),
	}
	routes.ServeHTTP(&result, generated.WithContext(ctx))
	return result.status, result.body
}

// exchange is the client's side. After an error the wire is closed.
func (w *wire) exchange(ctx context.Context, r *request) (answer reply, err error) {
	stop := context.AfterFunc(ctx, func() { _ = w.SetDeadline(time.Unix(1, 0)) })
	var status []byte
	if err = w.send(r.path, r.id, r.build, r.work, r.body); err == nil {
		err = w.receive(&status, &answer.body)
	}
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		return answer, errors.Join(err, w.Close())
	}
	answer.status = int(binary.BigEndian.Uint16(status))
	return answer, nil
}

type watchKey struct{}

// cancelOnHangUp makes a request's context end when its client goes away. Only a request that waits is worth that.
func cancelOnHangUp(ctx context.Context) { ctx.Value(watchKey{}).(func())() }

// serve is the keeper's side.
func (w *wire) serve(handle func(ctx context.Context, r *request, answer func(reply))) {
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	defer w.Close()
	var watching sync.WaitGroup
	ctx = context.WithValue(ctx, watchKey{}, func() {
		watching.Go(func() {
			if _, err := w.in.Peek(1); err != nil {
				hangUp()
			}
		})
	})
	for r := (&request{}); w.receive(&r.path, &r.id, &r.build, &r.work, &r.body) == nil; watching.Wait() {
		handle(ctx, r, func(answer reply) {
			_ = w.send(binary.BigEndian.AppendUint16(nil, uint16(answer.status)), answer.body) // A client that is gone asks again.
		})
	}
}
