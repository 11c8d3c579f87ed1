// Package bridge serves rolebox to the shims inside opencode, pi and dsh. A shim
// only translates, so whatever two hosts would both do is done here.
package bridge

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"runtime"
	"sync"

	api "rolebox/generated/api/bridge"
	"rolebox/generated/tools"
	"rolebox/handlers/call"
	"rolebox/hosts/front"
	"rolebox/hosts/keeper"
	"rolebox/spec/contract"
)

// Server is the front's side of one shim.
type Server struct {
	front   *front.Front
	host    contract.Host
	dialect dialect
	offered call.Gate
	effects *effects
	// assigned holds the roles of the sessions for which the host names none, or not the right one.
	assigned assignments

	// turnEnds maps a session to a channel that is closed when its turn ends.
	turnEnds sync.Map

	greeting sync.Once
	headless bool
	// skills are those that the host was given.
	skills []string
}

// New returns a Server for a host. The selection is the one that f was built with.
func New(f *front.Front, host contract.Host, selection []string) (*Server, error) {
	dialect, known := dialectOf(host)
	if !known {
		return nil, fmt.Errorf("no shim is made for %q; the hosts are opencode1, opencode2, pi and dsh", host)
	}
	offered, err := call.Select(f.Tools, selection)
	s := &Server{front: f, host: host, dialect: dialect, offered: offered, effects: newEffects()}
	f.Sessions.Host = s.transcripts()
	s.assigned.durable = host == contract.Dsh
	return s, err
}

// address is the line from which a shim learns how to reach its front.
type address struct {
	SocketPath string `json:"socketPath,omitempty"`
	Port       int    `json:"port,omitempty"`
	Token      string `json:"token"`
}

// listen uses loopback on Windows, where Node.js takes a socket's path for a named pipe.
func listen(system string) (net.Listener, address, error) {
	at := address{Token: rand.Text()}
	if system == "windows" {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err == nil {
			at.Port = listener.Addr().(*net.TCPAddr).Port
		}
		return listener, at, err
	}
	dir, err := keeper.PrivateDir()
	if err != nil {
		return nil, at, err
	}
	at.SocketPath = filepath.Join(dir, "bridge-"+rand.Text()[:12]+".sock")
	listener, err := net.Listen("unix", at.SocketPath)
	return listener, at, err
}

// Serve prints its address and answers requests until in ends or ctx does.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	return s.serve(ctx, runtime.GOOS, in, out)
}

func (s *Server) serve(ctx context.Context, system string, in io.Reader, out io.Writer) error {
	routes, err := api.NewServer(s)
	if err != nil {
		return err
	}
	listener, at, err := listen(system)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer s.effects.close()
	if err := json.NewEncoder(out).Encode(at); err != nil {
		return errors.Join(err, listener.Close())
	}
	go func() {
		_, _ = io.Copy(io.Discard, in) // However it ends, the host is gone.
		stop()
	}()
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	keeper.Accept(listener, func(conn net.Conn) { wire{at.Token, routes}.serve(ctx, conn) })
	return nil
}

// NewError implements the API.
func (s *Server) NewError(_ context.Context, err error) *api.FailureStatusCode {
	failure := api.Failure{Code: string(tools.ErrFailed), Message: err.Error()}
	if code := contract.CodeOf(err); code != "" {
		failure.Code = string(code)
	}
	return &api.FailureStatusCode{StatusCode: http.StatusUnprocessableEntity, Response: failure}
}
