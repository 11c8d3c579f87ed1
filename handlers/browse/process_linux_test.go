package browse

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"rolebox/conformance/toolchain"
	"rolebox/generated/tools"
	"rolebox/handlers/child"
	"rolebox/handlers/wait"
	"rolebox/handlers/workspace/atomicfile"
	"rolebox/spec/contract"
)

// descendants lists the live processes below pid.
func descendants(pid int) (all []int) {
	lists, _ := filepath.Glob("/proc/[0-9]*/stat")
	below := map[int]bool{pid: true}
	for before := -1; before != len(all); {
		before = len(all)
		for _, list := range lists {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(list)))
			if parent, alive := parentOf(id); alive && below[parent] && !below[id] {
				below[id], all = true, append(all, id)
			}
		}
	}
	return all
}

func parentOf(pid int) (parent int, alive bool) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var state string
	_, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent)
	return parent, err == nil && state != "Z"
}

func TestNoBrowserOutlivesItsFront(t *testing.T) {
	for _, ending := range []string{"SIGKILL with a frozen browser", "end of input"} {
		t.Run(ending, func(t *testing.T) {
			r := newRig(t)
			front := exec.Command(toolchain.Rolebox.Path(t), "mcp")
			front.Dir, front.Env = r.caller.Workspace, append(os.Environ(), "HOME="+t.TempDir())
			in, _ := front.StdinPipe()
			out, _ := front.StdoutPipe()
			if err := front.Start(); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`)
			fmt.Fprintln(in, `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"browse_open","arguments":{}}}`)
			for lines := bufio.NewScanner(out); lines.Scan() && !strings.Contains(lines.Text(), `"id":2`); {
				t.Log(lines.Text())
			}
			started := descendants(front.Process.Pid)
			if len(started) < 4 {
				t.Errorf("only %v run below the front", started)
			}
			if ending == "end of input" {
				_ = in.Close()
			} else {
				for _, pid := range started {
					if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid)); bytes.HasPrefix(name, []byte("chrom")) {
						_ = syscall.Kill(pid, syscall.SIGSTOP)
					}
				}
				_ = front.Process.Kill()
			}
			_ = front.Wait()
			limit := time.Now().Add(time.Minute)
			for _, pid := range started {
				for _, alive := parentOf(pid); alive; _, alive = parentOf(pid) {
					if time.Sleep(20 * time.Millisecond); time.Now().After(limit) {
						t.Errorf("process %d is left", pid)
						_ = syscall.Kill(pid, syscall.SIGKILL)
					}
				}
			}
		})
	}
}

func TestTheSandboxIsNeverDroppedUnasked(t *testing.T) {
	r := newRig(t)
	t.Setenv("ROLEBOX_BROWSER_SANDBOX", "")
	if os.Geteuid() != 0 {
		asRoot := filepath.Join(t.TempDir(), "chromium")
		r.write(asRoot, "#!/bin/sh\nexec unshare --map-root-user "+toolchain.Chromium.Path(t)+` "$@"`)
		t.Setenv("ROLEBOX_BROWSER", asRoot)
	}
	r.expect(tools.ErrBrowserLaunchFailed, "open", facts{}, "Running as root without --no-sandbox", "ROLEBOX_BROWSER_SANDBOX=off")
	t.Setenv("ROLEBOX_BROWSER", "/no/such/browser")
	r.do("status", facts{}, "Chromium /no/such/browser: missing")
}

func TestAttachingLeavesTheUsersTabs(t *testing.T) {
	r := newRig(t)
	loaded := make(chan struct{})
	r.pages.HandleFunc("/loaded", func(http.ResponseWriter, *http.Request) { close(loaded) })
	r.pages.HandleFunc("/report", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename=report")
	})
	profile, downloads := t.TempDir(), t.TempDir()
	preferences := fmt.Appendf(nil, `{"download": {"default_directory": %q}}`, downloads)
	if err := atomicfile.Write(filepath.Join(profile, "Default", "Preferences"), preferences, 0o600); err != nil {
		t.Fatal(err)
	}
	chromium, err := child.Start(exec.Command(toolchain.Chromium.Path(t), "--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=0",
		"--user-data-dir="+profile, r.serve("theirs", "<title>Theirs</title><button>Mine</button><a href=/report>Report</a><img src=/loaded>")))
	if err != nil {
		t.Fatal(err)
	}
	defer chromium.Stop(child.Grace)
	<-loaded
	port, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
	for range 2 {
		r.do("open", facts{"cdp_url": "http://127.0.0.1:" + strings.Fields(string(port))[0]})
		r.do("tabs", facts{"action": "list"}, "- tab2: "+r.site+"/theirs", "* main", "!tab3")
		r.do("click", facts{"page": "tab2", "target": r.ref(r.do("snapshot", facts{"page": "tab2"}), `"Mine"`)})
		r.do("click", facts{"page": "tab2", "target": "Report"})
		if !wait.Until(t.Context(), 30*time.Second, func() bool { saved, _ := os.ReadDir(downloads); return len(saved) > 0 }) {
			t.Error("the download did not go where the user keeps them")
		}
		r.expect(tools.ErrToolDenied, "cookies", facts{"action": "clear"})
		r.do("close", facts{}, "left the browser running")
	}
}

func TestALastingProfile(t *testing.T) {
	r := newRig(t)
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	r.pages.HandleFunc("/login", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Set-Cookie", "user=ann; Max-Age=3600")
	})
	r.pages.HandleFunc("/who", func(out http.ResponseWriter, in *http.Request) { fmt.Fprint(out, "Hello ", in.Header.Get("Cookie")) })
	who, asWork := facts{"url": r.site + "/who"}, facts{"url": r.site + "/who", "profile": "Work"}
	r.expect(tools.ErrToolDenied, "open", asWork, "browseProfiles")
	r.handler.MayKeepProfiles = func(contract.Caller) bool { return true }
	r.expect(tools.ErrInvalidArgument, "open", facts{"profile": "../work"})
	r.do("open", facts{"url": r.site + "/login", "profile": "work"})
	r.do("tabs", facts{"action": "list"}, "* main", "!tab2")
	r.expect(tools.ErrInvalidArgument, "open", facts{"profile": "home"}, "browse_close")
	dir := profileDir(r.caller.Workspace, "work")
	if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the profile is %v: %v", info, err)
	}
	r.expect(tools.ErrPathDenied, "open", facts{"url": "file://" + dir + "/Default/Cookies"})
	other := r
	other.caller.Session = "other"
	other.expect(tools.ErrProfileInUse, "open", asWork)
	other.caller.Workspace = t.TempDir()
	other.do("open", asWork, "Hello", "!ann")
	other.do("close", facts{})

	r.handler.session(r.caller).end() // As when it is idle.
	r.do("click", facts{"target": r.ref(r.open("link", "<a href=/who>Who</a>"), `"Who"`)}, "user=ann")
	r.do("status", facts{}, "Profile: work")
	r.do("close", facts{})
	r.do("open", who, "Hello", "!ann")
	r.do("close", facts{})

	loaded := make(chan struct{})
	r.pages.HandleFunc("/loaded", func(http.ResponseWriter, *http.Request) { close(loaded) })
	theirs, err := child.Start(exec.Command(toolchain.Chromium.Path(t), "--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=0", "--user-data-dir="+dir, r.site+"/loaded"))
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Stop(child.Grace)
	<-loaded
	r.expect(tools.ErrProfileInUse, "open", asWork)
}

func TestInstallFetchesOnlyWhatIsMissing(t *testing.T) {
	r := newRig(t)
	t.Setenv("PLAYWRIGHT_CLI_PATH", "")
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	t.Setenv("PLAYWRIGHT_GO_NPM_REGISTRY", r.site)
	r.do("status", facts{}, "cli.js: missing", "rolebox browser install")
	r.expect(tools.ErrDriverUnavailable, "open", facts{}, "rolebox browser install")
	var progress strings.Builder
	if err := Install(&progress, []string{"chromium"}); err == nil || HasDriver() {
		t.Fatalf("a registry without the package gave %v", err)
	}
	fetches := 0
	r.pages.HandleFunc("/playwright-core/-/playwright-core-"+DriverVersion+".tgz", func(out http.ResponseWriter, _ *http.Request) {
		fetches++
		pack := exec.Command("tar", "-c", "-I", "gzip -1", "--transform", "s/^playwright-core/package/", "playwright-core")
		pack.Dir, pack.Stdout = filepath.Join(toolchain.Playwright.Path(t), "node_modules"), out
		if err := pack.Run(); err != nil {
			t.Error(err)
		}
	})
	for range 2 {
		if err := Install(&progress, []string{"chromium"}); err != nil || fetches != 1 {
			t.Fatalf("after %d fetches: %v\n%s", fetches, err, &progress)
		}
	}
	r.open("installed", "It works", "It works")
}
