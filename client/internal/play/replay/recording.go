// Package replay owns recordings: what the client received in one game, the file that
// holds it, and the folder where such files are kept. docs/formats.md has the format.
//
// It does not know what a frame or an update shows. Package play plays a recording back.
package replay

import (
	"encoding/binary"
	"errors"
	"io"
	"time"

	"netsnake/client/internal/link"
	"netsnake/game"
	"netsnake/game/i18n"
	"netsnake/wire"
	"netsnake/wire/live"
)

// maxEntriesSize bounds a recording before it is compressed, both as it is made and as it is read.
const maxEntriesSize = 16 << 20

// maxEntrySize is about twice the largest that is recorded: a frame in which every cell has changed.
const maxEntrySize = 256 << 10

// A Recording is one game, or all that were played on one visit to a room. It never changes.
type Recording struct {
	Info
	entries []byte
}

// Info is what a list shows of a recording, and what playback needs besides the entries.
type Info struct {
	Date    time.Time  `json:"date"` // when the game ended
	Mode    wire.Mode  `json:"mode"`
	Speed   wire.Speed `json:"speed"`
	Level   string     `json:"level,omitempty"`
	Score   int        `json:"score"`
	Seconds int        `json:"seconds"`
	Watched bool       `json:"watched,omitempty"` // by a spectator

	// These are what the player stated of a classic server's dialect, if anything.
	Rows      int   `json:"rows,omitempty"`
	Cols      int   `json:"cols,omitempty"`
	Transpose *bool `json:"transpose,omitempty"`
}

// A Kind says what an Entry is. The values are in files, so they never change.
type Kind byte

// The kinds.
const (
	Frame    Kind = 1
	Update   Kind = 2 // of the live stream, with at most one tick in it
	Message  Kind = 3
	GameOver Kind = 4 // the server's closing word
	LinkLost Kind = 5
	Turn     Kind = 6 // by the player on a classic server, which never says how a snake died
	Ended    Kind = 7 // the last entry of a game that ended by itself
	Left     Kind = 8 // the last entry of one that the player gave up
)

// An Entry is one thing that happened.
type Entry struct {
	Kind  Kind
	Event link.Event     // for the kinds up to LinkLost
	Turn  game.Direction // for Turn
	Tick  bool           // it is a frame, or an update that moves the game on
}

var (
	// ErrDamaged is wrapped by the error for a file that is not as it was written.
	ErrDamaged = errors.New("it is damaged")

	// ErrLinkLost stands for any error of a link. Those name the server, so they are not recorded.
	ErrLinkLost = errors.New("the link to the server was lost")
)

// A Reader reads a recording's entries in order.
type Reader struct {
	rest   []byte
	frames frameCoder
}

// Reader returns a Reader that is at the first entry.
func (r Recording) Reader() *Reader { return &Reader{rest: r.entries} }

// Next returns io.EOF if no whole entry is left. Any other error wraps ErrDamaged.
func (r *Reader) Next() (Entry, error) {
	if len(r.rest) == 0 {
		return Entry{}, io.EOF
	}
	size, n := binary.Uvarint(r.rest[1:])
	if n <= 0 || size > uint64(len(r.rest)-1-n) {
		return Entry{}, io.EOF
	}
	e, body := Entry{Kind: Kind(r.rest[0])}, r.rest[1+n:][:size]
	r.rest = r.rest[1+n+len(body):]
	if size > maxEntrySize || !r.parse(&e, body) {
		return Entry{}, i18n.Errorf("%w: an entry of kind %d cannot be read", ErrDamaged, e.Kind)
	}
	return e, nil
}

func (r *Reader) parse(e *Entry, body []byte) (ok bool) {
	switch e.Kind {
	case Frame:
		e.Event.Frame, ok = r.frames.decode(body)
		e.Tick = true
		return ok
	case Update:
		u, _ := live.ParseUpdate(body) // the protocol deals with a bad one, as it did in the game
		e.Event.Update, e.Tick = body, hasTick(u)
		return len(body) > 0 && !u.HasPong // pongs would start the prediction
	case Message:
		e.Event.Message = parseMessage(body)
		return e.Event.Message != nil
	case GameOver:
		e.Event = link.Event{End: true}
	case LinkLost:
		e.Event = link.Event{End: true, Err: ErrLinkLost}
	case Turn:
		ok = len(body) == 1 && body[0] <= byte(game.Right)
		if ok {
			e.Turn = game.Direction(body[0])
		}
		return ok
	case Ended, Left:
	default:
		return false
	}
	return true
}

func hasTick(u live.Update) bool {
	for e := range u.Events.All() {
		if e.Kind == game.EventStep {
			return true
		}
	}
	return u.Snapshot != nil || u.Window != nil
}
