package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Object is a message's parameters.
type Object = map[string]any

// Position counts lines, and UTF-16 units within one, from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Compare orders positions.
func (p Position) Compare(q Position) int { return cmp.Or(p.Line-q.Line, p.Character-q.Character) }

// Range leaves out its End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Location is a range in a file.
type Location struct {
	URI   string
	Range Range
}

// Locations decodes one location, a list or null, but only where each starts.
type Locations []Location

// UnmarshalJSON implements json.Unmarshaler.
func (l *Locations) UnmarshalJSON(data []byte) error {
	for _, found := range gjson.ParseBytes(data).Array() {
		uri, start := found.Get("uri").Str, found.Get("range.start")
		if uri == "" || !start.IsObject() {
			return fmt.Errorf("%.100s is not a location", found.Raw)
		}
		*l = append(*l, Location{uri, Range{Start: Position{int(start.Get("line").Int()), int(start.Get("character").Int())}}})
	}
	return nil
}

// Symbol is any of the protocol's forms of one: in a document, in a workspace or in a hierarchy.
type Symbol struct {
	Name, ContainerName, URI string
	Kind                     int
	Range                    Range
	SelectionRange           *Range
	Location                 Location
	Children                 []Symbol
}

// Start is where the symbol's name begins, if the server says that, and else where its declaration does.
func (s Symbol) Start() Position {
	if s.SelectionRange != nil {
		return s.SelectionRange.Start
	}
	return s.Location.Range.Start
}

// Diagnostic is one problem that a server found.
type Diagnostic struct {
	Range    Range           `json:"range"`
	Severity int             `json:"severity,omitempty"`
	Code     json.RawMessage `json:"code,omitempty"`
	Source   string          `json:"source,omitempty"`
	Message  string          `json:"message"`
	Data     json.RawMessage `json:"data,omitempty"`
}

// TextEdit replaces a range.
type TextEdit struct {
	Range   Range
	NewText string
}

// WorkspaceEdit changes several files. A server uses one of its two fields.
type WorkspaceEdit struct {
	Changes         map[string][]TextEdit
	DocumentChanges []DocumentChange
}

// DocumentChange edits a file, or has the Kind create, rename or delete.
type DocumentChange struct {
	Kind, URI, OldURI, NewURI string
	TextDocument              struct{ URI string }
	Edits                     []TextEdit
	Options                   struct{ Overwrite, IgnoreIfExists, IgnoreIfNotExists bool }
}

// List decodes a result that may be one value, a list or null.
type List[T any] []T

// UnmarshalJSON implements json.Unmarshaler.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || data[0] == 'n' {
		return json.Unmarshal(data, (*[]T)(l))
	}
	*l = make(List[T], 1)
	return json.Unmarshal(data, &(*l)[0])
}

// Markup is text that may come as a string, or as an object with a value.
type Markup string

// UnmarshalJSON implements json.Unmarshaler.
func (m *Markup) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(m))
	}
	return json.Unmarshal(data, &struct{ Value *string }{(*string)(m)})
}

// capabilities are what this client tells a server that it understands.
func capabilities() json.RawMessage {
	const tokenTypes = "namespace type class enum interface struct typeParameter parameter variable property enumMember event function method macro keyword modifier comment string number regexp operator decorator label"
	const tokenModifiers = "declaration definition readonly static deprecated abstract async modification documentation defaultLibrary"
	list := func(words string) string { return `["` + strings.ReplaceAll(words, " ", `","`) + `"]` }
	// Without these a server keeps to the first 18 kinds, and calls a struct a class.
	upTo := func(last int) string {
		values := "1"
		for value := 2; value <= last; value++ {
			values += "," + strconv.Itoa(value)
		}
		return `{"valueSet": [` + values + `]}`
	}
	symbolKinds, completionKinds := upTo(26), upTo(25)
	return json.RawMessage(`{
"experimental": {"serverStatusNotification": true},
"window": {"workDoneProgress": true},
"workspace": {
	"applyEdit": true, "configuration": true, "symbol": {"symbolKind": ` + symbolKinds + `}, "executeCommand": {},
	"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"], "failureHandling": "transactional"},
	"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}},
"textDocument": {
	"synchronization": {"didSave": true}, "publishDiagnostics": {"versionSupport": true, "dataSupport": true}, "diagnostic": {"dynamicRegistration": true},
	"definition": {}, "declaration": {}, "typeDefinition": {}, "implementation": {}, "references": {}, "documentHighlight": {},
	"callHierarchy": {}, "typeHierarchy": {}, "formatting": {}, "rangeFormatting": {}, "selectionRange": {},
	"codeLens": {}, "inlayHint": {}, "documentLink": {}, "colorProvider": {}, "completion": {"completionItem": {}, "completionItemKind": ` + completionKinds + `},
	"hover": {"contentFormat": ["markdown", "plaintext"]},
	"signatureHelp": {"signatureInformation": {"activeParameterSupport": true}},
	"documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": ` + symbolKinds + `},
	"rename": {"prepareSupport": true},
	"foldingRange": {"lineFoldingOnly": true},
	"codeAction": {"isPreferredSupport": true, "dataSupport": true, "resolveSupport": {"properties": ["edit"]},
		"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["", "quickfix", "refactor", "source"]}}},
	"semanticTokens": {"requests": {"full": true}, "formats": ["relative"], "tokenTypes": ` + list(tokenTypes) + `, "tokenModifiers": ` + list(tokenModifiers) + `}}}`)
}
