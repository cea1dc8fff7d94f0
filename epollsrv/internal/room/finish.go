package room

import (
	"netsnake/wire"
)

// gameEnd describes how things stand for a seat that has no Exit yet.
func (r *shared) gameEnd(s *Seat) *GameEnd {
	end := s.gameEnd()
	end.seed, end.Result.Duel = r.seed, r.verdict
	if s.Watching() {
		return end
	}
	end.Result.Cause, end.Rated = r.cause(s), r.rules.rated(s)
	r.rules.story(s, &end.Result)
	if end.Result.Cause == wire.HitRival || end.Result.Cause == wire.HeadOn {
		end.Result.Killer = r.rules.playerOf(end.snake.Killer)
	}
	return end
}

// cause says what has become of a player's snake.
func (r *shared) cause(s *Seat) wire.Cause {
	fate, patience := s.Snake().Fate, linkDownAfter
	if r.windowed {
		patience = worldLinkDownAfter
	}
	if fate.Crashed() && s.silentFor(r.Now) > patience {
		return wire.LostLink
	}
	return wire.CauseOf(fate)
}

// finish gives some seats their results, and leaves their snakes alone. Those that stay then wait for another game.
func (r *shared) finish(seats []*Seat) {
	for _, s := range seats { // all of them first, since each may name another as its killer
		s.LastGame, s.Changes.Result = r.gameEnd(s), true
	}
	for _, s := range seats {
		switch {
		case !s.Stays():
			r.remove(s, wire.Goodbye{})
		case !s.Watching():
			r.recordGame(s)
			r.unseat(s)
		}
	}
}

func (r *shared) leave(s *Seat, why wire.Goodbye) {
	r.quit(s, why)
	r.closeIfEmpty()
	r.lobby.refresh(r)
}

// quit is leave for a room that somebody else is about to enter.
func (r *shared) quit(s *Seat, why wire.Goodbye) {
	r.dismiss(s, why)
	if !s.Watching() {
		r.flow.forfeit(s)
	}
}

// dismiss is quit with nothing done about the game. It leaves the seat's snake alone, except in a world.
func (r *shared) dismiss(s *Seat, why wire.Goodbye) {
	if !s.Watching() {
		s.LastGame = r.gameEnd(s)
	}
	r.remove(s, why)
}

func (r *shared) remove(s *Seat, why wire.Goodbye) {
	s.Exit = &why
	if !s.member.spectator {
		r.recordGame(s)
		delete(r.names, s.member.nameKey)
	}
	r.rules.exit(s)
	r.notifyRoster()
	r.lobby.directory.stale = true
}

// recordGame is called when a player's game ends, or it leaves.
func (r *shared) recordGame(s *Seat) {
	if r.series != nil && s.Session != NoSession {
		r.series.recordGame(s)
	}
}
