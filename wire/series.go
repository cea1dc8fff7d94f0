package wire

// The most that the opener of a series can ask for.
const (
	MaxRounds       = 99
	MaxRoundSeconds = 3600
)

// Ready is from a client that stays in its room, and is watching. During a round of an arena
// or a world it asks for a new snake, and at other times it says that the next game may start.
type Ready struct {
	Start bool `json:"start,omitempty"` // from the host, who may be a spectator: start without waiting for the others
}

// Standings say how a series of games stands. Clients that stay are sent them on joining,
// and after each change.
type Standings struct {
	Stage  Stage `json:"stage"`
	Round  int   `json:"round"` // the one that is being played or comes next, from 1; at the podium, the last
	Rounds int   `json:"rounds"`

	// Clock is the milliseconds until the round ends, or else until the next starts
	// without waiting. It is 0 while no such clock runs.
	Clock int `json:"clock,omitempty"`

	People []Standing `json:"people"` // the leader first; of two with equal points, the first to have them

	// Teams has the points of each, if the room has any: all that its members have earned while they were in it.
	Teams []int `json:"teams,omitempty"`

	Settings Settings `json:"settings"`
	Locked   bool     `json:"locked,omitempty"`  // the room has a password
	Held     bool     `json:"held,omitempty"`    // the next round waits until the host starts it
	Removed  int      `json:"removed,omitempty"` // how many are being kept out
	Hosting  bool     `json:"hosting,omitempty"` // the client is the host, playing or not
}

// A Stage is how far a series has got.
type Stage string

// The stages. Later versions may add others.
const (
	Gathering Stage = "gathering" // before a round
	Playing   Stage = "playing"
	Podium    Stage = "podium" // after the last; a new series starts when people are ready
)

// A Standing is one person's place in a series.
type Standing struct {
	Name string `json:"name"`

	// Points are duels won, or else the sum over the rounds of the person's greatest length, or in a world best score.
	Points int `json:"points"`
	Gained int `json:"gained,omitempty"` // of those, in the latest round that has ended
	Team   int `json:"team,omitempty"`   // from 1

	You     bool `json:"you,omitempty"`
	Host    bool `json:"host,omitempty"` // see [Host]
	Bot     bool `json:"bot,omitempty"`
	Ready   bool `json:"ready,omitempty"`
	Playing bool `json:"playing,omitempty"` // it has a snake, or is about to be given one
	Queue   int  `json:"queue,omitempty"`   // its place, from 1, among those who wait for a seat in a duel or an arena
	Away    bool `json:"away,omitempty"`    // it has left, and gets its points back if it returns
}

func (Ready) kind() string     { return "ready" }
func (Standings) kind() string { return "standings" }
