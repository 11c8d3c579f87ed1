package lsp

import (
	"context"

	"rolebox/generated/tools"
	"rolebox/handlers/lsp/client"
	"rolebox/spec/contract"
)

// locate lists the answer to a request whose capability has the same name.
func (h *Handler) locate(ctx context.Context, c contract.Caller, p place, method, noun string, params client.Object) (contract.Result, error) {
	return h.onPlace(ctx, c, p, func(v *visit, at client.Position) error {
		var found client.Locations
		params["position"] = at
		err := v.ask(method, method, params, &found)
		for _, location := range found {
			v.out.add(location.URI, location.Range.Start, "")
		}
		v.out.count(noun)
		return err
	})
}

// GotoDefinition implements its tool.
func (h *Handler) GotoDefinition(ctx context.Context, c contract.Caller, in tools.LSPGotoDefinitionInput) (contract.Result, error) {
	return h.locate(ctx, c, place(in), "definition", "definition", client.Object{})
}

// GotoTypeDefinition implements its tool.
func (h *Handler) GotoTypeDefinition(ctx context.Context, c contract.Caller, in tools.LSPGotoTypeDefinitionInput) (contract.Result, error) {
	return h.locate(ctx, c, place(in), "typeDefinition", "type definition", client.Object{})
}

// GotoImplementation implements its tool.
func (h *Handler) GotoImplementation(ctx context.Context, c contract.Caller, in tools.LSPGotoImplementationInput) (contract.Result, error) {
	return h.locate(ctx, c, place(in), "implementation", "implementation", client.Object{})
}

// GotoDeclaration implements its tool.
func (h *Handler) GotoDeclaration(ctx context.Context, c contract.Caller, in tools.LSPGotoDeclarationInput) (contract.Result, error) {
	return h.locate(ctx, c, place(in), "declaration", "declaration", client.Object{})
}

// FindReferences implements its tool.
func (h *Handler) FindReferences(ctx context.Context, c contract.Caller, in tools.LSPFindReferencesInput) (contract.Result, error) {
	p := place{FilePath: in.FilePath, Anchor: in.Anchor, Line: in.Line, Character: in.Character, Symbol: in.Symbol, Page: in.Page}
	return h.locate(ctx, c, p, "references", "reference", client.Object{"context": client.Object{"includeDeclaration": in.IncludeDeclaration}})
}

// DocumentHighlights implements its tool.
func (h *Handler) DocumentHighlights(ctx context.Context, c contract.Caller, in tools.LSPDocumentHighlightsInput) (contract.Result, error) {
	return h.onPlace(ctx, c, place(in), func(v *visit, at client.Position) error {
		var found []struct {
			Range client.Range
			Kind  int
		}
		err := v.ask("documentHighlight", "documentHighlight", client.Object{"position": at}, &found)
		for _, each := range found {
			v.mark(each.Range.Start, "%s at character %d", nameIn("text read write", max(each.Kind, 1)), each.Range.Start.Character)
		}
		v.out.count("occurrence")
		return err
	})
}
