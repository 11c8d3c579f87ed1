package browse

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rolebox/conformance/toolchain"
	"rolebox/generated/tools"
	"rolebox/handlers/fileurl"
)

func TestPages(t *testing.T) {
	r := newRig(t)
	r.sub("a snapshot has each text and control once", snapshotShape)
	r.sub("refs last as long as their elements", refLifetime)
	r.sub("targets", targets)
	r.sub("a dialog from a timer", dialogFromTimer)
	r.sub("a very tall page", tallPage)
	r.sub("forms in frames", formsInFrames)
	r.sub("a button below the fold or under a cover", hiddenButtons)
	r.sub("an attachment", attachment)
	r.sub("a popup", popup)
	r.sub("controlled fields and Enter", controlledFields)
	r.sub("an action waits for its requests", slowAnswer)
	r.sub("filtered reads lose nothing", journals)
	r.sub("one request in detail", requestDetail)
	r.sub("local files", localFiles)
	r.sub("tabs", tabLimits)
	r.sub("a React application", todoApplication)
	r.sub("eval", evalCodes)
	if log := r.log.String(); !strings.Contains(log, "browse_type") || strings.Contains(log, "s3cret") {
		t.Errorf("the log should name calls and hold no secret:\n%s", log)
	}
}

func snapshotShape(r rig) {
	r.open("shape", `<h2>Sign <em>in</em></h2><p>Use <code>your</code> account, or <a href=/new>make one</a>.
		<form><label for=m>Email</label><input id=m value=a@b.c placeholder=you><input type=password aria-label=Key value=s3cret>
		<label><input type=checkbox checked> Stay</label><input type=submit disabled></form>
		<ul><li>One "1"<li><a href=/two><img alt=Two></a></ul><p hidden>unseen<p aria-hidden=true>decor<p style=visibility:hidden>unseen</p>
		<details><summary>More</summary>unseen</details><div style=cursor:pointer><b>Card</b></div>
		<div id=host>slotted</div><script>host.attachShadow({mode: 'open'}).innerHTML = '<button><slot></slot></button>'</script>`)
	_, got, _ := strings.Cut(r.do("snapshot", facts{}), "\n")
	want := `- heading "Sign in" [level=2]
"Use your account, or"
- link "make one" [ref]
- form
  - textbox "Email" [ref] [value="a@b.c"] [placeholder="you"]
  - textbox "Key" [ref] [type=password]
  - checkbox "Stay" [ref] [checked]
  - button "submit" [ref] [disabled]
"One \"1\""
- link "Two" [ref]
- button "More" [ref]
- generic "Card" [ref]
- button "slotted" [ref]`
	if got = regexp.MustCompile(`ref=e\d+`).ReplaceAllString(got, "ref"); got != want {
		r.Errorf("got\n%s\nwant\n%s", got, want)
	}
	r.do("snapshot", facts{"full": true, "selector": "ul"}, `[href="/two"]`, "!Email")
	r.do("snapshot", facts{"max_chars": 40}, "go on with offset=30]")
	r.do("snapshot", facts{"offset": 30}, "\n\"Use your", "!heading")
	r.do("read", facts{}, "## Sign *in*", "[make one]("+r.site+"/new)", "!unseen", "!s3cret")
	r.do("read", facts{"format": "links"}, "- [Two]("+r.site+"/two)")
	r.do("read", facts{"format": "html"}, "<em>in</em>", "!rolebox")
	r.expect(tools.ErrElementNotFound, "read", facts{"selector": "#none"})
	r.expect(tools.ErrInvalidTarget, "snapshot", facts{"selector": "[["})
}

func refLifetime(r rig) {
	text := r.open("refs", `<button onclick="this.after(this.cloneNode(true))">Stay</button><button onclick=this.remove()>Go</button>`)
	stay, gone := r.ref(text, `"Stay"`), r.ref(text, `"Go"`)
	r.do("click", facts{"target": gone}, "Gone:\n- button \"Go\"")
	r.expect(tools.ErrStaleRef, "click", facts{"target": gone, "timeout_ms": 120000})
	r.do("snapshot", facts{}, stay)
	r.do("click", facts{"target": "@" + strings.ToUpper(stay)}, "New or changed:\n- button \"Stay\"")
	r.do("history", facts{"action": "reload"}, "!"+stay+"]")
	r.expect(tools.ErrStaleRef, "click", facts{"target": stay})
	r.expect(tools.ErrStaleRef, "click", facts{"target": "e999999"})
}

func targets(r rig) {
	r.open("targets", `<p id=out></p><script>onclick = e => out.textContent = 'hit ' + e.target.id</script><button hidden>Only</button><button id=only>Only</button>
		<button id=quoted>Say "a" >> b</button><input id=hinted placeholder=Find><b id=tested data-testid=t>x</b><i>Twice</i><i>Twice</i>`)
	for target, id := range map[string]string{"only": "only", `ROLE=button[name="say \"a\" >> b"]`: "quoted", "placeholder=find": "hinted", "testid=t": "tested"} {
		r.do("click", facts{"target": target}, "hit "+id)
	}
	r.expect(tools.ErrAmbiguousTarget, "click", facts{"target": "Twice"}, "2 elements")
	r.expect(tools.ErrTimeout, "click", facts{"target": "Never", "timeout_ms": 200}, "nothing visible matches")
	for _, bad := range []string{"xpath=//a", "css=", "css=[[", "role=a b", " "} {
		r.expect(tools.ErrInvalidTarget, "click", facts{"target": bad})
	}
	r.do("wait", facts{"text": "Twice"})
	r.do("wait", facts{"text": "Never", "gone": true})
	r.expect(tools.ErrTimeout, "wait", facts{"text": "Twice", "gone": true, "timeout_ms": 100})
	r.expect(tools.ErrInvalidArgument, "press", facts{"key": "Control+Nonsense"})
	r.expect(tools.ErrNavigationFailed, "open", facts{"url": r.serveBroken()})
}

func (r rig) serveBroken() string {
	r.pages.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	return r.site + "/broken"
}

func dialogFromTimer(r rig) {
	r.open("timer", `<button onclick="setTimeout(() => this.textContent = 'said ' + confirm('Sure?'))">Go</button>`)
	r.expect(tools.ErrDialogMissing, "dialog", facts{"action": "accept"})
	r.expect(tools.ErrDialogOpen, "click", facts{"target": "Go"}, `confirm "Sure?"`)
	r.expect(tools.ErrDialogOpen, "snapshot", facts{})
	r.do("tabs", facts{"action": "list"}, "[confirm open]")
	r.do("console", facts{}, "dialog/confirm: Sure?")
	r.do("dialog", facts{"action": "dismiss"}, "said false")
	r.expect(tools.ErrDialogOpen, "eval", facts{"expression": "alert(1)"})
	r.do("dialog", facts{"action": "accept"})
	r.do("snapshot", facts{}, "said false")
}

func tallPage(r rig) {
	r.do("open", facts{"url": r.serve("tall", `<body style="margin: 0; height: 20000px">Top`), "viewport": facts{"width": 400, "height": 900}})
	reply := r.expect("", "screenshot", facts{"full_page": true}, "400x20000 pixels", "top 4000 pixels, scaled to 200x2000")
	if size, _, err := image.DecodeConfig(bytes.NewReader(reply.Images[0].Data)); err != nil || size.Height != 2000 {
		r.Errorf("the attachment is %v: %v", size, err)
	}
	r.do("screenshot", facts{"path": "shots/a.jpg"}, "image/jpeg", "shots/a.jpg")
	r.expect(tools.ErrInvalidArgument, "screenshot", facts{"path": "shots/a.jpg"}, "never replaces")
	r.do("scroll", facts{"delta_y": 300})
	r.do("eval", facts{"expression": "new Promise(done => { const look = () => scrollY == 300 ? done('there') : requestAnimationFrame(look); look() })"}, "there")
	r.do("open", facts{"viewport": facts{"width": 1440, "height": 900}})
}

func formsInFrames(r rig) {
	form := r.serve("form", `<form onsubmit="out.textContent = 'paid ' + card.value; return false"><input id=card aria-label=Card><button>Pay</button></form><p id=out>`)
	for i, source := range []string{form, strings.Replace(form, "127.0.0.1", "localhost", 1)} {
		r.do("open", facts{"url": r.serve(fmt.Sprint("framed", i), `<button>Outside</button><iframe src="`+source+`"></iframe>`), "wait_until": "load"})
		text := r.do("snapshot", facts{}, `- iframe "`+source)
		r.do("type", facts{"target": r.ref(text, `textbox "Card"`), "text": "42"})
		r.do("click", facts{"target": r.ref(text, `button "Pay"`)}, "paid 42")
		r.do("type", facts{"target": "label=Card", "text": "7", "clear": false, "submit": true}, "paid 427")
	}
}

func hiddenButtons(r rig) {
	r.open("covered", `<button onclick="this.textContent = 'wrong'">Under</button><div id=banner style="position: absolute; inset: 0; height: 200px"></div>
		<button style="display: block; margin-top: 5000px" onclick="this.textContent = 'reached'">Far</button>`)
	r.expect(tools.ErrTimeout, "click", facts{"target": "Under", "timeout_ms": 1500}, `covered by <div id="banner">`)
	r.do("click", facts{"target": "Far"}, "reached", "!wrong")
}

func attachment(r rig) {
	r.pages.HandleFunc("/file", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", `attachment; filename="my report.csv"`)
		_, _ = io.WriteString(out, "a,b\n")
	})
	r.open("files", `<a href=/file>Get</a>`)
	r.do("cookies", facts{"action": "set", "name": "id", "value": "s3cret", "url": r.site, "http_only": true}, "!s3cret")
	r.do("click", facts{"target": "Get"})
	tab := r.browser().choose("")
	tab.await(r.Context(), func() bool { return tab.downloads.total > 0 })
	for range 2 {
		r.do("downloads", facts{}, "my report.csv — completed, 4 bytes, saved to .rolebox/browse/downloads/", "-my_report.csv")
	}
	r.do("snapshot", facts{}, `link "Get"`)
	r.do("cookies", facts{"action": "get"}, "id=(hidden", "http_only")
	r.do("cookies", facts{"action": "get", "name": "id"}, "id=s3cret")
	r.do("cookies", facts{"action": "clear"})
	r.do("cookies", facts{"action": "get"}, "(no cookies)")
}

func popup(r rig) {
	r.serve("popped", `<button onclick=window.close()>Done</button>`)
	r.open("opener", `<button onclick="window.open('/popped')">Pop</button>`)
	r.do("click", facts{"target": "Pop"}, "A new tab opened: tab2")
	r.do("tabs", facts{"action": "list"}, "* main (active)", "- tab2: "+r.site+"/popped")
	tab := r.browser().choose("tab2")
	r.do("click", facts{"target": "Done", "page": "tab2"})
	tab.await(r.Context(), func() bool { return tab.active != tab })
	r.do("tabs", facts{"action": "list"}, "* main (active)", "!tab2")
}

func controlledFields(r rig) {
	r.serve("found", `<script>document.write('query ' + location.search)</script>`)
	r.open("controlled", `<form action=/found><input type=search name=q aria-label=Find oninput="out.textContent = 'length ' + this.value.length"></form>
		<select oninput="out.textContent = 'input ' + this.value" onchange="out.textContent += ', change'"><option>a<option>b</select><p id=out>`)
	r.do("select", facts{"target": "css=select", "values": []string{"b"}}, "input b, change")
	r.do("type", facts{"target": "label=Find", "text": "s3cret"}, "length 6", "!s3cret")
	r.do("press", facts{"key": "Enter"}, "query ?q=s3cret")
	r.open("lines", "<textarea aria-label=Notes>one\ntwo</textarea>")
	r.do("type", facts{"target": "label=Notes", "text": "!", "clear": false})
	r.do("eval", facts{"expression": "document.querySelector('textarea').value.split('\\n').join()"}, "one,two!")
}

func slowAnswer(r rig) {
	r.serve("first", "")
	r.serve("second", "")
	r.open("chain", `<button onclick="fetch('/first').then(() => fetch('/second')).then(() => this.textContent = 'loaded')">Load</button>`)
	r.do("click", facts{"target": "Load"}, "loaded")
}

func journals(r rig) {
	r.do("console", facts{})
	r.do("network", facts{})
	r.open("noisy", `<script>console.log('plain'); fetch('/absent').then(r => r.text()); throw Error('boom')</script>`)
	r.do("console", facts{"level": "PageError"}, "pageerror/error: boom", "!plain")
	r.do("console", facts{}, "log: plain", "!boom")
	r.do("network", facts{"status": 404}, "/absent [fetch]", "!/noisy")
	r.do("network", facts{}, "GET 200 "+r.site+"/noisy [document]")
}

func requestDetail(r rig) {
	answer := func(path, kind, body string) {
		r.pages.HandleFunc(path, func(out http.ResponseWriter, _ *http.Request) {
			for name, value := range map[string]string{"Content-Type": kind, "Set-Cookie": "sid=s3cret; HttpOnly; Path=/api", "X-Trace": "t-42", "Access-Control-Allow-Credentials": "true"} {
				out.Header().Set(name, value)
			}
			out.WriteHeader(http.StatusTeapot)
			_, _ = io.WriteString(out, body)
		})
	}
	answer("/api/login", "application/json; charset=utf-8", `{"author":"Zoë","access_token":"a\"s3cret"}`)
	answer("/api/long", "application/problem+json", strings.Repeat(" ", shownBodyBytes-20)+`{"password":"s3cret and the rest"}`)
	answer("/api/huge", "text/plain", strings.Repeat("x", maxBodyBytes+1))
	answer("/api/blob", "application/octet-stream", "s3cret")
	r.pages.HandleFunc("/api/stream", func(out http.ResponseWriter, in *http.Request) {
		out.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(out).Flush()
		<-in.Context().Done()
	})
	r.pages.HandleFunc("/api/silent", func(_ http.ResponseWriter, in *http.Request) { <-in.Context().Done() })
	r.open("client", "")
	r.do("eval", facts{"expression": `(async () => {
		const headers = {Authorization: 's3cret', 'X-Api-Key': 's3cret', 'X-Own': 'Bearer s3cret', 'X-Page': '7'};
		fetch('/api/silent', {headers});
		for (const name of ['login', 'long', 'huge', 'blob']) await (await fetch('/api/' + name, {method: 'POST', headers, body: 's3cret'})).text();
		await fetch('/api/stream');
	})()`})
	number := func(path string) facts {
		var n int
		_, _ = fmt.Sscanf(r.do("network", facts{"filter": path, "clear": false}, path), "#%d", &n)
		return facts{"request": n}
	}
	r.do("network", number("/api/login"), "POST 418", "x-page: 7", "x-trace: t-42", "authorization: (withheld)", "set-cookie: (withheld)",
		"allow-credentials: true", `{"author":"Zoë","access_token":"(withheld)"}`, "!s3cret")
	r.do("network", number("/api/long"), "  cookie: (withheld)", "which has 4014 bytes", "!s3cret", "!the rest")
	r.do("network", number("/api/huge"), "larger than 5 MiB")
	r.do("network", number("/api/blob"), "no text body", "!s3cret")
	r.do("network", number("/api/stream"), "still arriving")
	r.do("network", number("/api/silent"), "x-page: 7", "no response", "!s3cret")
	r.expect(tools.ErrNotFound, "network", facts{"request": 99999})
	r.open("elsewhere", "")
	r.do("network", number("/api/login"), "x-trace: t-42", "has not kept the body")
}

func localFiles(r rig) {
	outside := filepath.Join(r.TempDir(), "private.html")
	r.write(outside, "private words")
	r.Setenv("TMPDIR", r.caller.Workspace) // The temp directory is within the limits, and held both.
	r.expect(tools.ErrPathDenied, "open", facts{"url": fileurl.From(outside)})
	r.expect(tools.ErrInvalidArgument, "open", facts{"url": "view-source:" + fileurl.From(outside)})
	inside := filepath.Join(r.caller.Workspace, "index.html")
	r.write(inside, fmt.Sprintf(`<input type=file hidden onchange="document.title = this.files[0].name"><button onclick="previousSibling.click()">Pick</button>
		<a href=%q>Out</a><iframe src=%[1]q></iframe>`, fileurl.From(outside)))
	r.do("open", facts{"url": fileurl.From(inside), "wait_until": "load"}, "Pick", "!private words")
	r.expect(tools.ErrPathDenied, "upload", facts{"target": "css=input", "paths": []string{outside}})
	r.expect(tools.ErrFileNotFound, "upload", facts{"target": "css=input", "paths": []string{"none.txt"}})
	r.do("upload", facts{"target": "Pick", "paths": []string{"index.html"}})
	r.do("eval", facts{"expression": "document.title"}, "index.html")
	r.do("click", facts{"target": "role=link"}, "!private words")
	if _, err := os.Stat(filepath.Join(r.caller.Workspace, ".rolebox", ".gitignore")); err != nil {
		r.Error(err)
	}
}

func tabLimits(r rig) {
	r.expect(tools.ErrNoSuchPage, "snapshot", facts{"page": "other"}, "The tabs are: main.")
	r.expect(tools.ErrInvalidTarget, "tabs", facts{"action": "new", "page": "a b"})
	r.expect(tools.ErrProtocolError, "tabs", facts{"action": "new", "page": "main"})
	for i := range maxTabs - 1 {
		r.do("tabs", facts{"action": "new", "page": fmt.Sprint("t", i)})
	}
	r.expect(tools.ErrPageLimit, "open", facts{"page": "more"})
	for i := range maxTabs - 1 {
		r.do("close", facts{"page": fmt.Sprint("t", maxTabs-2-i)}, "* main (active)")
	}
}

func todoApplication(r rig) {
	r.pages.Handle("/todomvc/", http.FileServer(http.Dir(filepath.Join(toolchain.TodoMVC.Path(r), "node_modules"))))
	r.do("open", facts{"url": r.site + "/todomvc/examples/react/", "wait_until": "networkidle"})
	field := r.ref(r.do("snapshot", facts{}), `textbox "What needs to be done\?"`)
	milk := r.do("type", facts{"target": field, "text": "Buy milk", "submit": true}, "Buy milk", "1 item left")
	r.do("type", facts{"target": field, "text": "Brew tea", "submit": true}, "2 items left")
	done := r.do("click", facts{"target": r.ref(milk, `listitem\n +- checkbox[^\[]*`)}, "[checked]", "1 item left")
	r.do("click", facts{"target": r.ref(milk, `link "Active"`)}, "#/active")
	r.do("snapshot", facts{}, "Brew tea", "!Buy milk")
	r.do("click", facts{"target": r.ref(done, `button "Clear completed[^"]*"`)})
	r.do("click", facts{"target": r.ref(milk, `link "All"`)})
	r.do("history", facts{"action": "reload"})
	r.do("wait", facts{"text": "1 item left"})
	r.do("snapshot", facts{}, "Brew tea", "!Buy milk")
}

func evalCodes(r rig) {
	address := r.serve("blank", "<title>Blank</title>")
	r.do("open", facts{"url": address})
	for expression, want := range map[string]string{
		"undefined": "undefined", "() => document.title": "Blank", "await Promise.resolve(7)": "7", "const a = [1]; a": "[\n  1\n]",
		"const o = {}; o.o = o; o": "{\n  \"o\": \"[circular]\"\n}", "'é'.repeat(9003)": strings.Repeat("é", 9000) + "\n\n[... truncated: 3 more characters]",
	} {
		if got := r.do("eval", facts{"expression": expression}); got != want {
			r.Errorf("%s gave %q", expression, got)
		}
	}
	r.expect(tools.ErrScriptError, "eval", facts{"expression": "nothing.here"}, "ReferenceError: nothing is not defined")
	r.expect(tools.ErrScriptError, "eval", facts{"expression": "Promise.reject(Error('Target closed\\nsecond'))"}, "!second")
	r.expect(tools.ErrProtocolError, "eval", facts{"expression": "throw 42"})
	r.expect(tools.ErrExecutionContextDestroyed, "eval", facts{"expression": "new Promise(() => location.reload())"})
	r.do("tabs", facts{"action": "list"}, "main")
	r.expect(tools.ErrTimeout, "eval", facts{"expression": "for (;;);", "timeout_ms": 200})
	r.do("tabs", facts{"action": "list"}, "No tab")

	interrupted := func(ctx context.Context, name string, interrupt func()) string {
		r.pages.HandleFunc("/"+name, func(http.ResponseWriter, *http.Request) { go interrupt() })
		r.do("open", facts{"url": address})
		return string(r.send(ctx, "eval", facts{"expression": "new Promise(() => fetch('/" + name + "'))"}).Code)
	}
	ctx, cancel := context.WithCancel(r.Context())
	if code := interrupted(ctx, "cancel", cancel); code != "cancelled" {
		r.Errorf("a cancelled script gave %q", code)
	}
	b := r.browser()
	b.await(r.Context(), func() bool { return len(b.tabs) == 0 })
	if code := interrupted(r.Context(), "crash", b.kill); code != "browser_closed" {
		r.Errorf("a killed browser gave %q", code)
	}
	b.await(r.Context(), b.lost.Load)
	r.do("open", facts{"url": address}, "Blank")
}
