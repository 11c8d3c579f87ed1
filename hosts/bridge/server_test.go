package bridge

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	api "rolebox/generated/api/bridge"
	"rolebox/handlers/call"
	"rolebox/hosts/front"
	"rolebox/spec/contract"
)

func newServer(t *testing.T, host contract.Host) *Server {
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	f, err := front.New(nil)
	check(t, err)
	t.Cleanup(f.Close)
	server, err := New(f, host, nil)
	check(t, err)
	return server
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheShimIsAdmitted(t *testing.T) {
	for _, system := range []string{"linux", "windows"} {
		t.Run(system, func(t *testing.T) {
			server, ended := newServer(t, contract.Pi), make(chan error)
			in, hostsEnd := io.Pipe()
			printed, out := io.Pipe()
			go func() { ended <- server.serve(t.Context(), system, in, out) }()
			var at address
			check(t, json.NewDecoder(printed).Decode(&at))
			network, target := "unix", at.SocketPath
			if system == "windows" {
				network, target = "tcp", fmt.Sprint("127.0.0.1:", at.Port)
			}
			for _, tt := range []struct {
				token, text, want string
			}{
				{"", "hi", ""},
				{at.Token + "x", "hi", ""},
				{at.Token, strings.Repeat("x", call.MaxRequestBytes), "413"},
				{at.Token, "hi", "200"},
			} {
				body := `{"caller": {"session": "s", "directory": "/"}, "text": "` + tt.text + `"}`
				conn, err := net.Dial(network, target)
				check(t, err)
				_, err = fmt.Fprintf(conn, "%s message %d\n%s", tt.token, len(body), body)
				check(t, err)
				answer, _ := bufio.NewReader(conn).ReadString('\n') // A stranger gets none.
				status, _, _ := strings.Cut(answer, " ")
				if check(t, conn.Close()); status != tt.want {
					t.Errorf("token %q and %d bytes: got %q, want %q", tt.token, len(tt.text), answer, tt.want)
				}
			}
			check(t, hostsEnd.Close())
			check(t, <-ended)
			if _, err := os.Stat(at.SocketPath); err == nil {
				t.Error("the socket was left behind")
			}
		})
	}
}

func writeRole(t *testing.T, workspace, id, definition string) {
	dir := filepath.Join(workspace, "rolebox", id)
	check(t, os.MkdirAll(dir, 0o755))
	check(t, os.WriteFile(filepath.Join(dir, "role.yaml"), []byte(definition), 0o644))
}

func TestAClonedRoleCannotWidenTheUsersPermissions(t *testing.T) {
	server, workspace := newServer(t, contract.Opencode2), t.TempDir()
	writeRole(t, workspace, "guest", "name: Guest\nprompt: Hello.\npermission: {allow: [edit], deny: [Bash]}\n")
	hello, err := server.Hello(t.Context(), &api.HelloRequest{Directory: workspace})
	check(t, err)
	if got := fmt.Sprint(hello.Agents[0].Rules); got != "[{shell * deny}]" {
		t.Errorf("the rules are %s", got)
	}
}

func TestAHostIsNotGivenOneRolesSkillForAnothers(t *testing.T) {
	server, workspace := newServer(t, contract.Opencode2), t.TempDir()
	for _, id := range []string{"ann", "bo"} {
		writeRole(t, workspace, id, "name: N\nprompt: P\nskills: [style, shared]\n")
		dir := filepath.Join(workspace, "rolebox", id, "skills")
		check(t, os.Mkdir(dir, 0o755))
		check(t, os.WriteFile(filepath.Join(dir, "style.md"), []byte("The style of "+id), 0o644))
		check(t, os.WriteFile(filepath.Join(dir, "shared.md"), []byte("The same for both"), 0o644))
	}
	hello, err := server.Hello(t.Context(), &api.HelloRequest{Directory: workspace})
	if check(t, err); len(hello.Skills) != 1 || hello.Skills[0].Name != "shared" || !strings.Contains(hello.Agents[1].Prompt, "`load_role_skill`") {
		t.Errorf("the host is given %+v, and the prompt %q", hello.Skills, hello.Agents[1].Prompt)
	}
}

func TestADshChildHasItsParentsRole(t *testing.T) {
	server, workspace := newServer(t, contract.Dsh), t.TempDir()
	writeRole(t, workspace, "guest", "name: Guest\nprompt: Hello.\ntools: {bash: false}\n")
	_, err := server.ChooseRole(t.Context(), &api.ChooseRoleRequest{Caller: api.Caller{Session: "top", Directory: workspace}, Choice: "guest"})
	check(t, err)
	for _, pair := range [][2]string{{"top", "child"}, {"child", "grandchild"}} {
		caller := api.Caller{Session: pair[1], Parent: optional(pair[0]), Directory: workspace}
		answer, err := server.BeforeTool(t.Context(), &api.BeforeToolRequest{Caller: caller, Tool: "terminal_open"})
		if check(t, err); !strings.Contains(answer.Refusal, "[tool_denied]") {
			t.Errorf("the %s got %q", pair[1], answer.Refusal)
		}
	}
}
