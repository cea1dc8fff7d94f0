package game

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// An Event is one change to a game. Its Kind says which other fields are set.
//
// A tick gives its turns, one [EventStep], its crashes, its new food and any bonus, in that
// order. The other kinds come between ticks. A turn that is only queued is no event.
type Event struct {
	Kind    EventKind
	Snake   int
	Heading Direction
	At      Point
	Ticks   int
}

// An EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event.
const (
	EventStep   EventKind = iota // the snakes move
	EventTurn                    // Snake takes Heading on the step that follows
	EventCrash                   // Snake crashed on the latest step
	EventFood                    // food appears At a cell
	EventSpawn                   // Snake enters with its tail At a cell, facing Heading
	EventFreeze                  // Snake is frozen for Ticks: see [Game.Freeze]
	EventRemove                  // Snake is taken off the board
	EventBonus                   // a bonus food appears At a cell for so many Ticks, in place of any other
	EventLag                     // Snake's lag becomes Ticks: see [Game.SetLag]
	EventTeam                    // Snake's team becomes the number in Ticks: see [Game.SetTeam]
)

// A packedEvent is an Event in a sixth of the memory, since a server records thousands of games.
type packedEvent struct {
	kind            EventKind
	heading         Direction
	snake, row, col uint8
	ticks           int16
}

// Record makes g keep its events from now on, for [Game.TakeEvents].
func (g *Game) Record() {
	if g.events == nil {
		g.events = new([]packedEvent)
	}
}

// TakeEvents appends to events those that g has recorded since the last call, the oldest first.
func (g *Game) TakeEvents(events []Event) []Event {
	if g.events == nil {
		return events
	}
	for _, e := range *g.events {
		at := Point{Row: int(e.row), Col: int(e.col)}
		events = append(events, Event{Kind: e.kind, Snake: int(e.snake), Heading: e.heading, At: at, Ticks: int(e.ticks)})
	}
	*g.events = (*g.events)[:0]
	return events
}

func (g *Game) record(e Event) {
	if g.events != nil {
		*g.events = append(*g.events, packedEvent{e.Kind, e.Heading, uint8(e.Snake), uint8(e.At.Row), uint8(e.At.Col), int16(e.Ticks)})
	}
}

// recordStep records the events of a tick, as far as its crashes.
func (g *Game) recordStep() {
	if g.events == nil {
		return
	}
	for k := range g.snakes {
		if s := &g.snakes[k]; s.turned {
			g.record(Event{Kind: EventTurn, Snake: k, Heading: s.turn})
		}
	}
	g.record(Event{Kind: EventStep})
	for k := range g.snakes {
		if s := &g.snakes[k]; s.moving && s.fate.Crashed() {
			g.record(Event{Kind: EventCrash, Snake: k})
		}
	}
}

// Apply makes a [Game.Replica] follow an event of the game that it was made from. It
// checks e, which may come from a stranger, and changes nothing if it fails.
func (g *Game) Apply(e Event) error {
	if !g.replica {
		return errors.New("only a replica applies events")
	}
	if e.Snake < 0 || e.Snake >= len(g.snakes) || e.Heading > Right || !g.apply(e) {
		return fmt.Errorf("the event %+v cannot follow tick %d", e, g.tick)
	}
	return nil
}

func (g *Game) apply(e Event) (ok bool) {
	s := &g.snakes[e.Snake]
	switch {
	case e.Kind == EventStep && !g.Over():
		g.Step()
	case e.Kind == EventTurn:
		return s.turns.n == 0 && g.Turn(e.Snake, e.Heading)
	case e.Kind == EventCrash: // the step has worked that out already
		return s.fate.Crashed()
	case e.Kind == EventFood && g.isFree(e.At) && slices.Contains(g.foods, noCell):
		g.foods[slices.Index(g.foods, noCell)] = g.grid.cellAt(e.At)
		g.grid.take(g.grid.cellAt(e.At))
		g.record(e)
	case e.Kind == EventSpawn && !g.onBoard(s) && inRow(e.At, e.Heading, StartLength, g.isFree):
		g.place(e.Snake, e.At, e.Heading)
		g.record(e)
	case e.Kind == EventBonus && g.quest != nil && g.isFree(e.At) && e.Ticks > 0 && e.Ticks <= math.MaxInt16:
		g.setBonus(g.grid.cellAt(e.At), e.Ticks)
	case e.Kind == EventLag && g.hasGrace:
		g.SetLag(e.Snake, e.Ticks)
	case e.Kind == EventTeam && g.hasGrace:
		g.SetTeam(e.Snake, e.Ticks)
	case e.Kind == EventFreeze:
		g.Freeze(e.Snake, e.Ticks)
	case e.Kind == EventRemove && s.fate == Playing:
		g.Remove(e.Snake)
	default:
		return false
	}
	return true
}

func (g *Game) isFree(p Point) bool { return g.grid.isOpen(p) && !g.grid.isTaken(g.grid.cellAt(p)) }
