package replay

import (
	"bytes"
	"encoding/binary"
	"slices"

	"netsnake/client/internal/link"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A Recorder collects a game's entries in memory. Compressing them is left to whoever
// saves the Recording. A nil Recorder takes everything, and keeps nothing.
type Recorder struct {
	entries []byte
	frames  frameCoder
	full    bool
	live    bool // the game is played on the live stream
}

// Welcome starts afresh, since the server has discarded the game that connecting began.
func (r *Recorder) Welcome(w wire.Welcome) {
	if r != nil {
		*r = Recorder{live: true}
		r.addMessage(w)
	}
}

// Receive records an event from the link.
func (r *Recorder) Receive(e link.Event) {
	switch {
	case r == nil || r.full:
	case e.End && e.Err == nil:
		r.add(GameOver, nil)
	case e.End:
		r.add(LinkLost, nil)
	case e.Message != nil:
		r.addMessage(e.Message)
	case e.Update != nil:
		if u, err := live.ParseUpdate(e.Update); err == nil {
			r.Update(u)
		} else {
			r.add(Update, e.Update)
		}
	case r.live: // a frame from before a new connection has resumed the game
	case len(e.Frame.Cells) <= maxCells:
		r.add(Frame, r.frames.encode(e.Frame))
	}
}

// Turn records a turn of the player's.
func (r *Recorder) Turn(d game.Direction) {
	if r != nil {
		r.add(Turn, []byte{byte(d)})
	}
}

// Recording returns a copy of all that there is so far, closed with last, which is Ended or Left.
// If the Recorder has run out of room, the copy stops there, as one that was cut short does.
func (r *Recorder) Recording(info Info, last Kind) Recording {
	closed := *r
	closed.entries = slices.Clip(r.entries)
	closed.add(last, nil)
	return Recording{info, closed.entries}
}

func (r *Recorder) add(kind Kind, body []byte) {
	r.full = r.full || len(r.entries)+1+binary.MaxVarintLen32+len(body) > maxEntriesSize
	if !r.full {
		r.entries = append(binary.AppendUvarint(append(r.entries, byte(kind)), uint64(len(body))), body...)
	}
}

func (r *Recorder) addMessage(m wire.Message) {
	m = shareable(m)
	if m != nil {
		r.add(Message, wire.AppendMessage(nil, m)[wordSize:])
	}
}

// Update records an update without its pong, and gives each tick an entry of its own. A solo game is
// client-paced, so its server sends the ticks of a straight run all at once.
func (r *Recorder) Update(whole live.Update) {
	if r == nil {
		return
	}
	part, stepped := live.Update{Snapshot: whole.Snapshot, Window: whole.Window}, false
	for e := range whole.Events.All() {
		if stepped && (e.Kind == game.EventTurn || e.Kind == game.EventStep) {
			r.add(Update, part.Append(nil)[wordSize:])
			part, stepped = live.Update{}, false
		}
		part.Events.Add(e)
		stepped = stepped || e.Kind == game.EventStep
	}
	part.Checksum, part.HasChecksum = whole.Checksum, whole.HasChecksum
	if part.Snapshot != nil || part.Window != nil || len(part.Events) > 0 || part.HasChecksum {
		r.add(Update, part.Append(nil)[wordSize:])
	}
}

// wordSize is that of the length word before a message or an update on the wire. An entry leaves it out.
const wordSize = 4

// noToken takes the place of a resume token. It cannot be empty, since that would say that no live stream follows.
const noToken = "-"

// shareable returns what may be stored of a message, or nil. People pass recordings round,
// so only the types that playback needs are kept, and without their secrets.
func shareable(m wire.Message) wire.Message {
	switch m := m.(type) {
	case wire.Joined:
		m.Room = ""
		if m.Token != "" { // whoever knows a room's name can enter it
			m.Token = noToken
		}
		return m
	case wire.Welcome, wire.Roster, wire.Standings, wire.Countdown, wire.Result, wire.Goodbye:
		return m
	}
	return nil
}

// parseMessage returns nil unless text is a message that a recording may hold.
func parseMessage(text []byte) wire.Message {
	onWire := append(wire.AppendWord(nil, int32(-len(text))), text...)
	_, m, _ := wire.NewDecoder(bytes.NewReader(onWire)).Receive()
	return shareable(m)
}
