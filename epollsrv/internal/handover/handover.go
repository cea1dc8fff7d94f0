// Package handover owns the replacing of this process's program: it asks the new one
// whether it can take over, and then executes it with a state and some open descriptors.
//
// It knows nothing of what the state means. The process keeps its id, so systemd sees no change.
package handover

// TrialFlag comes first among the arguments of a program that is being asked. It reads a state from its
// standard input, and if it could carry on from that, prints Agreement. A program too old to know the flag fails.
const (
	TrialFlag = "--try-state"
	Agreement = "netsnaked can take over"
)

// An Inheritance is what one program leaves to the next. Every later release must read it.
type Inheritance struct {
	Header
	Server []byte // its state, which follows the Header as it is
}

// A Header is written with encoding/gob.
type Header struct {
	Sockets     []int          // the descriptors that the server's state names
	Files       map[string]int // other descriptors, by what they are for
	StoreFormat int            // that of the leaderboard's file
}
