package web

import (
	"bytes"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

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
