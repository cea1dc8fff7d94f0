package load

import (
	"errors"
	"time"

	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

// confirmEvery is the longest that a live solo game goes without an update, which comes with each pong.
const confirmEvery = time.Second

// checkUpdate follows a game on a replica. The live.Client has one too, but it
// mends a disagreement in silence, which would hide a fault of the server's.
func (p *livePlayer) checkUpdate(u live.Update, now time.Time) error {
	if u.Snapshot != nil {
		if p.replica != nil {
			p.stats.Jumps++
		}
		p.replica = new(game.Game)
		if p.replica.UnmarshalBinary(u.Snapshot) != nil {
			return errors.New("a snapshot cannot be read")
		}
	}
	g := p.replica
	if g == nil {
		return errors.New("an update came before the first snapshot")
	}

	before := g.Tick()
	for e := range u.Events.All() {
		if g.Apply(e) != nil {
			return errors.New("an event breaks the rules")
		}
		if own := g.Snake(p.client.Seat()); e.Kind == game.EventStep && own.Fate == game.Playing {
			p.turns.confirm(g.Tick(), own.Head, own.Heading, &p.stats)
		}
	}
	if u.HasChecksum {
		if live.Checksum(g.AppendReplica(nil)) != u.Checksum {
			return errors.New("a checksum disagrees with the events")
		}
		p.stats.Checksums++
	}
	p.stats.Moves += g.Tick() - before
	switch next := now.Add(g.Delay() + confirmEvery); {
	case !p.playing:
		p.timing.due = next.Add(wire.CountdownFrom * wire.CountdownStep)
	case g.Tick() > before:
		p.timing.due, p.moved = next, true
	}
	return nil
}

// lookAtGame sets the view to what a player would see. The board is nil if it has no snake, or has steered on that tick.
func (p *livePlayer) lookAtGame() (b bot.Board, tick int) {
	seen, own := p.client.Predicted(), p.client.Seat()
	if seen == nil || seen.Tick() == p.steeredAt || seen.Snake(own).Fate != game.Playing {
		return nil, 0
	}
	p.view = bot.ViewOf(p.client.Confirmed(), own)
	p.view.Own = seen.Snake(own)
	return liveBoard{p.client}, seen.Tick()
}

// A liveBoard has the player's snake as predicted, and the rivals as confirmed.
type liveBoard struct{ *live.Client }

func (b liveBoard) Blocked(p game.Point) bool {
	return b.Predicted().Blocked(p) || b.Confirmed().Blocked(p)
}
