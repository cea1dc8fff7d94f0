package scene

import (
	"time"

	"netsnake/client/internal/key"
)

// A terminal reports no key's release, only its repeats. These are longer than
// the usual wait for the first repeat, and than the gap between later ones.
const (
	firstRepeat = 700 * time.Millisecond
	nextRepeat  = 250 * time.Millisecond
)

// A heldKey is the key that went down last while the game was on.
type heldKey struct {
	key   key.Key
	until time.Time // after this, it has been let go
}

// repeats takes in a key, and reports whether it is only that one, still down.
func (h *heldKey) repeats(k key.Key, now time.Time, inPlay bool) bool {
	held := k == h.key && now.Before(h.until)
	switch {
	case inPlay:
		*h = heldKey{k, now.Add(firstRepeat)}
	case held:
		h.until = now.Add(nextRepeat)
	default:
		*h = heldKey{}
	}
	return held
}
