package asset

import (
	"context"
	"path/filepath"
	"strings"

	"rolebox/generated/tools"
	"rolebox/handlers/prose"
	"rolebox/handlers/role"
	"rolebox/spec/contract"
)

// LoadRoleSkill returns a skill's instructions and names its references.
func (h *Handler) LoadRoleSkill(_ context.Context, c contract.Caller, in tools.LoadRoleSkillInput) (contract.Result, error) {
	e, rivals, err := h.lookUp(c, kindSkill, in.Name)
	if err != nil {
		return contract.Result{}, err
	}
	var p page
	p.introduce(e, rivals)
	p.field("Path", e.Path)
	references := []map[string]any{}
	for i, reference := range e.skill.References {
		if i == 0 {
			p.linef("\n### References")
		}
		p.linef("- %s: %s", reference.Name, reference.Description)
		references = append(references, map[string]any{"name": reference.Name, "path": reference.Path, "description": reference.Description})
	}
	return p.finishWith(c, e, e.skill.Body, in.Offset, map[string]any{"references": references})
}

// LoadReference returns a reference's text.
func (h *Handler) LoadReference(_ context.Context, c contract.Caller, in tools.LoadReferenceInput) (contract.Result, error) {
	e, rivals, err := h.lookUp(c, kindReference, in.Name)
	if err != nil {
		return contract.Result{}, err
	}
	text, err := e.reference.Text()
	if err != nil {
		return contract.Result{}, err
	}
	var p page
	p.introduce(e, rivals)
	p.field("Path", e.Path)
	relative, _ := filepath.Rel(e.Agent.Dir, e.Path) // "" on another drive
	return p.finishWith(c, e, text, in.Offset, map[string]any{"relativePath": filepath.ToSlash(relative)})
}

// finishWith adds the part of text that starts at offset, and the payload that hosts display.
func (p *page) finishWith(c contract.Caller, e entry, text string, offset int, payload map[string]any) (contract.Result, error) {
	if offset > len(text) {
		return contract.Result{}, contract.Errorf(tools.ErrInvalidArgument, "offset %d is past the end of %s, which has %d bytes", offset, e.Name, len(text)).
			Then("Leave offset out to start at the beginning.")
	}
	content := part(c, p.String(), text[offset:])
	p.linef("\n### Content\n%s", strings.Trim(content, "\n"))
	if next := offset + len(content); next < len(text) {
		p.linef("\n[%d more bytes. Call again with \"offset\": %d.]", len(text)-next, next)
	}
	payload["name"], payload["description"], payload["path"], payload["content"] = e.Name, e.Description, e.Path, content
	payload["scope"] = payloadScope(e)
	result := p.result()
	result.Title, result.Metadata = e.Name, map[string]any{"payload": payload}
	return result, nil
}

// part returns the start of text, as much as the caller's host passes on after heading.
func part(c contract.Caller, heading, text string) string {
	bytes, lines := c.LongPage()
	text = prose.Page(text, max(bytes-len(heading), bytes/4), "\n")
	lines = max(lines-strings.Count(heading, "\n"), lines/4)
	end := 0
	for line := range strings.Lines(text) {
		if lines--; lines < 0 {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// payloadScope spells a skill's scope as the hosts' displays know it.
func payloadScope(e entry) string {
	switch {
	case e.skill == nil:
		return string(e.Scope)
	case e.Scope == role.ScopeHost:
		return "opencode"
	}
	return "rolebox"
}
