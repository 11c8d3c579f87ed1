package registry

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rolebox/handlers/role"
)

const (
	maxUnpacked = 256 << 20
	maxEntries  = 100_000
)

var errNoRole = errors.New("the registry lists it but has no files for it; tell the registry's owner")

// unpacker writes a role's files. The root keeps every write inside its directory.
type unpacker struct {
	root  *os.Root
	links []string
	spent budget
}

type budget struct{ entries, bytes int64 }

func (b *budget) spend(size int64) error {
	if b.entries, b.bytes = b.entries+1, b.bytes+min(size, maxUnpacked+1); b.entries > maxEntries || b.bytes > maxUnpacked {
		return fmt.Errorf("unpacked, it is past the limit of %d MiB or %d files", maxUnpacked>>20, maxEntries)
	}
	return nil
}

// put keeps an entry's mode, except that others may never write and the owner always may.
func (u *unpacker) put(name string, info fs.FileInfo, link string, content io.Reader) error {
	if err := cmp.Or(u.spent.spend(info.Size()), u.root.MkdirAll(path.Dir(name), 0o755)); err != nil {
		return err
	}
	switch mode := info.Mode(); {
	case mode.IsDir():
		return cmp.Or(u.root.MkdirAll(name, 0o755), u.root.Chmod(name, mode.Perm()&0o755|0o700))
	case mode&fs.ModeSymlink != 0:
		u.links = append(u.links, name)
		return u.root.Symlink(link, name)
	case !mode.IsRegular():
		return fmt.Errorf("%q is neither a file, a directory nor a link", name)
	}
	file, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Chmod(info.Mode().Perm()&0o755|0o600), file.Close())
}

func (u *unpacker) checkLinks() error {
	for _, name := range u.links {
		if _, err := u.root.Stat(name); err != nil {
			return fmt.Errorf("the link %q is broken or leaves the role's directory", name)
		}
	}
	return nil
}

func (u *unpacker) fromDirectory(registry fs.FS, dir string) error {
	if _, err := fs.Lstat(registry, path.Join(dir, role.FileName)); err != nil {
		return fmt.Errorf("%s/%s is missing: %w", dir, role.FileName, errNoRole)
	}
	return fs.WalkDir(registry, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() {
			file, err := registry.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			return u.put(name[len(dir)+1:], info, "", file)
		}
		link, _ := fs.ReadLink(registry, name) // Only a link has one.
		return u.put(name[len(dir)+1:], info, link, nil)
	})
}

// fromArchive takes the first of dirs that holds a role.
func (u *unpacker) fromArchive(archive []byte, dirs ...string) error {
	holdsRole := map[string]bool{}
	err := eachEntry(archive, func(name string, _ *tar.Header, _ io.Reader) error {
		if path.Base(name) == role.FileName {
			holdsRole[path.Dir(name)] = true
		}
		return nil
	})
	i := slices.IndexFunc(dirs, func(dir string) bool { return holdsRole[dir] })
	if err != nil || i < 0 {
		return cmp.Or(err, fmt.Errorf("%s/%s is missing below the archive's top directory: %w", dirs[0], role.FileName, errNoRole))
	}
	prefix := strings.TrimPrefix(dirs[i]+"/", "./")
	return eachEntry(archive, func(name string, header *tar.Header, content io.Reader) error {
		name, inside := strings.CutPrefix(name, prefix)
		if !inside || name == "." {
			return nil
		}
		if header.Typeflag != tar.TypeLink {
			return u.put(name, header.FileInfo(), header.Linkname, content)
		}
		original, inside := strings.CutPrefix(belowTop(header.Linkname), prefix)
		file, err := u.root.Open(original)
		if !inside || err != nil {
			return fmt.Errorf("the link %q is broken or leaves the role's directory", name)
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		return u.put(name, info, "", file)
	})
}

// belowTop drops the one directory that an archive keeps everything in.
func belowTop(name string) string {
	_, rest, _ := strings.Cut(name, "/")
	return path.Clean(rest)
}

func eachEntry(archive []byte, visit func(name string, header *tar.Header, content io.Reader) error) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return fmt.Errorf("the archive is no .tar.gz file: %w", err)
	}
	var spent budget
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the archive is damaged: %w", err)
		}
		name := belowTop(header.Name)
		if !filepath.IsLocal(header.Name) || !filepath.IsLocal(name) {
			return fmt.Errorf("the archive's entry %q leaves its directory", header.Name)
		}
		if err := spent.spend(header.Size); err != nil {
			return err
		}
		if err := visit(name, header, entries); err != nil {
			return err
		}
	}
}
