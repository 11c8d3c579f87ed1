package web

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"rolebox/spec/contract"
)

// A page's text reaches the model as UTF-8, and a script's does not.
func FuzzPage(f *testing.F) {
	f.Add([]byte(`<meta charset=shift_jis><base href="/a/"><h1>T</h1><table><tr><td colspan=3><ul><li><a href="b c"><img src=x alt="]"></a></table><pre><code class="language-go">x</code></pre>`), true)
	f.Fuzz(func(t *testing.T, body []byte, article bool) {
		page := &response{url: &url.URL{Scheme: "https", Host: "site.invalid"}, status: http.StatusOK, header: http.Header{"Content-Type": {"text/html"}}}
		page.body = append([]byte("<script>hidden()</script>"), body...)
		doc, err := conversion{format: "markdown", article: article, metadata: true}.convert(t.Context(), page)
		if err != nil && contract.CodeOf(err) == "" {
			t.Fatal(err)
		}
		if err == nil && isText(page) && (!utf8.ValidString(doc.text) || strings.Contains(doc.text, "hidden()") && !bytes.Contains(body, []byte("hidden"))) {
			t.Fatalf("%q became %q", body, doc.text)
		}
	})
}

// Each ~ in the source stands for enough code to be skipped.
func FuzzSkim(f *testing.F) {
	for _, source := range []string{
		`<p>a<script>~</script><style>~</STYLE>b`,
		`<input value="<script>">~<script></script>`,
		`<script title=">~">~</script>a`,
		`<STYLE title="<script">~</style>a<script></script>`,
		`<!-- <script> -->~<script></script>`,
		`<textarea><script></textarea>~</script>`,
		`<script>~<!--<script></script>~</script>a`,
		`<pre>a<style>~</style></pre>`,
		`<svg><style><p>~</style></svg>`,
		`<script-x>~</script-x><style`,
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		source = strings.ReplaceAll(source, "~", strings.Repeat("x", smallestSkipped))
		shown := func(page *html.Node, err error) string {
			if err != nil {
				return err.Error()
			}
			var out strings.Builder
			tidy(page)
			_ = html.Render(&out, page)
			return out.String()
		}
		if skimmed, whole := shown(skim(source)), shown(parseHTML(source)); skimmed != whole {
			t.Fatalf("skimmed:\n%s\nwhole:\n%s", skimmed, whole)
		}
	})
}
