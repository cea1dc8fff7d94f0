package replay

import (
	"bytes"

	"netsnake/wire"
)

// wordSize is that of the length word before a message or an update on the wire. An entry leaves it out.
const wordSize = 4

// noToken takes the place of a resume token. It cannot be empty, since that would say that no live stream follows.
const noToken = "-"

// shareable returns what may be stored of a message, or nil. People pass recordings round,
// so only the types that playback needs are kept, and without their secrets.
func shareable(m wire.Message) wire.Message {
	switch m := m.(type) {
	case wire.Welcome:
		m.Challenge = ""
		return m
	case wire.Joined:
		m.Room = ""
		if m.Token != "" { // whoever knows a room's name can enter it
			m.Token = noToken
		}
		return m
	case wire.Roster, wire.Standings, wire.Countdown, wire.Result, wire.Goodbye:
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
