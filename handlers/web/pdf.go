package web

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"rolebox/generated/tools"
	"rolebox/spec/contract"
)

const (
	pdfTimeLimit = 25 * time.Second
	// pdfMemoryPages of 64 KiB make 512 MiB.
	pdfMemoryPages = 8192
)

// pdfMemory is the sandbox's memory. wazero's own grows by a quarter at a time, and
// the copies left behind on the way to the limit take twice as much again.
type pdfMemory struct {
	bytes []byte
	limit uint64
}

func newPDFMemory(_, limit uint64) experimental.LinearMemory { return &pdfMemory{limit: limit} }

func (m *pdfMemory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		room := 2 * size
		if room > m.limit/4 {
			room = m.limit
		}
		m.bytes = append(make([]byte, 0, room), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *pdfMemory) Free() { m.bytes = nil }

// fromPDF runs PDFium as WebAssembly, where a hostile file can reach nothing and is bounded in time and memory.
func fromPDF(ctx context.Context, doc *document, r *response) error {
	sandbox, end := context.WithCancel(experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(newPDFMemory)))
	defer end()
	runtime := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(pdfMemoryPages).WithCloseOnContextDone(true)
	// Compiling takes seconds, and without a cache it does so each time.
	if dir, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "rolebox", "pdfium")); err == nil {
			defer cache.Close(ctx)
			runtime = runtime.WithCompilationCache(cache)
		}
	}
	pool, err := webassembly.Init(webassembly.Config{
		Context: sandbox, MaxTotal: 1, MaxIdle: 1, RuntimeConfig: runtime, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return err
	}
	defer pool.Close()
	reader, err := pool.GetInstanceWithContext(sandbox)
	if err != nil {
		return err
	}
	defer reader.Close()
	defer time.AfterFunc(pdfTimeLimit, end).Stop()
	doc.source = r.url.Redacted()
	if err := readPages(doc, reader, r.body); err != nil && ctx.Err() == nil {
		return contract.Errorf(tools.ErrFailed, "the PDF of %d bytes cannot be read: %v", len(r.body), err).Then("It may be damaged or need a password. Use another source.")
	}
	return ctx.Err()
}

func readPages(doc *document, reader pdfium.Pdfium, file []byte) error {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &file})
	if err != nil {
		return err
	}
	pages, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "[pdf: application/pdf, %d bytes, %d pages]", len(file), pages.PageCount)
	blank := 0
	for i := range pages.PageCount {
		page, err := reader.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil || text.Len() > maxBodyBytes {
			doc.notes = append(doc.notes, fmt.Sprintf("incomplete: reading stopped at page %d, which is damaged or past the limits of time and size", i+1))
			break
		}
		// PDFium marks a hyphen that broke a word at a line's end.
		if words := strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\x02", "-", "\uFFFE", "-").Replace(page.Text)); words != "" {
			fmt.Fprintf(&text, "\n\n## Page %d\n\n%s", i+1, words)
		} else {
			blank++
		}
	}
	if doc.text = text.String(); blank > 0 {
		doc.notes = append(doc.notes, fmt.Sprintf("%d pages have no text and may be scans", blank))
	}
	return nil
}
