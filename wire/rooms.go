package wire

// Rooms lists a server's public rooms, and the named ones whose opener has listed them. A
// client asks with an empty one, in place of a [Join]. A [Goodbye] follows the answer.
type Rooms struct {
	Players int    `json:"players,omitempty"` // the other clients of the server, spectators too
	Rooms   []Room `json:"rooms,omitempty"`   // at most 100, those with the most people first
	More    int    `json:"more,omitempty"`    // how many were left out
}

// A Room is one entry of [Rooms].
type Room struct {
	ID         int64  `json:"id"` // for a [Join] or a [Watch]; it is never used again while the server runs
	Mode       Mode   `json:"mode"`
	Name       string `json:"name,omitempty"` // none, if it is public
	People     int    `json:"people"`         // who play there; the server's bots do not count
	Spectators int    `json:"spectators,omitempty"`
	Full       bool   `json:"full,omitempty"`   // it can only be watched
	Locked     bool   `json:"locked,omitempty"` // it has a password
}

func (Rooms) kind() string { return "rooms" }
