package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/game/i18n"
)

// A file is a line with magic and the version, the length of the rest, and a gzip stream.
// In that are the Info, as one line of JSON, and then the entries.
//
// The length tells a file that was cut short from a damaged one, whose stream may also seem to end early.
const (
	magic   = "netsnake replay "
	version = 1

	maxInfoSize = 4096

	// maxStreamSize allows for entries that do not compress at all.
	maxStreamSize = maxEntriesSize + 64<<10
)

var (
	errNotReplay = errors.New("it is not a netsnake replay")
	errTooLarge  = i18n.Errorf("it is too large: a replay holds at most %d MiB", maxEntriesSize>>20)
	errNoGame    = errors.New("it was cut short before the game begins")
)

// Encode returns the contents of r's file.
func (r Recording) Encode() []byte {
	var stream bytes.Buffer
	z := gzip.NewWriter(&stream)
	_ = json.NewEncoder(z).Encode(r.Info) // plain data and a buffer cannot fail
	_, _ = z.Write(r.entries)
	_ = z.Close()
	head := binary.LittleEndian.AppendUint32(fmt.Appendf(nil, "%s%d\n", magic, version), uint32(stream.Len()))
	return append(head, stream.Bytes()...)
}

// Decode reads a file of so many bytes. One that is cut short gives a Recording with no last entry.
// The entries themselves are checked only as they are read.
func Decode(file io.Reader, size int64) (Recording, error) {
	d, err := newDecoder(file, size)
	if err != nil {
		return Recording{}, err
	}
	switch entries, err := io.ReadAll(io.LimitReader(d.unpacked, maxEntriesSize+1)); {
	case len(entries) > maxEntriesSize:
		return Recording{}, errTooLarge
	case err == nil && !d.cutShort, errors.Is(err, io.ErrUnexpectedEOF) && d.cutShort:
		return Recording{d.info, entries}, nil
	}
	return Recording{}, errChecksum
}

var errChecksum = i18n.Errorf("%w: its contents do not match their length and checksum", ErrDamaged)

// A decoder has read a file up to its first entry.
type decoder struct {
	info     Info
	unpacked *bufio.Reader
	cutShort bool
}

func newDecoder(file io.Reader, size int64) (d decoder, err error) {
	packed := bufio.NewReader(file)
	line, _ := packed.ReadSlice('\n')
	if err := checkVersion(string(line)); err != nil {
		return d, err
	}
	var stated uint32
	if binary.Read(packed, binary.LittleEndian, &stated) != nil {
		return d, errNoGame
	}
	switch present := size - int64(len(line)+binary.Size(stated)); {
	case present > maxStreamSize:
		return d, errTooLarge
	case present > int64(stated):
		return d, errChecksum
	default:
		d.cutShort = present < int64(stated)
	}

	z, err := gzip.NewReader(packed)
	if err == nil {
		d.unpacked = bufio.NewReaderSize(z, maxInfoSize)
		line, err = d.unpacked.ReadSlice('\n')
	}
	switch {
	case d.cutShort && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)):
		return d, errNoGame
	case err != nil || json.Unmarshal(line, &d.info) != nil:
		return d, i18n.Errorf("%w: its description cannot be read", ErrDamaged)
	}
	d.info.Mode, d.info.Speed, d.info.Level = model.Clean(d.info.Mode), model.Clean(d.info.Speed), model.Clean(d.info.Level)
	return d, nil
}

func checkVersion(firstLine string) error {
	rest, isReplay := strings.CutPrefix(firstLine, magic)
	switch format, err := strconv.ParseUint(strings.TrimSuffix(rest, "\n"), 10, 16); {
	case isReplay && strings.HasSuffix(rest, "\r\n"):
		return i18n.Errorf("%w: its line ends were changed, as if it were text (copy it again, as a binary file)", ErrDamaged)
	case !isReplay || err != nil || format == 0:
		return errNotReplay
	case format > version:
		return i18n.Errorf("it has format %d, and this netsnake reads format %d (a newer one will play it)", format, version)
	}
	return nil
}
