package lsp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"rolebox/generated/tools"
	"rolebox/handlers/config"
	"rolebox/handlers/lsp/client"
	"rolebox/handlers/workspace"
	"rolebox/spec/contract"
)

// visit is one call's use of a server.
type visit struct {
	*client.Client
	ctx    context.Context
	caller contract.Caller
	server server
	// doc is the file that the call names, if it names one.
	doc *client.Document
	out *listing
}

// enter brings the slot's server up to date, or starts one.
func (v *visit) enter(s *slot, launch client.Launch) (err error) {
	var reopen []*client.Document
	if v.Client = s.client.Load(); v.Client != nil {
		if v.Alive() && reflect.DeepEqual(v.Launch, launch) {
			if v.sync(); v.Alive() {
				return nil
			}
		}
		reopen = v.Documents()
		s.stop()
	}
	v.caller.Progress(fmt.Sprintf("starting the %s server", launch.Name))
	if v.Client, err = client.Start(launch); err != nil {
		return err
	}
	s.client.Store(v.Client)
	if err := v.Initialize(v.ctx); err != nil {
		v.Kill()
		return err
	}
	for _, d := range reopen {
		if v.isOwn(d.Path) {
			_, _ = v.Open(d.Path) // It may be gone.
		}
	}
	return nil
}

func (v *visit) sync() []string { return v.Sync(v.isOwn) }

// isOwn reports whether a file is this server's to open: in its project, and no link to elsewhere.
func (v *visit) isOwn(path string) bool {
	resolved, err := resolveSource(v.caller, path)
	root, _ := v.server.rootOf(v.caller, filepath.Dir(path))
	return err == nil && resolved == path && root == v.Root
}

func resolveSource(c contract.Caller, name string) (string, error) {
	path, err := workspace.Resolve(c, name, workspace.Read)
	if err != nil {
		return "", err
	}
	info, err := workspace.Stat(path)
	if err == nil && info.Size() > maxSourceBytes {
		err = contract.Errorf(tools.ErrTooLarge, "%s is larger than the limit of %d MiB for a language server", name, maxSourceBytes>>20).Then("Search it as text.")
	}
	return path, err
}

// onFile runs work on a file's server, and returns a page of what it listed.
func (h *Handler) onFile(ctx context.Context, c contract.Caller, name string, page int, work func(*visit) error) (contract.Result, error) {
	path, err := resolveSource(c, name)
	if err != nil {
		return contract.Result{}, err
	}
	row, err := h.serverFor(c, path)
	if err != nil {
		return contract.Result{}, err
	}
	out := &listing{caller: c}
	if err := h.use(ctx, c, row, filepath.Dir(path), out, func(v *visit) (err error) {
		if v.doc, err = v.Open(path); err != nil {
			return err
		}
		if err := work(v); err != nil {
			return err
		}
		v.keepSources()
		// This is how gopls tells of a project that it cannot load.
		if doing, _ := v.Activity(); strings.HasPrefix(doing, "Error") {
			out.addNote("note: the answer may be incomplete. The server reports: " + doing)
		}
		return nil
	}); err != nil {
		return contract.Result{}, err
	}
	return out.page(page)
}

// onRunning runs work on each server that the workspace has used, and on those of more, at its root.
func (h *Handler) onRunning(ctx context.Context, c contract.Caller, out *listing, more func(server) bool, work func(*visit) error) (asked int, err error) {
	var failures []error
	for _, row := range h.table(c.Workspace) {
		var roots []string
		for _, s := range h.slotsOf(c, row.name) {
			if _, err := os.Stat(s.root); err == nil && s.client.Load() != nil {
				roots = append(roots, s.root)
			}
		}
		if roots == nil && more(row) {
			roots = []string{config.RealPath(c.Workspace)}
		}
		for _, root := range roots {
			if err := h.use(ctx, c, row, root, out, work); err != nil {
				failures = append(failures, err)
				out.addNote("note: this leaves out " + row.name + ": " + err.Error())
			} else {
				asked++
			}
		}
	}
	if asked == 0 || ctx.Err() != nil {
		err = errors.Join(failures...)
	}
	return asked, err
}

// ask sends a question about the call's file, if the server has the capability.
func (v *visit) ask(capability, method string, params client.Object, result any) error {
	if !v.Offers(capability+"Provider", nil) {
		return v.Lacks("textDocument/" + method)
	}
	params["textDocument"] = v.doc.ID()
	return v.Ask(v.ctx, "textDocument/"+method, params, result)
}
