package load

import (
	"errors"

	"netsnake/game"
	"netsnake/wire/live"
)

// A replica checks a live stream by following it. The live.Client has one too, but
// it mends a disagreement in silence, which would hide a fault of the server's.
type replica struct {
	game    *game.Game // nil until the first snapshot
	encoded []byte     // a buffer for checksums
}

// apply checks an update, and counts the ticks that it confirms.
func (r *replica) apply(update []byte, st *stats) (ticks int, err error) {
	u, err := live.ParseUpdate(update)
	if err != nil {
		return 0, err
	}
	if u.Snapshot != nil {
		if r.game != nil {
			st.Jumps++
		}
		g := new(game.Game)
		if g.UnmarshalBinary(u.Snapshot) != nil {
			return 0, errors.New("a snapshot cannot be read")
		}
		r.game = g
	}
	if r.game == nil {
		return 0, errors.New("an update came before the first snapshot")
	}

	before := r.game.Tick()
	for e := range u.Events.All() {
		if r.game.Apply(e) != nil {
			return 0, errors.New("an event breaks the rules")
		}
	}
	if u.HasChecksum {
		r.encoded = r.game.AppendReplica(r.encoded[:0])
		if live.Checksum(r.encoded) != u.Checksum {
			return 0, errors.New("a checksum disagrees with the events")
		}
		st.Checksums++
	}
	ticks = r.game.Tick() - before
	st.Moves += ticks
	return ticks, nil
}
