package wire_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"netsnake/wire"
)

var goldenFrame = wire.Frame{
	Cells: []int32{0, 1, 2, 7, -1, 0x01020304},
	HeadX: 1, HeadY: 2, Score: 270, Delay: 300, Ate: true,
}

// goldenBytes is goldenFrame, worked out from the C struct with map[2][3].
var goldenBytes = unhex(`
	2c000000
	00000000 01000000 02000000
	07000000 ffffffff 04030201
	01000000 02000000 0e010000 2c010000
	01 000000`)

func unhex(s string) []byte {
	b, err := hex.DecodeString(strings.Join(strings.Fields(s), ""))
	if err != nil {
		panic(err)
	}
	return b
}

func decodeAll(r io.Reader) ([]wire.Frame, error) {
	var frames []wire.Frame
	for d := wire.NewDecoder(r); ; {
		f, err := d.Next()
		if err != nil {
			return frames, err
		}
		frames = append(frames, f)
	}
}

func TestGoldenBytes(t *testing.T) {
	if got := goldenFrame.Append([]byte("before")); string(got) != "before"+string(goldenBytes) {
		t.Errorf("frame: got %x, want %x after the prefix", got, goldenBytes)
	}
	if got := wire.AppendWord(wire.AppendWord(nil, 'w'), wire.GameOver); !bytes.Equal(got, unhex("77000000 06000000")) {
		t.Errorf("words: got %x", got)
	}
	frames, err := decodeAll(bytes.NewReader(goldenBytes))
	if diff := cmp.Diff([]wire.Frame{goldenFrame}, frames); diff != "" || !errors.Is(err, io.EOF) {
		t.Errorf("decoding: %v\n%s", err, diff)
	}
}

func TestPaddingIsSentAsZerosAndIgnored(t *testing.T) {
	hungry := goldenFrame
	hungry.Ate = false
	b := hungry.Append(bytes.Repeat([]byte{0xcc}, 100)[:0])
	if got := b[len(b)-4:]; !bytes.Equal(got, make([]byte, 4)) {
		t.Errorf("a reused buffer left %x in the flag and padding", got)
	}
	copy(b[len(b)-3:], "\xcc\xcc\xcc")
	if f, err := wire.NewDecoder(bytes.NewReader(b)).Next(); err != nil || f.Ate {
		t.Errorf("with dirty padding: ate %v, error %v", f.Ate, err)
	}
}

func split(t *rapid.T, b []byte) [][]byte {
	var pieces [][]byte
	for len(b) > 0 {
		n := rapid.IntRange(1, len(b)).Draw(t, "piece")
		pieces, b = append(pieces, b[:n]), b[n:]
	}
	return pieces
}

func TestFramesSurviveAnySplit(t *testing.T) {
	frame := rapid.Make[wire.Frame]().Filter(func(f wire.Frame) bool { return len(f.Cells) > 0 })
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(frame, 1, 4).Draw(t, "frames")
		var stream []byte
		for _, f := range want {
			stream = f.Append(stream)
		}
		var readers []io.Reader
		for _, piece := range split(t, wire.AppendWord(stream, wire.GameOver)) {
			readers = append(readers, bytes.NewReader(piece))
		}
		got, err := decodeAll(io.MultiReader(readers...))
		if diff := cmp.Diff(want, got); diff != "" || !errors.Is(err, wire.ErrGameOver) {
			t.Fatalf("%v\n%s", err, diff)
		}
	})
}

func TestAStreamCutInsideAFrame(t *testing.T) {
	for n := 1; n < len(goldenBytes); n++ {
		if frames, err := decodeAll(bytes.NewReader(goldenBytes[:n])); len(frames) > 0 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: %d frames, then %v", n, len(frames), err)
		}
	}
}

func TestImpossibleLengths(t *testing.T) {
	for length, want := range map[int32]string{
		-65537:     `length -65537 (bytes "\xff\xff\xfe\xff"): negative`,
		0:          "length 0 ",
		20:         "not 4N+20",
		2421:       "length 2421 ",
		1<<20 + 4:  "over 1 MiB",
		0x50545448: `length 1347703880 (bytes "HTTP"): over 1 MiB`,
	} {
		d := wire.NewDecoder(bytes.NewReader(append(wire.AppendWord(nil, length), goldenBytes...)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 2 { // the frame behind the bad word must not be found
			if _, err := d.Next(); !errors.Is(err, wire.ErrLength) || !strings.Contains(err.Error(), want) {
				t.Errorf("length %d: got %v, want %q", length, err, want)
			}
		}
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc >= 1<<20 {
			t.Errorf("length %d was allocated before it was refused", length)
		}
	}
}

func TestTheLargestFrame(t *testing.T) {
	f := wire.Frame{Cells: make([]int32, (1<<20-20)/4)}
	if got, err := wire.NewDecoder(bytes.NewReader(f.Append(nil))).Next(); err != nil || len(got.Cells) != len(f.Cells) {
		t.Errorf("got %d cells, %v", len(got.Cells), err)
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add(goldenBytes)
	f.Add(wire.AppendWord(bytes.Repeat(goldenBytes, 2), wire.GameOver))
	f.Add(append(wire.AppendMessage(nil, wire.Countdown{Count: 3}), goldenBytes...))
	for text := range goldenMessages {
		f.Add(append(raw(text), goldenBytes...))
	}
	f.Add([]byte("HTTP/1.1 400 Bad Request\r\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		frames, err := decodeAll(bytes.NewReader(stream))
		slow, slowErr := decodeAll(iotest.OneByteReader(bytes.NewReader(stream)))
		if !cmp.Equal(frames, slow) || err.Error() != slowErr.Error() {
			t.Fatalf("whole: %v, %v\nbyte by byte: %v, %v", frames, err, slow, slowErr)
		}
		for _, frame := range frames {
			for stream[3] == 0xff { // a message
				stream = stream[4-int32(binary.LittleEndian.Uint32(stream)):]
			}
			b := frame.Append(nil)
			if flag := len(b) - 4; !bytes.Equal(b[:flag], stream[:flag]) || frame.Ate != (stream[flag] != 0) {
				t.Fatalf("%x decoded as %+v", stream[:len(b)], frame)
			}
			stream = stream[len(b):]
		}
	})
}
