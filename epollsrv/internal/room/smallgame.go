package room

import (
	"slices"

	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
)

// botNames has one for each snake of an arena, and for each bot that a world can have.
var botNames = [worldBotsTimes * game.ArenaSnakes]string{
	"Adder", "Boa", "Cobra", "Krait", "Mamba", "Viper", "Anaconda", "Asp", "Boomslang", "Bushmaster", "Copperhead", "Coral",
	"Garter", "Habu", "Keelback", "Kingsnake", "Moccasin", "Python", "Racer", "Rattler", "Rinkhals", "Sidewinder", "Taipan", "Urutu",
}

// smallGame is what the rules of a duel and an arena have in common: a board that everybody
// sees whole, and a numbered seat for each snake, a bot's too.
type smallGame struct{ *shared }

func (r smallGame) game() *game.Game { return r.Board.(*game.Game) }

// keepTerrain gives a fresh board the walls of the last, since an upgrade may have brought another level.
func (r smallGame) keepTerrain(c game.Config) game.Config {
	if r.Board != nil {
		c.Terrain = r.game().Terrain()
	}
	return c
}

func (smallGame) enter(*Seat) {}

func (smallGame) exit(*Seat) {}

func (smallGame) rated(*Seat) *store.Duel { return nil }

func (smallGame) dash(*Seat) {}

func (smallGame) story(*Seat, *wire.Result) {}

func (smallGame) worth(s game.Snake) int { return s.Length }

func (r smallGame) seat(s *Seat) {
	number := r.freeNumber()
	s.SnakeID = int16(number)
	r.setNumber(s, number)
}

func (r smallGame) freeNumber() (k int8) {
	for r.player(int(k)) != nil {
		k++
	}
	return k
}

func (r smallGame) arrange(s *Seat, _ bool) {
	isStale := func(old *Seat) bool {
		return old == s || old.Exit != nil && old.Session == NoSession // a bot has no session to release its seat
	}
	r.Seats = slices.DeleteFunc(r.Seats, isStale)
	r.Seats = slices.Insert(r.Seats, r.firstSeat(s.Number), s)
}

// firstSeat returns the index of the newest seat with a snake's number, or of where it would go.
func (r smallGame) firstSeat(number int8) int {
	i, _ := slices.BinarySearchFunc(r.Seats, number, func(s *Seat, number int8) int { return int(s.Number - number) })
	return i
}

func (r smallGame) playerOf(k int) wire.Player { return r.Seats[r.firstSeat(int8(k))].player() }

func (r smallGame) roster(viewer *Seat) wire.Roster {
	roster := wire.Roster{Players: []wire.Player{}, Waiting: r.Phase == Gathering}
	_, roster.Spectators = r.population()
	for s := range r.players() {
		if viewer.Sees(int(s.Number)) {
			roster.Players = append(roster.Players, s.player())
		}
	}
	return roster
}

// step also steers the bots.
func (r smallGame) step() (ended []*Seat) {
	for s := range r.players() {
		if s.Session != NoSession {
			continue
		}
		if snake := s.Snake(); snake.Fate == game.Playing && snake.Frozen == 0 && snake.Standing <= 1 {
			d, _ := r.botPlayer(bot.Grazer).Move(r.game(), bot.ViewOf(r.game(), int(s.SnakeID)))
			s.Turn(d)
		}
	}
	leastLag := r.commonLag()
	for _, s := range r.Seats {
		r.beforeStep(s, leastLag)
	}
	r.game().Step()
	for _, s := range r.Seats {
		if r.afterStep(s) {
			ended = append(ended, s)
		}
	}
	return ended
}

func (r smallGame) addBot() {
	s, m := &Seat{Session: NoSession, Bot: true}, r.newMember(false)
	m.name = botNames[r.freeNumber()]
	if r.series != nil {
		r.series.enrolBot(s, m)
	} else {
		r.enrol(s, m)
	}
	r.seat(s)
}

// dismissBot removes the bot with the shortest snake, if there is a bot.
func (r smallGame) dismissBot() {
	var shortest *Seat
	for s := range r.players() {
		if s.Session == NoSession && (shortest == nil || s.Snake().Length < shortest.Snake().Length) {
			shortest = s
		}
	}
	if shortest != nil {
		r.dismiss(shortest, wire.Goodbye{})
		r.Board.Remove(int(shortest.SnakeID))
	}
}
