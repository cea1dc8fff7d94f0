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

// An Inheritance is what one program leaves to the next.
type Inheritance struct {
	Header
	Server []byte // its state, which follows the Header as it is

	// Orphaned says that this process is a Standby, and that the server's own was killed as it upgraded.
	Orphaned bool
}

// A Header is written with encoding/gob.
type Header struct {
	Sockets     []int          // the descriptors that the server's state names
	Files       map[string]int // other descriptors, by what they are for
	StoreFormat int            // that of the leaderboard's file, or 0 if the server has none
	Standby     Standby
}

// A Standby is a second process, which has the state and the descriptors for the moment of an exec.
//
// Until a Go program has started and asked for a signal, SIGTERM kills it, even if that was blocked or ignored
// before the exec. If that happens, the standby finishes the games. Otherwise the new program dismisses it.
type Standby struct {
	PID  int
	Pipe int // the standby takes over when this descriptor is closed
}
