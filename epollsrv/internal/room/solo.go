package room

import (
	"netsnake/game"
	"netsnake/wire"
)

// solo is the mode of the original game, and of the same on other boards. With nobody else to
// keep waiting, its room stops ticking for a countdown or a pause.
type solo struct{ *Room }

func (r solo) seat() *Seat { return r.Seats[0] }

func (r solo) game() *game.Game { return r.Board.(*game.Game) }

func (r solo) start(wire.Join) error {
	config, seed, err := r.lobby.config.gameConfig(r.Kind, r.lobby.config.newSeed())
	if err != nil {
		return err
	}
	r.Board, err = game.New(config, seed)
	return err
}

func (r solo) join(s *Seat, _ wire.Join, _ Visitor) *wire.Goodbye {
	s.room, s.Placed, s.Changes.Board = r.Room, true, true
	r.Seats = append(r.Seats, s)
	r.Phase = Running
	return nil
}

func (r solo) tick() bool {
	switch s := r.seat(); {
	case r.Phase == Paused:
		r.endPause()
		return false
	case s.Countdown > 1:
		r.countFrom(s.Countdown-1, r.Now)
		return false
	}
	r.move()
	r.scheduleTick()
	return true
}

func (r solo) move() {
	r.Phase = Running
	s := r.seat()
	s.playStampedTurn()
	r.game().Step()
	if fate := r.noteStep(s).Fate; fate != game.Playing {
		s.Changes.Board = !fate.Crashed() // a fatal move leaves the board as it was
		s.Changes.Result = true
		r.leave(s, wire.Goodbye{})
	}
}

func (r solo) leave(s *Seat, why wire.Goodbye) {
	s.LastGame, s.Exit = s.gameEnd(), &why
	r.Phase = Closed
}

func (solo) showsBoard(*Seat) bool { return true }

func (solo) name() string { return "" }

func (solo) unlist() {}
