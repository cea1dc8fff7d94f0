package cheader

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// maxFileSize is far above any hand-written header, and ends a read of
// something that is not one.
const maxFileSize = 1 << 20

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: over 1 MiB, too big for a header", path)
	}
	return data, err
}

// decode returns a file as UTF-8 with \n line ends. Only its ASCII has to come
// out right, because everything else belongs in comments and strings.
func decode(data []byte) string {
	var text string
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		text = fromUTF16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		text = fromUTF16(data, binary.BigEndian)
	case utf8.Valid(data):
		text = string(data)
	default:
		text = fromDoubleByte(data)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromDoubleByte blanks out the characters of GBK, EUC-KR and their kin. The
// second byte of a GBK character can be that of a backslash, which at the end
// of a // comment would swallow the next line.
func fromDoubleByte(data []byte) string {
	const lowestSecondByte = 0x40
	var text strings.Builder
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	for i := 0; i < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			text.WriteByte(data[i])
			continue
		}
		text.WriteRune(utf8.RuneError)
		if i+1 < len(data) && data[i+1] >= lowestSecondByte {
			i++
		}
	}
	return text.String()
}

// splice joins each line that ends in a backslash to the next. The line breaks
// move to the end of the joined line, so later lines keep their numbers.
func splice(text string) string {
	var out strings.Builder
	joined := 0
	for line := range strings.Lines(text) {
		if start, ok := strings.CutSuffix(strings.TrimRight(line, " \t\n"), `\`); ok {
			out.WriteString(start)
			joined++
			continue
		}
		out.WriteString(line + strings.Repeat("\n", joined))
		joined = 0
	}
	return out.String()
}
