package browse

import (
	"strings"
	"testing"
)

func TestCredentialsAreWithheldInBodiesAndHeadersAlike(t *testing.T) {
	for text, want := range map[string]string{
		`{"id":"eyJhbGc.eyJzdWI.s3cret","n":1}`:      `{"id":"(withheld)","n":1}`,
		`access_token=s3cret==&scope=repo`:           `access_token=(withheld)&scope=repo`,
		`/back?state=1#id_token=s3cret&expires_in=9`: `/back?state=1#id_token=(withheld)&expires_in=9`,
		`{"user":"ann","apiKey":"s3cret"}`:           `{"user":"ann","apiKey":"(withheld)"}`,
		`if(a&&token==b)token=next()`:                `if(a&&token==b)token=next()`,
	} {
		if body, header := withhold(text), listHeaders("Response", map[string]string{"location": text}); body != want || !strings.Contains(header, want) {
			t.Errorf("%s is shown as %s, and as %s", text, body, header)
		}
	}
}
