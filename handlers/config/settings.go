package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rolebox/handlers/userfile"
	"rolebox/spec/files"
)

const defaultMaxWorkers = 4

// Settings is the user's configuration as a workspace has narrowed it. It is
// shared between calls: do not change its slices. To add a key, add it to
// files.Shared, here, and to merge.
type Settings struct {
	// AllowedPaths are absolute directories that file tools may use beside the workspace.
	AllowedPaths []string
	// ComputerUse and BrowseUse are false if either file says so or cannot be read.
	ComputerUse, BrowseUse bool
	// BrowseRequested is set by an explicit true: offer the tools even if no browser is found.
	BrowseRequested bool
	// BrowseProfiles lets the browser keep logins from one start to the next.
	BrowseProfiles bool
	// ComputerRequested is set by an explicit true of the user's own.
	ComputerRequested bool
	DefaultRole       string
	// MaxWorkers is how many workers a front runs at once.
	MaxWorkers int
	// WebAllowPrivate lets the web tools reach loopback and private addresses.
	WebAllowPrivate bool
	Search          files.SearchProviders
	Registries      []files.Registry
	// LanguageServers are the user's. WorkspaceLanguageServers run code, so they count only in a trusted workspace.
	LanguageServers, WorkspaceLanguageServers map[string]files.LanguageServer
	// Problems lists what is wrong in the two files.
	Problems []userfile.Problem
}

// Loader reads settings and trust records, and keeps them until a file changes.
// It is safe for concurrent use.
type Loader struct {
	settings userfile.Cache[settingsKey, Settings]
	trust    userfile.Cache[string, TrustState]
}

type settingsKey struct{ userFile, workspace string }

// NewLoader returns a loader. It reads nothing yet.
func NewLoader() *Loader { return &Loader{} }

// Reload forgets everything that was read.
func (l *Loader) Reload() {
	l.settings.Clear()
	l.trust.Clear()
}

// Settings returns the settings that hold in workspace, which may be "". If a
// file cannot be read the error says why, and the settings are still usable:
// everything that the file might have forbidden is off.
func (l *Loader) Settings(workspace string) (Settings, error) {
	key := settingsKey{UserFile(), workspace}
	settings := l.settings.Get(key, key.load)
	for _, problem := range settings.Problems {
		if problem.Severity == userfile.Error {
			return settings, fmt.Errorf("the configuration cannot be read: %w", problem)
		}
	}
	return settings, nil
}

func (k settingsKey) load(watch *userfile.Watch) Settings {
	var user files.Config
	var local files.WorkspaceConfig
	m := merger{workspace: k.workspace, localDoc: &userfile.Doc{}}
	m.userDoc = m.read(watch, k.userFile, &user, &user.Shared)
	if k.workspace != "" {
		m.localDoc = m.read(watch, WorkspaceFile(k.workspace), &local, &local.Shared)
	}
	settings := m.merge(user.Shared, local.Shared)
	settings.Registries, settings.Problems = user.Registries, m.problems
	return settings
}

type merger struct {
	workspace         string
	userDoc, localDoc *userfile.Doc
	problems          []userfile.Problem
}

func (m *merger) read(watch *userfile.Watch, file string, target any, keys *files.Shared) *userfile.Doc {
	doc, err := watch.Load(file, target)
	m.problems = append(m.problems, doc.Problems...)
	off := new(files.Switch(false))
	if err != nil {
		m.problems = append(m.problems, userfile.AsProblem(file, err))
		*keys = files.Shared{AllowedPaths: []string{}, ComputerUse: off, BrowseUse: off, Web: files.Web{AllowPrivate: off}}
	}
	if slices.Contains(doc.Dropped, "computerUse") {
		keys.ComputerUse = off
	}
	if slices.Contains(doc.Dropped, "browseUse") {
		keys.BrowseUse = off
	}
	if slices.Contains(doc.Dropped, "browseProfiles") {
		keys.BrowseProfiles = off
	}
	return doc
}

func (m *merger) merge(user, local files.Shared) Settings {
	s := Settings{
		AllowedPaths: m.allowedPaths(user.AllowedPaths, local.AllowedPaths),
		ComputerUse:  !isOff(user.ComputerUse) && !isOff(local.ComputerUse),
		BrowseUse:    !isOff(user.BrowseUse) && !isOff(local.BrowseUse),
		DefaultRole:  user.DefaultRole,
	}
	s.LanguageServers, s.WorkspaceLanguageServers = user.LanguageServers, local.LanguageServers
	s.BrowseRequested = s.BrowseUse && (isOn(user.BrowseUse) || isOn(local.BrowseUse))
	s.BrowseProfiles = s.BrowseUse && isOn(user.BrowseProfiles) && !isOff(local.BrowseProfiles)
	s.ComputerRequested = s.ComputerUse && isOn(user.ComputerUse)
	s.MaxWorkers = cmp.Or(max(user.MaxWorkers, 0), defaultMaxWorkers)
	m.refuseWidening("maxWorkers", local.MaxWorkers > s.MaxWorkers)
	if local.MaxWorkers > 0 {
		s.MaxWorkers = min(s.MaxWorkers, local.MaxWorkers)
	}
	if local.DefaultRole != "" {
		s.DefaultRole = local.DefaultRole
	}
	userAllows := isOn(user.Web.AllowPrivate) || slices.Contains([]string{"1", "true"}, os.Getenv("ROLEBOX_WEB_ALLOW_PRIVATE"))
	s.WebAllowPrivate = userAllows && !isOff(local.Web.AllowPrivate)
	m.refuseWidening("computerUse", isOn(local.ComputerUse) && !s.ComputerUse)
	m.refuseWidening("browseUse", isOn(local.BrowseUse) && !s.BrowseUse)
	m.refuseWidening("browseProfiles", isOn(local.BrowseProfiles) && !isOn(user.BrowseProfiles))
	m.refuseWidening("web.allowPrivate", isOn(local.Web.AllowPrivate) && !userAllows)
	s.Search = files.SearchProviders{
		SearXNG:  cmp.Or(os.Getenv("ROLEBOX_SEARXNG_URL"), user.Web.SearXNG),
		BraveKey: cmp.Or(os.Getenv("ROLEBOX_BRAVE_KEY"), user.Web.BraveKey),
		JinaKey:  cmp.Or(os.Getenv("ROLEBOX_JINA_KEY"), user.Web.JinaKey),
	}
	m.refuseWidening("web.searxng", local.Web.SearXNG != "")
	m.refuseWidening("web.braveKey", local.Web.BraveKey != "")
	m.refuseWidening("web.jinaKey", local.Web.JinaKey != "")
	return s
}

func isOn(s *files.Switch) bool  { return s != nil && bool(*s) }
func isOff(s *files.Switch) bool { return s != nil && !bool(*s) }

func (m *merger) refuseWidening(path string, widens bool) {
	if widens {
		m.problems = append(m.problems, m.localDoc.At(path).
			Warnf("%s has no effect: a workspace cannot widen your settings; set it in %s", path, m.userDoc.File))
	}
}

// allowedPaths returns the user's directories or, if the workspace has a list
// too, what the two have in common.
func (m *merger) allowedPaths(user, local []string) (allowed []string) {
	for i, written := range user {
		if dir := expandHome(written); filepath.IsAbs(dir) {
			allowed = append(allowed, filepath.Clean(dir))
		} else {
			m.problems = append(m.problems, m.userDoc.At(fmt.Sprintf("allowedPaths.%d", i)).
				Warnf("%q is ignored: give an absolute path, or one that starts with ~/", written))
		}
	}
	if local == nil {
		return allowed
	}
	var common []string
	for i, written := range local {
		dir := expandHome(written)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(m.workspace, dir)
		}
		dir = RealPath(dir)
		covered := false
		for _, limit := range allowed {
			if limit = RealPath(limit); Within(limit, dir) {
				covered = true
			} else if Within(dir, limit) {
				common = append(common, limit)
			}
		}
		if covered {
			common = append(common, dir)
		}
		m.refuseWidening(fmt.Sprintf("allowedPaths.%d", i), !covered)
	}
	return common
}

func expandHome(path string) string {
	path = strings.TrimSpace(path)
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok {
		return inHome(rest)
	}
	return path
}
