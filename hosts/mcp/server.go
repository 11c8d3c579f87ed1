// Package mcp serves rolebox's tools to an MCP client on standard input and output.
package mcp

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"

	wire "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"rolebox/handlers/call"
	"rolebox/handlers/role"
	"rolebox/handlers/worker"
	"rolebox/hosts/codex"
	"rolebox/hosts/front"
	"rolebox/spec/contract"
)

// maxConcurrentCalls is the library's ceiling. Further calls queue.
const maxConcurrentCalls = 100

// Server is one MCP connection.
type Server struct {
	Pipeline *call.Pipeline
	// Caller is what the command line says of the caller. Each call may say more.
	Caller contract.Caller
	// Instructions reach the model beside the tools.
	Instructions string
	// CodexStarted, if set, runs once the client has turned out to be Codex.
	CodexStarted func()

	// threads follows a client that turns out to be Codex, and onCodex runs before it is served.
	threads  *codex.Threads
	onCodex  func()
	metCodex sync.Once
	mcp      *server.MCPServer
	roots    atomic.Pointer[wire.ListRootsResult]
}

// New returns the server of a front. fromProfile says that Codex has the prompt of the caller's role from sync.
func New(f *front.Front, caller contract.Caller, fromProfile bool) *Server {
	var profileRole string
	if fromProfile {
		profileRole = caller.Role
	}
	threads := codex.NewThreads(f.Roles, &f.Turn, profileRole)
	instructions := threads.Instructions(caller)
	// A worker has its prompt from the one who started it.
	if caller.Role != "" && !fromProfile && os.Getenv(worker.KeyVariable) == "" {
		instructions = rolePrompt(f, caller)
	}
	return &Server{
		Pipeline: &f.Pipeline, Caller: caller, Instructions: instructions,
		threads: threads, onCodex: func() { f.Workers, f.Sessions.Host = threads, &codex.Transcripts{} },
	}
}

// rolePrompt is for a client that can get it in no other way. Such a client cannot start sub-agents either.
func rolePrompt(f *front.Front, caller contract.Caller) string {
	agent, err := f.Roles.Agent(caller.Host, caller.Workspace, caller.Role)
	if err != nil {
		return "" // The client's roots may yet lead to the role, and otherwise each call says what is wrong.
	}
	return agent.SystemPrompt(role.PromptOptions{Alone: true, Offers: func(tool string) bool { return f.Holds(context.Background(), caller, tool) }})
}

// Serve answers requests until in ends or ctx does, and then cancels the open calls.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.Caller.Session = "mcp-" + rand.Text()
	// Clients probe resources and prompts unasked, and take "method not found" for a failed start.
	s.mcp = server.NewMCPServer("rolebox", contract.Version,
		server.WithInstructions(s.Instructions),
		server.WithToolCapabilities(false),
		server.WithResourceCapabilities(false, false),
		server.WithPromptCapabilities(false),
		server.WithHooks(s.hooks()),
	)
	s.mcp.AddNotificationHandler(string(wire.MethodNotificationRootsListChanged), func(context.Context, wire.JSONRPCNotification) {
		s.roots.Store(nil)
	})
	all := make([]server.ServerTool, len(s.Pipeline.Tools))
	for i, tool := range s.Pipeline.Tools {
		all[i] = server.ServerTool{Tool: describe(tool), Handler: s.call}
	}
	s.mcp.AddTools(append(all, server.ServerTool{Tool: wire.NewTool(codex.HookTool), Handler: s.hook})...)

	stdio := server.NewStdioServer(s.mcp)
	server.WithWorkerPoolSize(maxConcurrentCalls)(stdio)
	out = &wholeWriter{to: out}
	direct := newShortcut(s.mcp, out)
	defer direct.close()
	stdio.SetContextFunc(func(session context.Context) context.Context {
		direct.session = session
		return session
	})
	err := stdio.Listen(ctx, newBoundedLines(in, out, direct.take), out)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// hooks narrow the list to what the caller holds. The library's tool filter
// would also answer a denied call with "not found" instead of the reason.
func (s *Server) hooks() *server.Hooks {
	hooks := &server.Hooks{}
	hooks.AddAfterListTools(func(ctx context.Context, _ any, _ *wire.ListToolsRequest, result *wire.ListToolsResult) {
		result.Tools = result.Tools[:0]
		for _, tool := range s.Pipeline.Held(ctx, s.identify(ctx, nil)) {
			result.Tools = append(result.Tools, describe(tool))
		}
	})
	return hooks
}

func describe(tool *contract.Tool) wire.Tool {
	return wire.Tool{
		Name:           tool.Name,
		Description:    tool.Description,
		RawInputSchema: json.RawMessage(tool.Schema),
		Annotations: wire.ToolAnnotation{
			ReadOnlyHint:    &tool.Effects.ReadOnly,
			DestructiveHint: &tool.Effects.Destructive,
			OpenWorldHint:   &tool.Effects.OpenWorld,
		},
	}
}

func (s *Server) call(ctx context.Context, request wire.CallToolRequest) (*wire.CallToolResult, error) {
	caller := s.identify(ctx, request.Params.Meta)
	if caller.Host == contract.Codex {
		var err error
		if caller, err = s.threads.Identify(caller, turnFacts(request.Params.Meta)); err != nil {
			return render(call.Failure(err)), nil
		}
	}
	dialogue := &dialogue{server: s, answers: request.Params.InputResponses}
	if err := dialogue.addRoots(ctx, &caller); err != nil {
		return dialogue.pending, nil //nolint:nilerr // The only error is that the client must answer first.
	}
	// A client that names no mode takes forms.
	if modes := clientCapabilities(ctx).Elicitation; modes != nil && (modes.Form != nil || modes.URL == nil) {
		caller.Ask = dialogue.ask
	}
	if meta := request.Params.Meta; meta != nil && meta.ProgressToken != nil {
		caller.OnProgress = s.progress(ctx, meta.ProgressToken)
	}
	reply := s.Pipeline.Call(ctx, caller, request.Params.Name, request.Params.RawArguments)
	if dialogue.pending != nil {
		return dialogue.pending, nil
	}
	return render(reply), nil
}

func (s *Server) progress(ctx context.Context, token wire.ProgressToken) func(string) {
	var step atomic.Int64
	return func(message string) {
		// A lost progress report harms nothing.
		_ = s.mcp.SendNotificationToClient(ctx, string(wire.MethodNotificationProgress),
			map[string]any{"progressToken": token, "progress": step.Add(1), "message": message})
	}
}

// render sets no structuredContent: clients that get it hide the text and images from the model.
func render(reply call.Reply) *wire.CallToolResult {
	result := &wire.CallToolResult{IsError: reply.Failed(), Content: []wire.Content{wire.NewTextContent(reply.Text)}}
	for _, image := range reply.Images {
		result.Content = append(result.Content, wire.NewImageContent(base64.StdEncoding.EncodeToString(image.Data), image.MIME))
	}
	return result
}

func clientCapabilities(ctx context.Context) wire.ClientCapabilities {
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		return session.GetClientCapabilities()
	}
	return wire.ClientCapabilities{}
}
