package play

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"testing"
)

const firstLine = "netsnake replay 1\n"

// FuzzPlayback changes what is inside a file's compression, since the checksum would refuse nearly every change outside it.
func FuzzPlayback(f *testing.F) {
	for name := range format1 {
		z, _ := gzip.NewReader(bytes.NewReader(sample(f, name)[len(firstLine)+4:]))
		contents, _ := io.ReadAll(io.LimitReader(z, 3000))
		f.Add(contents)
	}
	f.Fuzz(func(t *testing.T, contents []byte) {
		var stream bytes.Buffer
		z, _ := gzip.NewWriterLevel(&stream, gzip.NoCompression)
		_, _ = z.Write(contents)
		_ = z.Close()
		r, err := open(append(binary.LittleEndian.AppendUint32([]byte(firstLine), uint32(stream.Len())), stream.Bytes()...))
		if err != nil {
			return
		}
		for p := r.Play(); p.Step(); {
			if g := p.Game(); len(g.Board.Tiles) == 0 || g.Trail.Marks == nil || p.Steps > r.End().Steps {
				t.Fatalf("step %d of %d cannot be drawn", p.Steps, r.Steps)
			}
		}
	})
}
