package room

import (
	"slices"

	"netsnake/game"
)

// lagSamples is how many measurements of a seat's lag count. They come three times a second, or in a world every 750 ms.
const lagSamples = 8

// Seen takes in the latest tick that the client had when it showed its player the one that is now coming.
// So the difference is how many of its rivals' moves that player lacks when it chooses a turn.
func (s *Seat) Seen(tick int) {
	lag := s.room.Board.Tick() + 1 - tick
	samples := &s.stamps.lags
	copy(samples[1:], samples[:])
	samples[0] = uint8(min(max(lag, 0), game.MaxLag))
}

// lag is the greatest of the latest measurements, so it rises at once and falls slowly.
func (s *Seat) lag() int {
	if s.stamps == nil {
		return 0
	}
	return int(slices.Max(s.stamps.lags[:]))
}

// commonLag returns the least that every player is allowed. Duellists get the same, so that feigning it gains nothing.
func (r *shared) commonLag() (lag int) {
	if r.hasVerdict {
		for s := range r.players() {
			lag = max(lag, s.lag())
		}
	}
	return lag
}

// allowForLag tells the board of a player's lag. A client that takes frames could not be shown a stand, and gets none.
func (r *shared) allowForLag(s *Seat, least int) {
	if s.Placed && (s.Live() || s.Session == NoSession) {
		r.Board.SetLag(int(s.SnakeID), max(s.lag(), least))
	}
}
