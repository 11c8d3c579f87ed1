package role

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rolebox/handlers/prose"
	"rolebox/handlers/userfile"
	"rolebox/spec/files"
)

// Scope says whose directory an asset came from.
type Scope string

// The scopes.
const (
	ScopeRole    Scope = "role"
	ScopeSkill   Scope = "skill"
	ScopeHost    Scope = "host"
	ScopeBuiltin Scope = "builtin"
)

// Asset is what skills, functions and references have in common.
type Asset struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Path is the file, or "" for a built-in function.
	Path  string `json:"path,omitempty"`
	Scope Scope  `json:"scope"`
	Agent *Agent `json:"-"`
}

// Skill is instructions that an agent loads when it needs them.
type Skill struct {
	Asset
	// Dir is the skill's own directory, or "" for a single file.
	Dir        string      `json:"-"`
	Body       string      `json:"-"`
	References []Reference `json:"-"`
}

// Function is a way of working that can be turned on in a session.
type Function struct {
	Asset
	// Meta is the front matter with its defaults applied.
	Meta files.Function `json:"-"`
	Body string         `json:"-"`

	doc *userfile.Doc
}

// assets is what one agent brings itself, without what it inherits.
type assets struct {
	skills     []Skill
	functions  []Function
	references []Reference
	problems   []userfile.Problem
}

//go:embed builtin/*.md
var builtins embed.FS

// Skills returns the listed skills that exist, as the files are now.
func (a *Agent) Skills() []Skill { return a.loadAssets().skills }

// Functions returns plan, execute, loop and the listed functions, less the disabled ones.
func (a *Agent) Functions() []Function { return a.loadAssets().functions }

func (a *Agent) loadAssets() *assets {
	return a.assets.Get(struct{}{}, func(watch *userfile.Watch) *assets {
		l := assetLoader{reader: &reader{tree: a.tree, watch: watch}, agent: a}
		loaded := &assets{skills: l.skills(), functions: l.functions()}
		loaded.references = l.references(loaded.skills)
		loaded.problems = l.problems
		return loaded
	})
}

type assetLoader struct {
	*reader
	agent *Agent
}

// listed is a name in one of role.yaml's lists.
type listed struct {
	name string
	at   userfile.Place
}

func (l assetLoader) list(key string, names []string) (items []listed) {
	const maxListed = 1000
	if len(names) > maxListed {
		l.report(l.agent.at(key).Errorf("%s past the limit of %d are skipped", key, maxListed))
	}
	for i, name := range names[:min(len(names), maxListed)] {
		items = append(items, listed{strings.TrimSpace(name), l.agent.at(fmt.Sprintf("%s.%d", key, i))})
	}
	return items
}

// shelf is a directory of skills or functions.
type shelf struct {
	dir    string
	scope  Scope
	reader *reader
}

func (l assetLoader) shelves(kind string) (shelves []shelf) {
	for _, dir := range l.agent.searchDirs {
		shelves = append(shelves, shelf{filepath.Join(dir, kind), ScopeRole, l.reader})
	}
	if kind == "skills" && l.tree.skillsDir != "" {
		return append(shelves, shelf{l.tree.skillsDir, ScopeHost, l.global()})
	}
	for _, home := range l.tree.homes() {
		shelves = append(shelves, shelf{filepath.Join(home, kind), ScopeHost, l.global()})
	}
	return shelves
}

// read returns a file of the shelf. It reports every failure but absence.
func (l assetLoader) read(from shelf, item listed, file string) (text string, exists bool) {
	if !filepath.IsLocal(item.name) {
		return "", false
	}
	text, err := from.reader.text(file)
	if err != nil && !userfile.IsAbsent(err) {
		l.report(item.at.Errorf("%q cannot be read: %v", item.name, err))
	}
	return text, err == nil
}

func (l assetLoader) reportMissing(kind string, item listed, shelves []shelf, want string) {
	if last := len(l.problems) - 1; last >= 0 && l.problems[last].Place == item.at && strings.HasPrefix(l.problems[last].Message, fmt.Sprintf("%q", item.name)) {
		return // it exists, and read has said what is wrong with it
	}
	var known []string
	for _, from := range shelves {
		for _, name := range from.reader.entries(from.dir) {
			known = append(known, strings.TrimSuffix(name, ".md"))
		}
	}
	l.report(item.at.Errorf("%s %q is missing: there is no %s in the role or the host's home%s",
		kind, item.name, want, userfile.DidYouMean(item.name, known)))
}

func (l assetLoader) skills() (skills []Skill) {
	def, shelves, seen := l.agent.Definition, l.shelves("skills"), map[string]bool{}
	for _, item := range append(l.list("skills", def.Skills), l.list("opencode_skills", def.OpencodeSkills)...) {
		if seen[item.name] {
			continue
		}
		seen[item.name] = true
		if skill, ok := l.skill(item, shelves); ok {
			skills = append(skills, skill)
		} else {
			l.reportMissing("skill", item, shelves, "skills/"+item.name+"/SKILL.md")
		}
	}
	return skills
}

func (l assetLoader) skill(item listed, shelves []shelf) (Skill, bool) {
	for _, from := range shelves {
		dir := filepath.Join(from.dir, item.name)
		for _, path := range []string{filepath.Join(dir, "SKILL.md"), dir + ".md"} {
			text, ok := l.read(from, item, path)
			if !ok {
				continue
			}
			var meta files.Skill
			doc, body := l.markdown(path, text, &meta)
			skill := Skill{Asset: Asset{item.name, prose.OneLine(meta.Description), path, from.scope, l.agent}, Body: body}
			if filepath.Dir(path) == dir {
				skill.Dir = dir
			}
			within := assetLoader{from.reader, l.agent}
			skill.References = within.group(skill.Dir, meta.References, doc, item.name)
			if from.reader != l.reader {
				l.report(from.reader.problems...)
				from.reader.problems = nil
			}
			return skill, true
		}
	}
	return Skill{}, false
}

func (l assetLoader) functions() (functions []Function) {
	def, shelves, seen := l.agent.Definition, l.shelves("functions"), map[string]bool{}
	for _, item := range slices.Concat(l.list("functions", []string{"plan", "execute", "loop"}), l.list("functions", def.Functions)) {
		if seen[item.name] || slices.Contains(def.DisableFunctions, item.name) {
			continue
		}
		seen[item.name] = true
		if function, ok := l.function(item, shelves); ok {
			functions = append(functions, function)
		}
	}
	return functions
}

// function returns the first definition that has a body.
func (l assetLoader) function(item listed, shelves []shelf) (Function, bool) {
	empty := false
	for _, from := range shelves {
		path := filepath.Join(from.dir, item.name+".md")
		if text, ok := l.read(from, item, path); ok {
			if function := l.parseFunction(item.name, path, text, from.scope); function.Body != "" {
				return function, true
			}
			empty = true
			l.report(userfile.Place{File: path, Line: 1}.Warnf("function %q has no text below its front matter and is skipped", item.name))
		}
	}
	if text, err := builtins.ReadFile("builtin/" + item.name + ".md"); err == nil {
		return l.parseFunction(item.name, "", string(text), ScopeBuiltin), true
	}
	if !empty {
		l.reportMissing("function", item, shelves, "functions/"+item.name+".md")
	}
	return Function{}, false
}

func (l assetLoader) parseFunction(name, path, text string, scope Scope) Function {
	meta := files.Function{Priority: 50, ContinueMax: 5, StateSchemaVersion: 1}
	doc, body := l.markdown(path, text, &meta)
	if meta.Name = strings.TrimSpace(meta.Name); meta.Name == "" {
		meta.Name = name
	}
	return Function{Asset{meta.Name, prose.OneLine(meta.Description), path, scope, l.agent}, meta, strings.TrimSpace(body), doc}
}
