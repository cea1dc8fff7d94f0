package wire

import "time"

// Greeting asks the server for messages, if it is a connection's first word. Send
// the key for right in the same write: the original server takes the greeting
// for an unknown key, and that restores the one it starts with.
const Greeting = 0x314B4E53 // "SNK1"

// MaxPause is how long a game may stay paused before the server ends it.
const MaxPause = 10 * time.Minute

// A Message is one of [Welcome], [Join], [Joined], [Countdown], [Pause],
// [Result] and [Goodbye]. Later versions may add others.
type Message interface{ kind() string }

// Welcome answers the greeting. The game that connecting started is gone, and
// the server waits for a [Join].
type Welcome struct {
	Version int     `json:"version"` // of the messages: 1
	Dialect Dialect `json:"dialect"`
	Modes   []Mode  `json:"modes"`
}

// Join asks for a game. The answer is [Joined] or [Goodbye].
type Join struct {
	Mode  Mode  `json:"mode,omitempty"`  // by default, what a classic client plays there
	Speed Speed `json:"speed,omitempty"` // by default, Normal
}

// Joined comes before a game's first frame.
type Joined struct {
	Mode  Mode  `json:"mode"`
	Speed Speed `json:"speed"`
}

// Countdown says that the snake is about to move: 3, 2, 1, and then a frame.
type Countdown struct {
	Count int `json:"count"`
}

// Pause stops or resumes a client's game. The server answers with the
// state that the game is then in.
type Pause struct {
	Paused bool `json:"paused"`
}

// Result says how a game that was played to its end came out.
type Result struct {
	Cause  Cause `json:"cause"`
	Score  int   `json:"score"`
	Length int   `json:"length"`

	// Heading is the way of the last move, as a place in a KeySet. A fatal
	// move has no frame to show it.
	Heading int `json:"heading"`
}

// A Cause is what ended a game.
type Cause string

// The causes.
const (
	HitWall Cause = "wall"
	HitSelf Cause = "self"
	Won     Cause = "won" // the snake filled the board
)

// Goodbye says why the server is ending a connection that has no [Result].
type Goodbye struct {
	Reason Reason `json:"reason"`
	Text   string `json:"text"` // the same for a person, in English
}

// A Reason is why a server says goodbye.
type Reason string

// The reasons.
const (
	Refused  Reason = "refused"  // the server cannot give the game that was asked for
	Full     Reason = "full"     // it has too many players, in all or from this address
	Invalid  Reason = "invalid"  // a message was too long, or could not be read
	Idle     Reason = "idle"     // no join came, or a pause ran out
	Left     Reason = "left"     // the client closed its side
	Stopping Reason = "stopping" // the server is shutting down
	Failed   Reason = "failed"   // a bug in the server ended the game
)

func (Welcome) kind() string   { return "welcome" }
func (Join) kind() string      { return "join" }
func (Joined) kind() string    { return "joined" }
func (Countdown) kind() string { return "countdown" }
func (Pause) kind() string     { return "pause" }
func (Result) kind() string    { return "result" }
func (Goodbye) kind() string   { return "goodbye" }
