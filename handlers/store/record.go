package store

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

// A record is one synced write: a header of three little-endian 32-bit numbers
// (the body's length, the body's CRC, the CRC of those eight bytes) and a body
// of changes that ends in endMark. docs/storage.md describes the format.
const (
	headerSize = 12
	endMark    = '\n'
	sectorSize = 512
)

// change sets a key, or deletes it if value is empty.
type change struct{ key, value string }

func appendRecord(out []byte, changes []change) []byte {
	start := len(out)
	out = append(out, make([]byte, headerSize)...)
	for _, c := range changes {
		out = append(binary.AppendUvarint(out, uint64(len(c.key))), c.key...)
		out = append(binary.AppendUvarint(out, uint64(len(c.value))), c.value...)
	}
	out = append(out, endMark)
	header, body := out[start:start+headerSize], out[start+headerSize:]
	binary.LittleEndian.PutUint32(header, uint32(len(body)))
	binary.LittleEndian.PutUint32(header[4:], crc32.ChecksumIEEE(body))
	binary.LittleEndian.PutUint32(header[8:], crc32.ChecksumIEEE(header[:8]))
	return out
}

// recordSize returns the size that the header at the start of data claims, or 0 if it is no header.
func recordSize(data []byte) int {
	if len(data) < headerSize || binary.LittleEndian.Uint32(data[8:]) != crc32.ChecksumIEEE(data[:8]) {
		return 0
	}
	return headerSize + int(binary.LittleEndian.Uint32(data))
}

// readRecord returns the changes of the intact record at the start of data and its size, or 0.
func readRecord(data []byte) ([]change, int) {
	size := recordSize(data)
	if size <= headerSize || size > len(data) || binary.LittleEndian.Uint32(data[4:]) != crc32.ChecksumIEEE(data[headerSize:size]) {
		return nil, 0
	}
	var changes []change
	for body := data[headerSize : size-1]; len(body) > 0; {
		var texts [2]string
		for i := range texts {
			length, n := binary.Uvarint(body)
			if n <= 0 || length > uint64(len(body)-n) {
				return nil, 0
			}
			texts[i], body = string(body[n:n+int(length)]), body[n+int(length):]
		}
		changes = append(changes, change{texts[0], texts[1]})
	}
	return changes, size
}

// isTorn reports whether tail, which lies at offset and starts with a record that is not
// intact, is what an interrupted last write leaves: cut short, or with sectors that
// never reached the disk and read as zeros. Anything else is damage.
func isTorn(tail []byte, offset int) bool {
	size := recordSize(tail)
	if len(tail) < headerSize || size > len(tail) {
		return true
	}
	if size > 0 && size < len(tail) {
		return false
	}
	for i := 1; size == 0 && i < len(tail); i++ {
		if _, later := readRecord(tail[i:]); later > 0 {
			return false
		}
	}
	for start, end := 0, sectorSize-offset%sectorSize; end < len(tail); start, end = end, end+sectorSize {
		if len(bytes.TrimRight(tail[start:end], "\x00")) == 0 {
			return true
		}
	}
	return false
}
