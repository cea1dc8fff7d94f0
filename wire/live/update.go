package live

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"iter"
	"math"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// An Update is what a server sends in place of a frame. Its parts apply in this order.
type Update struct {
	Snapshot []byte // if not nil, a marshalled game.Replica that replaces the client's
	Events   Events

	// Window, if it is not nil, is a marshalled [WindowUpdate]. A world sends that in place of
	// snapshots, events and checksums.
	Window []byte

	Checksum    uint32 // of the game after the events: see [Checksum]
	HasChecksum bool

	Pong    Pong
	HasPong bool
}

// A Pong answers the latest ping.
type Pong struct {
	Value uint16

	// Held is how long the server kept the ping, in whole milliseconds. In a shared game it
	// answers with the next tick, so this is how early a turn would have been for that tick.
	Held time.Duration
}

// Checksum returns the checksum of a game, given what its AppendReplica returns.
func Checksum(replica []byte) uint32 { return crc32.ChecksumIEEE(replica) }

// The bits of an update's first byte.
const (
	hasSnapshot = 1 << iota
	hasChecksum
	hasPong
	hasWindow
)

// Append appends u to b as it goes on the wire, length word first.
func (u *Update) Append(b []byte) []byte {
	const wordSize = 4
	start := len(b)
	b = append(wire.AppendWord(b, 0), 0)
	flags := start + wordSize
	if u.Snapshot != nil {
		b[flags] |= hasSnapshot
		b = append(binary.AppendUvarint(b, uint64(len(u.Snapshot))), u.Snapshot...)
	}
	if u.HasChecksum {
		b[flags] |= hasChecksum
		b = binary.AppendUvarint(b, uint64(u.Checksum))
	}
	if u.HasPong {
		b[flags] |= hasPong
		b = appendNumbers(b, int(u.Pong.Value), int(min(u.Pong.Held.Milliseconds(), maxNumber)))
	}
	if u.Window != nil {
		b[flags] |= hasWindow
		b = append(binary.AppendUvarint(b, uint64(len(u.Window))), u.Window...)
	}
	b = append(b, u.Events...)
	if len(b)-flags == wire.GameOver { // that length would end the game
		b = append(b, padding)
	}
	binary.LittleEndian.PutUint32(b[start:], uint32(len(b)-flags))
	return b
}

var errDamaged = errors.New("an update cannot be read")

// ParseUpdate reads the bytes that follow an update's length word. The result shares them.
func ParseUpdate(b []byte) (u Update, err error) {
	r := reader{data: b}
	flags := r.number(hasSnapshot | hasChecksum | hasPong | hasWindow)
	if flags&hasSnapshot != 0 {
		u.Snapshot = r.bytes(r.int())
	}
	u.HasChecksum = flags&hasChecksum != 0
	if u.HasChecksum {
		u.Checksum = r.number(math.MaxUint32)
	}
	u.HasPong = flags&hasPong != 0
	if u.HasPong {
		u.Pong = Pong{Value: uint16(r.number(maxNumber)), Held: time.Duration(r.number(maxNumber)) * time.Millisecond}
	}
	if flags&hasWindow != 0 {
		u.Window = r.bytes(r.int())
	}
	u.Events = r.data
	for len(r.data) > 0 {
		r.event()
	}
	if r.failed {
		return Update{}, errDamaged
	}
	return u, nil
}

// Events are a game's events as they go on the wire. Each is its game.EventKind plus 1,
// and then the fields of that kind.
type Events []byte

// padding stands between events, and means nothing.
const padding = 0

// The fields that follow each kind of event, in this order.
var layouts = [...]struct{ snake, heading, at, ticks bool }{
	game.EventStep:   {},
	game.EventTurn:   {snake: true, heading: true},
	game.EventCrash:  {snake: true},
	game.EventFood:   {at: true},
	game.EventSpawn:  {snake: true, heading: true, at: true},
	game.EventFreeze: {snake: true, ticks: true},
	game.EventRemove: {snake: true},
	game.EventLag:    {snake: true, ticks: true},
	game.EventTeam:   {snake: true, ticks: true},
	game.EventBonus:  {at: true, ticks: true},
}

// Add appends an event that a game has recorded.
func (events *Events) Add(e game.Event) {
	b, layout := append(*events, byte(e.Kind)+1), layouts[e.Kind]
	if layout.snake {
		b = appendNumbers(b, e.Snake)
	}
	if layout.heading {
		b = appendNumbers(b, int(e.Heading))
	}
	if layout.at {
		b = appendNumbers(b, e.At.Row, e.At.Col)
	}
	if layout.ticks {
		b = appendNumbers(b, e.Ticks)
	}
	*events = b
}

// All yields the events in order.
func (events Events) All() iter.Seq[game.Event] {
	return func(yield func(game.Event) bool) {
		for r := (reader{data: events}); len(r.data) > 0; {
			if e, ok := r.event(); ok && !yield(e) {
				return
			}
		}
	}
}

// event is not ok for padding, or after a failure.
func (r *reader) event() (e game.Event, ok bool) {
	code := r.number(uint32(len(layouts)))
	if code == padding {
		return e, false
	}
	e.Kind = game.EventKind(code - 1)
	layout := layouts[e.Kind]
	if layout.snake {
		e.Snake = r.int()
	}
	if layout.heading {
		e.Heading = game.Direction(r.number(uint32(game.Right)))
	}
	if layout.at {
		e.At = game.Point{Row: r.int(), Col: r.int()}
	}
	if layout.ticks {
		e.Ticks = r.int()
	}
	return e, !r.failed
}
