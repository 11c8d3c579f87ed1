package registry_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rolebox/handlers/config"
	"rolebox/handlers/registry"
	"rolebox/spec/files"
)

const manifest = "roles: {guide: {version: 1.0.0}}"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, contents map[string]string) {
	for name, content := range contents {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

// archive holds the role guide, and more entries.
func archive(more ...tar.Header) string {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	entries := tar.NewWriter(zipped)
	for _, header := range append([]tar.Header{{Name: "top/roles/guide/role.yaml", Mode: 0o644}}, more...) {
		_ = entries.WriteHeader(&header)
	}
	_, _ = entries.Close(), zipped.Close()
	return out.String()
}

// web answers every request itself, and dials nothing.
type web struct {
	pages map[string]string
	asked []string
}

func (w *web) RoundTrip(request *http.Request) (*http.Response, error) {
	w.asked = append(w.asked, strings.TrimSpace(request.URL.Host+" "+request.Header.Get("Authorization")+request.Header.Get("Private-Token")))
	response := httptest.NewRecorder()
	page, found := w.pages[request.URL.String()]
	if target, moved := strings.CutPrefix(page, "-> "); moved {
		http.Redirect(response, request, target, http.StatusFound)
	} else if !found {
		response.WriteHeader(http.StatusNotFound)
	} else {
		_, _ = response.WriteString(page)
	}
	result := response.Result()
	result.Request = request
	return result, nil
}

// install uses a new home with one registry.
func install(t *testing.T, server *web, location, version string) (dir string, err error) {
	t.Setenv("ROLEBOX_CONFIG_DIR", t.TempDir())
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	registries, err := registry.Configured()
	must(t, err)
	must(t, registries.Add(files.Registry{Name: "shelf", URL: location}))
	client := registry.NewClient()
	defer client.Close()
	client.Transport = server
	offer, err := client.Resolve(t.Context(), registries, registry.Spec{Registry: "shelf", Role: "guide", Version: version})
	if err == nil {
		_, err = client.Install(t.Context(), offer, false)
	}
	return filepath.Join(config.InstalledRoles(), "shelf", "guide@"+offer.Version), err
}

func TestEachKindOfServer(t *testing.T) {
	t.Setenv("GITHUB_TOKEN", "hub")
	t.Setenv("GITLAB_TOKEN", "lab")
	t.Setenv("GITLAB_HOST", "gitlab.test")
	for _, tt := range []struct {
		location, version, asked string
		pages                    map[string]string
	}{
		{"https://github.com/o/r.git", "", "raw.githubusercontent.com token hub, api.github.com token hub, files.test", map[string]string{
			"https://raw.githubusercontent.com/o/r/main/registry.yaml": manifest,
			"https://api.github.com/repos/o/r/tarball/main":            "-> https://files.test/a", "https://files.test/a": archive(),
		}},
		{"https://gitlab.test/g/r", "", "gitlab.test lab, gitlab.test lab, files.test", map[string]string{
			"https://gitlab.test/api/v4/projects/g%2Fr/repository/files/registry.yaml/raw?ref=main": manifest,
			"https://gitlab.test/api/v4/projects/g%2Fr/repository/archive.tar.gz?sha=main":          "-> https://files.test/a", "https://files.test/a": archive(),
		}},
		{"https://other.test/g/r/-/tree/main", "", "other.test, other.test", map[string]string{
			"https://other.test/g/r/-/raw/main/registry.yaml": manifest, "https://other.test/g/r/-/archive/main/r-main.tar.gz": archive(),
		}},
		{"https://site.test/x/index.yml", "", "site.test, site.test, site.test", map[string]string{
			"https://site.test/x/index.yml": manifest, "https://site.test/x/roles/guide.tar.gz": archive(),
		}},
		{"https://site.test/index.yml", "0.9.0", "site.test, site.test", map[string]string{
			"https://site.test/index.yml": manifest, "https://site.test/roles/guide@0.9.0.tar.gz": archive(),
		}},
	} {
		server := &web{pages: tt.pages}
		dir, err := install(t, server, tt.location, tt.version)
		must(t, err)
		_, err = os.Stat(filepath.Join(dir, "role.yaml"))
		if asked := strings.Join(server.asked, ", "); err != nil || asked != tt.asked {
			t.Errorf("%s: %v after asking %s, want %s", tt.location, err, asked, tt.asked)
		}
	}
}

func TestASignInPageAsksForAToken(t *testing.T) {
	_, err := install(t, &web{pages: map[string]string{
		"https://gitlab.test/g/r/-/raw/main/registry.yaml": "-> /users/sign_in", "https://gitlab.test/users/sign_in": "<html>",
	}}, "https://gitlab.test/g/r", "")
	if err == nil || !strings.Contains(err.Error(), "GITLAB_TOKEN and GITLAB_HOST") {
		t.Errorf("got %v", err)
	}
}

// shelves makes a registry of each manifest, the first of which is the default. One that is "" is away.
func shelves(t *testing.T, manifests ...string) (*registry.Client, *registry.Registries) {
	t.Setenv("ROLEBOX_CONFIG_DIR", t.TempDir())
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	registries, err := registry.Configured()
	must(t, err)
	server, client := &web{pages: map[string]string{}}, registry.NewClient()
	for i, manifest := range manifests {
		location := fmt.Sprintf("https://site.test/%d.yaml", i)
		must(t, registries.Add(files.Registry{Name: fmt.Sprint("shelf", i), URL: location, Default: i == 0}))
		if manifest != "" {
			server.pages[location] = manifest
		}
	}
	server.pages["https://raw.githubusercontent.com/EricMoin/oh-my-role/main/registry.yaml"] = "roles: {}"
	client.Transport = server
	return client, registries
}

func TestALaterRegistryNeverStandsInForOneThatFails(t *testing.T) {
	for first, want := range map[string]string{
		"": "REGISTRY:guide", "<html>": "REGISTRY:guide", "roles: {guide: {version: [1]}}": "REGISTRY:guide", "roles: {}": "from shelf1",
	} {
		client, registries := shelves(t, first, manifest)
		offer, err := client.Resolve(t.Context(), registries, registry.Spec{Role: "guide"})
		if got := fmt.Sprint(err, " from ", offer.Registry); !strings.Contains(got, want) {
			t.Errorf("after %q: got %s, want %s", first, got, want)
		}
		_, err = client.Resolve(t.Context(), registries, registry.Spec{Registry: "shelf1", Role: "guide"})
		must(t, err)
	}
}

func TestWhichVersionIsAnUpdate(t *testing.T) {
	for pair, want := range map[string]bool{
		"1.9.0 1.10.0": true, "1.10.0 1.9.0": false, "v1.0.0 1.0.0": false, "1.0.0-rc.1 1.0.0": true, "1.0.0 1.0.0-rc.1": false,
		"2025.01.05 2025.02.01": true, "2025.02.01 2025.01.05": false, "1.0.0 2025.01.05": true, "2025.09.30 2025.10.1": true,
		"1.2.3.9 1.2.3.10": true, "f00d beef": true, "beef beef": false,
	} {
		installed, offered, _ := strings.Cut(pair, " ")
		client, registries := shelves(t, "roles: {guide: {version: "+offered+"}}")
		newer, err := client.Newer(t.Context(), registries, files.LockedRole{Role: "guide", Registry: "shelf0", Version: installed})
		if err != nil || (newer != "") != want {
			t.Errorf("from %s to %s: got %q and %v", installed, offered, newer, err)
		}
	}
}

func TestADigestHasSlashesAndOneFromWindowsHolds(t *testing.T) {
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	role := files.LockedRole{Role: "x", Registry: "r", Version: "1"}
	write(t, config.InstalledDir(role), map[string]string{"a/b": "c"})
	digestOf := func(name string) string {
		var fields []byte
		for _, field := range []string{"a", "d", "", name, "f", "c"} {
			fields = append(binary.BigEndian.AppendUint64(fields, uint64(len(field))), field...)
		}
		return fmt.Sprintf("sha256-%x", sha256.Sum256(fields))
	}
	role.Integrity = digestOf(`a\b`)
	if check := registry.Verify(role); !check.Passed || check.Actual != digestOf("a/b") {
		t.Errorf("%+v", check)
	}
}

func fromSite(t *testing.T, manifest, archive string) (string, error) {
	return install(t, &web{pages: map[string]string{"https://site.test/r.yaml": manifest, "https://site.test/roles/guide.tar.gz": archive}}, "https://site.test/r.yaml", "")
}

func TestModesAndLinksAreKept(t *testing.T) {
	dir, err := fromSite(t, manifest, archive(
		tar.Header{Name: "top/roles/guide/bin/run", Mode: 0o4777},
		tar.Header{Name: "top/roles/guide/run", Typeflag: tar.TypeSymlink, Linkname: "bin/run"},
		tar.Header{Name: "top/roles/guide/same", Typeflag: tar.TypeLink, Linkname: "top/roles/guide/bin/run"}))
	must(t, err)
	target, _ := os.Readlink(filepath.Join(dir, "run"))
	if info, err := os.Stat(filepath.Join(dir, "same")); err != nil || info.Mode() != 0o755 || target != "bin/run" {
		t.Errorf("got %v, %v and a link to %q", info, err, target)
	}
}

func TestRefusalsInstallNothing(t *testing.T) {
	link := func(target string) tar.Header {
		return tar.Header{Name: "top/roles/guide/link", Typeflag: tar.TypeSymlink, Linkname: target}
	}
	for _, tt := range []struct{ want, manifest, archive string }{
		{"leaves its directory", manifest, archive(tar.Header{Name: "top/../../out"})},
		{"leaves its directory", manifest, archive(tar.Header{Name: "/out"})},
		{"leaves the role", manifest, archive(link(".."))},
		{"is broken", manifest, archive(link("none"))},
		{"link", manifest, archive(link(".."), tar.Header{Name: "top/roles/guide/link/out"})},
		{"neither a file", manifest, archive(tar.Header{Name: "top/roles/guide/pipe", Typeflag: tar.TypeFifo})},
		{"past the limit", manifest, archive(tar.Header{Name: "top/big", Size: 1 << 40})},
		{"no .tar.gz", manifest, "<html>"},
		{"the manifest says", "roles: {guide: {version: 1.0.0, integrity: sha256-00}}", archive()},
		{"not on the manifest's server", "roles: {guide: {version: 1.0.0, archive: '//other.test/a'}}", archive()},
		{"its entry is not usable", "roles: {guide: {version: ../../up}}", archive()},
	} {
		_, err := fromSite(t, tt.manifest, tt.archive)
		left, _ := filepath.Glob(filepath.Join(config.InstalledRoles(), "*", "*"))
		if installed, _ := registry.Installed(); err == nil || !strings.Contains(err.Error(), tt.want) || len(left)+len(installed) > 0 {
			t.Errorf("got %v, want %q; left are %q", err, tt.want, left)
		}
	}
}

func TestAnEarlierVersionComesFromItsTag(t *testing.T) {
	repo := t.TempDir()
	for _, version := range []string{"1.0.0", "2.0.0"} {
		write(t, repo, map[string]string{"registry.yaml": "roles: {guide: {version: " + version + "}}", "roles/guide/role.yaml": version})
		for _, args := range []string{"init -q", "add .", "commit -qm next", "tag v" + version} {
			git := exec.Command("git", strings.Fields("-c user.name=t -c user.email=t@example.com "+args)...)
			git.Dir, git.Env = repo, []string{"HOME=" + repo}
			must(t, git.Run())
		}
	}
	for version, want := range map[string]string{"": "2.0.0", "1.0.0": "1.0.0"} {
		dir, err := install(t, nil, "file://"+repo, version)
		if got, _ := os.ReadFile(filepath.Join(dir, "role.yaml")); err != nil || string(got) != want {
			t.Errorf("@%s gives %q and %v", version, got, err)
		}
	}
	if _, err := install(t, nil, "file://"+repo, "1.5.0"); err == nil || !strings.Contains(err.Error(), "has no tag guide@1.5.0") {
		t.Errorf("a version without a tag gives %v", err)
	}
}

func TestLocksOfTheTypeScriptRoleboxHold(t *testing.T) {
	t.Setenv("ROLEBOX_DATA_DIR", t.TempDir())
	role := files.LockedRole{Role: "x", Registry: "r", Version: "1", Integrity: "sha256-955092ebca6d979ab8ab8821ffc1a4f0e0e5c730ffb67a23ceb133617773c81e"}
	write(t, config.InstalledDir(role), map[string]string{"PROMPT.md": "hi\n", "role.yaml": "name: x\n"})
	must(t, os.Mkdir(filepath.Join(config.InstalledDir(role), "functions"), 0o755))
	if check := registry.Verify(role); !check.Passed {
		t.Errorf("%+v", check)
	}

	role.Version = "2"
	early := sha256.New()
	for _, name := range []string{"a_b", "a-b", "a.b", "a/b", "a1", "ab", "aB", "Ac", "b"} {
		write(t, config.InstalledDir(role), map[string]string{name: "text"})
		early.Write([]byte(name + "\x00text"))
	}
	if role.Integrity = fmt.Sprintf("sha256-%x", early.Sum(nil)); !registry.Verify(role).Passed {
		t.Error("an early release's digest, in a dictionary's order, fails")
	}
}

func TestARegistryIsNamedAfterItsRepository(t *testing.T) {
	for _, location := range []string{"git@host:roles.git", "git@host:acme/roles.git", "https://host:8443/acme/roles/", "https://host/acme/roles/-/tree/main"} {
		if added, err := new(registry.Registries).Complete(files.Registry{URL: location}); added.Name != "roles" || err != nil {
			t.Errorf("%s is named %q: %v", location, added.Name, err)
		}
	}
}

func TestAnArchiveWithoutATopDirectorySaysSo(t *testing.T) {
	var flat bytes.Buffer
	zipped := gzip.NewWriter(&flat)
	entries := tar.NewWriter(zipped)
	must(t, errors.Join(entries.WriteHeader(&tar.Header{Name: "role.yaml"}), entries.Close(), zipped.Close()))
	if _, err := fromSite(t, manifest, flat.String()); err == nil || !strings.Contains(err.Error(), "below the archive's top directory") {
		t.Error(err)
	}
}
