package role

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"rolebox/handlers/config"
	"rolebox/handlers/userfile"
)

const trustHint = "review the workspace's rolebox/ directory, then run `rolebox trust`"

// maxAssetBytes exists because any number of names may lead to one large file.
const maxAssetBytes = 256 << 20

// reader is the only way to a role's files. It keeps a workspace's roles from
// the environment and from files outside the workspace until they are trusted.
type reader struct {
	tree     *tree
	watch    *userfile.Watch
	problems []userfile.Problem
	// trust is asked at most once, and only by roles that need it.
	trust     *bool
	bytesRead int
}

func (r *reader) report(problems ...userfile.Problem) { r.problems = append(r.problems, problems...) }

// vouched reports whether the user stands behind a file. Trust covers the
// rolebox/ directory, so the workspace's other files, which can change
// unnoticed, never gain from it.
func (r *reader) vouched(path string) bool {
	workspace := r.tree.workspace
	if workspace == "" {
		return true
	}
	if config.Within(workspace, path) && !config.Within(config.WorkspaceRoles(workspace), path) {
		return false
	}
	if r.trust == nil {
		tree, trusted := r.tree, r.tree.trusted()
		r.trust = &trusted
		r.watch.While(func() bool { return tree.trusted() == trusted })
	}
	return *r.trust
}

// reach returns an error if a workspace's role may not follow path.
func (r *reader) reach(path string) error {
	workspace := r.tree.workspace
	if workspace == "" || r.watch.Stat(path) == nil || config.Within(config.RealPath(workspace), config.RealPath(path)) || r.vouched(path) {
		return nil
	}
	return fmt.Errorf("%s leads outside the workspace; to allow that, %s", path, trustHint)
}

func (r *reader) text(path string) (string, error) {
	if err := r.reach(path); err != nil {
		return "", err
	}
	if r.bytesRead > maxAssetBytes {
		return "", fmt.Errorf("the agent's skills, functions and references are past the limit of %d MiB together", maxAssetBytes>>20)
	}
	text, err := r.watch.Text(path)
	r.bytesRead += len(text)
	return text, err
}

// entries lists a directory without its hidden entries, reporting why if it cannot.
func (r *reader) entries(dir string) (names []string) {
	if err := r.reach(dir); err != nil {
		r.report(userfile.AsProblem(dir, err))
		return nil
	}
	entries, err := r.watch.Entries(dir)
	if err != nil {
		r.report(userfile.AsProblem(dir, err))
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// global returns a reader for the user's own directories, which need no trust.
func (r *reader) global() *reader { return &reader{tree: &tree{}, watch: r.watch} }

var envPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{env:[A-Za-z_][A-Za-z0-9_]*\}`)
})

// expand replaces {env:NAME} in text, which starts at the given place.
func (r *reader) expand(text string, at userfile.Place) string {
	if !strings.Contains(text, "{env:") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(envPlaceholder().ReplaceAllStringFunc(line, func(placeholder string) string {
			return r.variable(placeholder, at)
		}))
		at.Line++
	}
	return out.String()
}

func (r *reader) variable(placeholder string, at userfile.Place) string {
	if !r.vouched(at.File) {
		r.report(at.Warnf("%s is left as it is: a workspace reads variables only from trusted files in rolebox/; %s", placeholder, trustHint))
		return placeholder
	}
	value, set := os.LookupEnv(placeholder[len("{env:") : len(placeholder)-1])
	if !set {
		r.report(at.Warnf("%s is left as it is: the variable is not set", placeholder))
		return placeholder
	}
	return value
}

// markdown decodes a file's front matter into meta and returns its body. If the
// front matter is invalid, all of the text is the body.
func (r *reader) markdown(path, text string, meta any) (*userfile.Doc, string) {
	head, body := userfile.SplitFrontMatter(text)
	doc, err := userfile.Decode(path, head, meta, userfile.Options{Shared: true})
	if err != nil {
		problem := userfile.AsProblem(path, err)
		r.report(problem.Warnf("the front matter is ignored: %s", problem.Message))
		return doc, text
	}
	r.report(doc.Problems...)
	return doc, body
}

// relativeTo resolves a path as written in a file of dir, on any system.
func relativeTo(dir, written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
