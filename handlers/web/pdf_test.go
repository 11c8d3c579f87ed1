package web

import "testing"

func TestPDFMemoryKeepsItsBytesAndLeavesLittleBehind(t *testing.T) {
	const page, limit = 1 << 10, pdfMemoryPages << 10
	memory := newPDFMemory(0, limit)
	last := memory.Reallocate(page)
	allocated := cap(last)
	for size := uint64(2 * page); size <= limit; size += page {
		last[len(last)-1] = 1
		grown := memory.Reallocate(size)
		if uint64(len(grown)) != size || grown[len(last)-1] != 1 || grown[len(last)] != 0 {
			t.Fatalf("growing to %d bytes changed the memory", size)
		}
		if &grown[0] != &last[0] {
			allocated += cap(grown)
		}
		last = grown
	}
	if allocated > limit*3/2 {
		t.Errorf("took %d bytes in all for %d", allocated, limit)
	}
}
