package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	api "rolebox/generated/api/keeper"
	"rolebox/handlers/memory"
	"rolebox/handlers/memory/bank"
	"rolebox/handlers/store"
	"rolebox/handlers/workspace"
	"rolebox/handlers/workspace/atomicfile"
	"rolebox/spec/contract"
)

const memoryPage = 5000

// all returns every entry. Paging by id misses none while others write.
func (m *memories) all(ctx context.Context, withContent bool) ([]api.Memory, error) {
	entries := []api.Memory{}
	request := api.MemoryListRequest{View: m.view, Sort: "id", Limit: memoryPage, WithContent: withContent}
	for {
		page, err := m.MemoryList(ctx, &request)
		if err != nil {
			return nil, contract.Cause(err)
		}
		if entries = append(entries, page.Memories...); len(page.Memories) < memoryPage {
			slices.SortStableFunc(entries, func(a, b api.Memory) int { return strings.Compare(a.CreatedAt, b.CreatedAt) })
			return entries, nil
		}
		request.After = entries[len(entries)-1].ID
	}
}

func (m *memories) statsCommand() *cobra.Command {
	return m.addJSON(&cobra.Command{
		Use: "stats", Short: "Say which store applies here and what it holds", Example: "  rolebox memory stats", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			entries, err := m.all(cmd.Context(), false)
			if err != nil {
				return err
			}
			counts := map[string]map[string]int{"owner": {}, "category": {}, "relevance": {}}
			for _, entry := range entries {
				counts["owner"][entry.RoleID]++
				counts["category"][entry.Category]++
				counts["relevance"][entry.Relevance]++
			}
			path := bank.Path(store.Project(m.workspace))
			if m.json {
				return printJSON(cmd, map[string]any{"store": path, "total": len(entries), "by": counts})
			}
			out := cmd.OutOrStdout()
			fmt.Fprintf(out, "Store: %s\nEntries: %d\n", path, len(entries))
			for _, field := range slices.Sorted(maps.Keys(counts)) {
				for _, value := range slices.Sorted(maps.Keys(counts[field])) {
					fmt.Fprintf(out, "  %-10s %-24s %d\n", field, value, counts[field][value])
				}
			}
			return nil
		},
	})
}

func (m *memories) cleanCommand() *cobra.Command {
	var days int
	var ceiling string
	var yes bool
	cmd := &cobra.Command{
		Use: "clean", Short: "Delete old memories that were never read", Example: "  rolebox memory clean --max-age-days 90 --yes", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			levels := []string{"low", "medium", "high"}
			if err := checkChoice("min-relevance", ceiling, levels...); err != nil {
				return err
			}
			entries, err := m.all(cmd.Context(), false)
			if err != nil {
				return err
			}
			cutoff := bank.Timestamp(time.Now().AddDate(0, 0, -days))
			var ids []string
			for _, entry := range entries {
				if entry.AccessCount == 0 && entry.UpdatedAt < cutoff && slices.Contains(levels[:slices.Index(levels, ceiling)+1], entry.Relevance) {
					ids = append(ids, entry.ID)
					fmt.Fprintln(cmd.OutOrStdout(), ownedRow(entry))
				}
			}
			if yes {
				return m.delete(cmd, ids)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Would delete %d; pass --yes to do it.\n", len(ids))
			return err
		},
	}
	cmd.Flags().IntVar(&days, "max-age-days", 180, "keep entries changed in the last so many days")
	cmd.Flags().StringVar(&ceiling, "min-relevance", "low", "keep entries above this relevance")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "delete; without it, only list")
	return cmd
}

func (m *memories) exportCommand() *cobra.Command {
	var format, output string
	cmd := &cobra.Command{
		Use: "export", Short: "Write all memories as Markdown or JSON", Example: "  rolebox memory export --format json -o memories.json", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkChoice("format", format, "markdown", "json"); err != nil {
				return err
			}
			entries, err := m.all(cmd.Context(), true)
			if err != nil {
				return err
			}
			document := memory.ExportMarkdown(entries)
			if format == "json" || !cmd.Flags().Changed("format") && strings.HasSuffix(output, ".json") {
				if document, err = memory.ExportJSON(entries); err != nil {
					return err
				}
			}
			if output != "" {
				return atomicfile.Write(output, document, 0o600)
			}
			_, err = cmd.OutOrStdout().Write(document)
			return err
		},
	}
	cmd.Flags().StringVar(&format, "format", "markdown", "markdown, or json, which import reads")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this file")
	return cmd
}

func (m *memories) importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Add the memories of a JSON export", Example: "  rolebox memory import memories.json", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := workspace.ReadFile(args[0])
			if err != nil {
				return err
			}
			entries, err := memory.ParseExport(args[0], file.Data, time.Now())
			if err != nil {
				return fmt.Errorf("nothing was imported: %w", err)
			}
			reply, err := m.MemoryImport(cmd.Context(), &api.MemoryImportRequest{Memories: entries})
			if err != nil {
				return contract.Cause(err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Imported %d; %d were there already.\n", reply.Imported, len(entries)-reply.Imported)
			return err
		},
	}
}
