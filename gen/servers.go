package gen

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
)

// emitServers writes the table of language servers, as Go and as a page.
func emitServers(model *Model) (Files, error) {
	if len(model.Servers) == 0 {
		return nil, nil
	}
	var page strings.Builder
	page.WriteString(docBanner + "# Built-in language servers\n\n| Name | Command | Extensions | Root markers | Waits for trust if the project has | To install |\n|---|---|---|---|---|---|\n")
	table := jen.Dict{}
	for _, entry := range model.Servers {
		server, fields := entry.Value, jen.Dict{}
		for field, value := range reflect.ValueOf(server).Fields() {
			if !value.IsZero() {
				fields[jen.Id(field.Name)] = literal(value)
			}
		}
		table[jen.Lit(entry.Name)] = jen.Values(fields)
		fmt.Fprintf(&page, "| %s | `%s` | %s | %s | %s | %s |\n", entry.Name, strings.Join(server.Command, " "),
			strings.Join(slices.Sorted(maps.Keys(server.Extensions)), " "), strings.Join(server.Roots, ", "), strings.Join(server.Runs, ", "), server.Install)
	}
	file := newGoFile("rolebox/generated/servers", "servers")
	file.PackageComment("Package servers holds the language servers that rolebox knows.")
	kind := jen.Map(jen.String()).Qual("rolebox/spec/files", "LanguageServer")
	file.Comment("Builtin returns a new copy of the table.")
	file.Func().Id("Builtin").Params().Add(kind).Block(jen.Return(kind.Clone().Values(table)))
	files := Files{"docs/reference/servers.md": []byte(page.String())}
	return files, files.add("generated/servers/servers.go", file)
}

// literal writes plain data as Go.
func literal(value reflect.Value) jen.Code {
	kind := jen.Id(strings.ReplaceAll(value.Type().String(), "interface {}", "any"))
	switch value.Kind() {
	case reflect.Interface:
		return literal(value.Elem())
	case reflect.Map:
		entries := jen.Dict{}
		for key, item := range value.Seq2() {
			entries[literal(key)] = literal(item)
		}
		return kind.Values(entries)
	case reflect.Slice:
		return kind.ValuesFunc(func(list *jen.Group) {
			for _, item := range value.Seq2() {
				list.Add(literal(item))
			}
		})
	}
	return jen.Lit(value.Interface())
}
