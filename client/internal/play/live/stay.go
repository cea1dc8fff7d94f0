package live

import (
	"slices"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/wire"
	"netsnake/wire/live"
)

// crashShown is how long the place of a crash stays marked while the game goes on.
const crashShown = 1500 * time.Millisecond

// A stay is what a Protocol keeps in a room where a result does not end the connection.
type stay struct {
	nextSeat    *wire.Joined // one whose board has yet to come
	result      wire.Result  // the latest of the player's own, without Rank and Unranked
	resultAt    time.Time
	clockEndsAt time.Time // that of the standings
}

// takeSeat changes the model's seat, mode and level once the client has the board that goes with them.
func (p *Protocol) takeSeat() {
	next := p.stay.nextSeat
	if next == nil || p.client.Seat() != next.Snake {
		return
	}
	if window, _ := p.client.World(); window == nil && p.client.Confirmed() == nil {
		return
	}
	p.game.Follow(*next)
	p.game.Reseat(next.Snake)
	p.stay.nextSeat, p.progress = nil, progress{roomTick: p.progress.roomTick}
}

// endLife takes in a result. The server repeats one to add its rank or why it has none, and after a resume.
func (p *Protocol) endLife(r wire.Result) {
	g, played := p.game, r.Cause != ""
	rank, unranked := r.Rank, r.Unranked
	r.Rank, r.Unranked = 0, ""
	switch {
	case played && r == p.stay.result && (rank > 0 || unranked != "" || g.Watching):
		p.rankLife(rank, unranked)
		return
	case played:
		p.stay.result, p.stay.resultAt = r, p.now
	case r.Duel.Cause == "":
		return
	}
	p.showBoard()
	g.Hear(r)
	if played {
		g.SetFinalScore(r.Score, r.Length)
	}
	g.EndLife()
	g.Last.Watched = !played
	p.rankLife(rank, unranked)
}

func (p *Protocol) rankLife(rank int, unranked wire.Unranked) {
	last := &p.game.Last
	last.Rank = max(last.Rank, rank)
	if unranked != "" && unranked != last.Unranked {
		last.Unranked = unranked
		p.game.Emit(model.LifeUnranked)
	}
}

func (p *Protocol) showStay() {
	g := p.game
	g.Series.TimeLeft = max(p.stay.clockEndsAt.Sub(p.now), 0)
	if g.Joined.Stay && p.now.Sub(p.stay.resultAt) >= crashShown {
		g.Outcome.Crashed = false
	}
}

// Ready asks for the next game, or with start for it to begin without waiting for others.
func (p *Protocol) Ready(start bool) { p.client.Ready(wire.Ready{Start: start}) }

// Host sends a command for the room.
func (p *Protocol) Host(command wire.Host) { p.client.Host(command) }

// Choose asks for another team or name.
func (p *Protocol) Choose(choice wire.Choose) { p.client.Choose(choice) }

// Follow moves a world's camera on by one snake, or with -1 back by one. With 0 it follows the leader.
func (p *Protocol) Follow(step int, now time.Time) {
	w, _ := p.client.World()
	if w == nil {
		return
	}
	var ids []int // in an order that does not change as they overtake each other
	for _, s := range w.Snakes {
		ids = append(ids, s.ID)
	}
	for _, leader := range w.Overview.Leaders {
		ids = append(ids, leader.ID)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if step == 0 || len(ids) == 0 {
		p.client.Follow(live.NoSnake, now)
		return
	}
	i, found := slices.BinarySearch(ids, w.Focus)
	if found || step < 0 {
		i += step
	}
	p.client.Follow(ids[(i+len(ids))%len(ids)], now)
}
