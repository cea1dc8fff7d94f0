// Package player plays netsnake as a person does: it reads the screen, and presses a key on
// seeing the head at a cell. [Judge] then compares its keys with what the server did.
//
// While it plays, a [Player] knows nothing but the screen.
package player

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"netsnake/game"
)

// A Key is one press of a key that steers.
type Key struct {
	Seen       game.Point // where the head was
	Direction  game.Direction
	BeforeWall bool // the next cell was a wall

	Drawn bool          // the screen has shown the turn
	On    game.Point    // the cell on which it first did
	After time.Duration // and how long after the key
}

// A Game is what the player has seen and done in one game so far.
type Game struct {
	Screen string
	Head   Head // the latest that was drawn before the end
	Over   bool

	// Keys are those since the latest countdown, and EarlierKeys counts the rest.
	Keys        []Key
	EarlierKeys int
	Countdowns  []Countdown
}

// A Countdown is where the head was last seen before one, and where it stood during it.
type Countdown struct{ Before, During Head }

// Options say how a Player plays.
type Options struct {
	Style    Style
	Reaction time.Duration // from seeing a cell to pressing a key takes a random time, up to this

	// Classic is for a game with no countdown. Otherwise the player waits for one, since
	// what it sees earlier is the classic game that a server begins on connecting.
	Classic bool

	// OnScreen, if it is not nil, is shown the text of the screen after each change.
	OnScreen func(string)
}

// A Player plays one game on the other end of a terminal of 80x24. It is safe for concurrent use.
type Player struct {
	terminal io.ReadWriter

	mu           sync.Mutex
	options      Options
	dice         *rand.Rand
	record       Game
	seenHead     bool
	countingDown bool
	pressedAt    time.Time
}

// Start plays until the game or the terminal ends.
func Start(terminal io.ReadWriter, options Options) *Player {
	p := &Player{terminal: terminal, options: options, dice: rand.New(rand.NewPCG(1, 1))}
	go p.watch()
	return p
}

// SetStyle applies from the next cell on.
func (p *Player) SetStyle(s Style) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.options.Style = s
}

// PlayAgain starts another record, once the game is over. It presses Enter, and reports whether the result has
// left the screen. A result ignores keys at first, so call it until it has.
func (p *Player) PlayAgain(s Style) (began bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if showsEnding(p.record.Screen) {
		_, _ = p.terminal.Write([]byte("\r")) // if the terminal has ended, the next read says so
		return false
	}
	p.record, p.options.Style, p.seenHead, p.countingDown = Game{}, s, false, false
	return true
}

// Game returns the record so far.
func (p *Player) Game() Game {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := p.record
	g.Keys, g.Countdowns = slices.Clone(g.Keys), slices.Clone(g.Countdowns)
	return g
}

func (p *Player) watch() {
	var s screen
	buffer := make([]byte, 32<<10)
	for n, err := p.terminal.Read(buffer); err == nil; n, err = p.terminal.Read(buffer) {
		s.write(buffer[:n])
		p.look(&s, time.Now())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.record.Over = true
}

var endings = []string{"Game over", "You win", "You lose", "Draw", "Connection lost"}

func showsEnding(screen string) bool {
	return slices.ContainsFunc(endings, func(title string) bool { return strings.Contains(screen, title) })
}

func (p *Player) look(s *screen, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	g := &p.record
	g.Screen = s.String()
	if p.options.OnScreen != nil {
		p.options.OnScreen(g.Screen)
	}
	if showsEnding(g.Screen) {
		p.record.Over = true
	}
	b, ok := readBoard(s)
	if g.Over || !ok {
		return
	}
	if b.stands {
		b.head.Heading = g.Head.Heading
	}
	before, seenBefore, wasCountingDown := g.Head, p.seenHead, p.countingDown
	g.Head, p.seenHead, p.countingDown = b.head, true, strings.Contains(g.Screen, "Get ready")
	switch {
	case p.countingDown && !wasCountingDown:
		g.Countdowns = append(g.Countdowns, Countdown{before, b.head})
		g.EarlierKeys, g.Keys = g.EarlierKeys+len(g.Keys), nil
		if !b.inside(b.head.At.Step(b.head.Heading)) || slices.Contains(b.body, b.head.At.Step(b.head.Heading)) {
			p.steer(&b)
		}
	case b.head.At != before.At && seenBefore && (p.options.Classic || len(g.Countdowns) > 0):
		if g.awaitsTurn() {
			g.noteTurn(before, now.Sub(p.pressedAt))
		}
		if !g.awaitsTurn() {
			p.steer(&b)
		}
	}
}

// awaitsTurn reports whether the latest key has yet to show. Until then the player presses no other.
func (g *Game) awaitsTurn() bool { return len(g.Keys) > 0 && !g.Keys[len(g.Keys)-1].Drawn }

// noteTurn finds the corner between two heads, since a busy machine can hide the cells between them.
func (g *Game) noteTurn(before Head, sinceKey time.Duration) {
	key, head := &g.Keys[len(g.Keys)-1], g.Head
	if head.Heading != key.Direction {
		return
	}
	key.Drawn, key.After, key.On = true, sinceKey, game.Point{Row: before.At.Row, Col: head.At.Col}
	if key.Direction == game.Left || key.Direction == game.Right {
		key.On = game.Point{Row: head.At.Row, Col: before.At.Col}
	}
}

func (p *Player) steer(b *board) {
	d := p.options.Style.choose(*b, p.dice)
	if d == b.head.Heading {
		return
	}
	time.Sleep(time.Duration(p.dice.Int64N(int64(p.options.Reaction) + 1)))
	p.pressedAt = time.Now()
	_, _ = p.terminal.Write([]byte{"wasd"[d]}) // if the terminal has ended, the next read says so
	p.record.Keys = append(p.record.Keys, b.key(d))
}
