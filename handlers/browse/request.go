package browse

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"rolebox/generated/tools"
	"rolebox/handlers/prose"
	"rolebox/spec/contract"
)

const (
	shownBodyBytes, shownHeaderBytes = 4000, 2000
	// maxBodyBytes exists because the driver hands a body over only whole.
	maxBodyBytes = 5 << 20
	withheld     = "(withheld)"
	secretWords  = `token|secret|passw|credential|authoriz|cookie|jwt|[cx]srf|session[-_]?id|(?:api|access|private)[-_]?key`
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	secretHeader = lazily(`auth|key|session|signature|` + secretWords)
	secretValue  = lazily(`^(?i:bearer|basic) `)
	jwt          = lazily(`eyJ[\w-]+\.[\w-]+\.[\w-]*`)
	// secretPair is how OAuth puts a token into a form or a redirect.
	secretPair = lazily(`(?i)((?:^|[?&#])[\w.-]*(?:` + secretWords + `)[\w.-]*=)[^=&\s"'<][^&\s"'<]*`)
	// secretField also matches a JSON string whose end was cut off.
	secretField = lazily(`(?i)("[\w.-]*(?:` + secretWords + `)[\w.-]*"\s*:\s*")(?:[^"\\]|\\.)+`)
	textType    = lazily(`(?i)^text/|^[^;]*(?:json|[/+]xml|javascript)\s*(?:;|$)`)
)

// showRequest works while a dialog blocks the page, as the lists do.
func (s *session) showRequest(ctx context.Context, caller contract.Caller, page string, number int) (contract.Result, error) {
	t, err := s.existing(page)
	if err != nil {
		return contract.Result{}, err
	}
	e := locked(t.browser, func() exchange { return t.network.numbered(number) })
	if e.request == nil {
		return contract.Result{}, contract.Errorf(tools.ErrNotFound, "this tab has no request #%d among its last %d", number, maxNetworkEntries).Then("Leave request out to list them.")
	}
	if err := checkShown(caller, e.request.URL()); err != nil {
		return contract.Result{}, err
	}
	text, err := within(ctx, defaultTimeoutMs*time.Millisecond, func(context.Context) (string, error) { return e.detail() })
	return contract.Result{Text: fmt.Sprintf("#%d %s\n%s", number, e, text), Metadata: facts{"request": number, "status": e.status}}, err
}

// detail leaves out the request's body, which holds what was typed.
func (e exchange) detail() (string, error) {
	if e.response == nil {
		// The headers as they were sent come only with a response.
		return listHeaders("Request", e.request.Headers()) + "There is no response.", nil
	}
	sent, err := e.request.AllHeaders()
	received, failure := e.response.AllHeaders()
	if err = cmp.Or(err, failure); err != nil {
		return "", err
	}
	return listHeaders("Request", sent) + listHeaders("Response", received) + e.body(received["content-type"]), nil
}

// listHeaders takes names in lower case.
func listHeaders(side string, headers map[string]string) string {
	text := side + " headers:\n"
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		value := headers[name]
		// These say which credentials a server wants, and hold none.
		asks := strings.HasPrefix(name, "access-control-") || name == "www-authenticate"
		switch {
		case strings.HasPrefix(name, ":"): // HTTP/2's parts of the URL.
			continue
		case len(text) > shownHeaderBytes:
			return text + "  [... there are more]\n"
		case !asks && (secretHeader().MatchString(name) || secretValue().MatchString(value)):
			value = withheld
		}
		text += fmt.Sprintf("  %s: %s\n", prose.Clip(name, 100), prose.Clip(prose.OneLine(withhold(value)), 300))
	}
	return text
}

func (e exchange) body(contentType string) string {
	switch {
	case !e.ended:
		return "The body is still arriving."
	case !textType().MatchString(contentType):
		return "There is no text body."
	}
	var data []byte
	sizes, err := e.request.Sizes()
	if err == nil && sizes.ResponseBodySize > maxBodyBytes {
		return fmt.Sprintf("The body is not shown, as it is larger than %d MiB.", maxBodyBytes>>20)
	}
	if err == nil {
		data, err = e.response.Body()
	}
	if err != nil {
		return "The browser has not kept the body, as after a redirect or a navigation."
	}
	heading, start := fmt.Sprintf("Body, %d bytes:\n", len(data)), string(data)
	if len(data) > shownBodyBytes {
		heading, start = fmt.Sprintf("Start of the body, which has %d bytes:\n", len(data)), prose.Cut(start, shownBodyBytes)
	}
	return heading + withhold(strings.ToValidUTF8(start, "\uFFFD"))
}

// withhold takes the credentials out of a body or a header's value.
func withhold(text string) string {
	for _, secret := range []*regexp.Regexp{secretField(), secretPair(), jwt()} {
		text = secret.ReplaceAllString(text, "${1}"+withheld)
	}
	return text
}
