package live

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"netsnake/game"
	"netsnake/wire"
)

// A WindowUpdate is the change in what one client sees of a world.
type WindowUpdate struct {
	Tick int

	// Geometry is nil if it has not changed. With Reset it is always there.
	Geometry *Geometry
	Reset    bool // forget all snakes and food first

	Corner game.Point // the window's top left; food outside the window is forgotten
	Focus  int        // the ID of the client's own snake, or of the one that it follows; NoSnake for neither

	// These are of the client's own snake, as in game.Snake.
	Frozen, Lag, Standing int
	Balked                bool

	// These are of the Focus.
	Bounty int // the part of its score that is not for its length
	Rivals int // how many have crashed into it, and earned it points

	Dashes  []Dash // by ID: of each snake that dashes, and of the Focus while it rests from that
	Crashes []Crash
	Moves   []Move       // one for each snake that the client has, in the order of their IDs
	Entered []Snake      // those that have come into the window
	Food    []game.Point // the cells in which food has appeared or gone, in reading order

	// Every second or few there is an Overview, which is the same bytes for every client.
	Overview []byte
	Rank     int // with it: the place of the Focus by score, from 1, or 0
}

// NoSnake stands where there is no snake's ID.
const NoSnake = game.NoSnake

// Geometry is the sizes and the pace of a world.
type Geometry struct {
	Rows, Cols             int // of the world, which grows and shrinks at the right and the bottom
	WindowRows, WindowCols int
	Delay                  time.Duration // in whole milliseconds
}

// A Move is what a snake did on a tick.
type Move struct {
	Action  Action
	Heading game.Direction
}

// A Dash adds to the [Move] of a snake.
type Dash struct {
	ID         int
	Left       int  // as game.Snake's Dash
	MovedTwice bool // so its head goes one cell further
	Length     int  // to which its tail is then cut
}

// An Action is a kind of [Move].
type Action uint8

// The actions.
const (
	Slid  Action = iota // its head and its tail moved on
	Grew                // only its head did
	Stood               // it is frozen, or stands, or there has been no tick
	Gone                // it crashed, left the world, or left the window
)

// A Snake is a snake in a world. A client has all of one that touches its window.
type Snake struct {
	ID int // a player keeps it from one life to the next
	Label
	Body    []game.Point // from its tail to its head
	Heading game.Direction
	Dash    int                // as in game.Snake
	Taken   [game.MaxLag]uint8 // as in game.Grace, as far as the client has seen
}

// Head returns the last cell of the body.
func (s *Snake) Head() game.Point { return s.Body[len(s.Body)-1] }

// A Label says who steers a snake. A client should clean the name before it shows it.
type Label struct {
	Name string
	Bot  bool
	Team int // from 1, in a room that has teams
}

// teamUnit is above twice the bytes of any name.
const teamUnit = 256

// A Crash is the death of a snake that the client has.
type Crash struct {
	Snake, Killer int // IDs; the killer is NoSnake for a wall, and the snake itself for its own body
	HeadOn        bool
}

// The bits of a WindowUpdate's flags.
const (
	isReset = 1 << iota
	hasGeometry
	isFrozen
	hasCrashes
	hasEntered
	hasFood
	hasOverview
	hasGrace
	hasDashes
	hasBounty
)

// Append appends the bytes for [Update.Window] to b. windowCols is that of the latest Geometry.
func (u *WindowUpdate) Append(b []byte, windowCols int) []byte {
	start, flags := len(b), 0
	part := func(flag int, present bool) bool {
		if present {
			flags |= flag
		}
		return present
	}
	b = appendNumbers(b, u.Tick, u.Corner.Row, u.Corner.Col, u.Focus+1)
	part(isReset, u.Reset)
	if g := u.Geometry; part(hasGeometry, g != nil) {
		b = appendNumbers(b, g.Rows, g.Cols, g.WindowRows, g.WindowCols, int(g.Delay.Milliseconds()))
	}
	if part(isFrozen, u.Frozen > 0) {
		b = appendNumbers(b, u.Frozen)
	}
	if part(hasCrashes, len(u.Crashes) > 0) {
		b = appendNumbers(b, len(u.Crashes))
		for _, c := range u.Crashes {
			b = c.append(b)
		}
	}
	b = appendPacked(appendNumbers(b, len(u.Moves)), len(u.Moves), 4, func(i int) byte { return byte(u.Moves[i].Action)<<2 | byte(u.Moves[i].Heading) })
	if part(hasEntered, len(u.Entered) > 0) {
		b = appendNumbers(b, len(u.Entered))
		for i := range u.Entered {
			b = u.Entered[i].append(b)
		}
	}
	if part(hasFood, len(u.Food) > 0) {
		b = appendNumbers(b, len(u.Food))
		previous := 0
		for _, p := range u.Food {
			index := (p.Row-u.Corner.Row)*windowCols + p.Col - u.Corner.Col
			b, previous = appendNumbers(b, index-previous), index
		}
	}
	if part(hasOverview, u.Overview != nil) {
		b = append(appendNumbers(b, u.Rank, len(u.Overview)), u.Overview...)
	}
	if part(hasGrace, u.Lag+u.Standing > 0) {
		b = appendNumbers(b, u.Lag|u.Standing<<2|bit(u.Balked)<<4)
	}
	if part(hasDashes, len(u.Dashes) > 0) {
		b = appendNumbers(b, len(u.Dashes))
		for _, d := range u.Dashes {
			b = appendNumbers(b, d.ID, 2*d.Left+bit(d.MovedTwice), d.Length)
		}
	}
	if part(hasBounty, u.Bounty > 0) {
		b = appendNumbers(b, u.Bounty, u.Rivals)
	}
	var first [binary.MaxVarintLen16]byte
	return slices.Insert(b, start, appendNumbers(first[:0], flags)...)
}

func (s *Snake) append(b []byte) []byte {
	b = appendNumbers(s.Label.append(appendNumbers(b, s.ID)), s.Body[0].Row, s.Body[0].Col, len(s.Body)-1)
	return appendPacked(b, len(s.Body)-1, 2, func(i int) byte { return byte(s.Body[i].Towards(s.Body[i+1])) })
}

func (c Crash) append(b []byte) []byte {
	return appendNumbers(b, c.Snake, 2*(c.Killer+1)+bit(c.HeadOn))
}

func (l Label) append(b []byte) []byte {
	return append(appendNumbers(b, teamUnit*l.Team+2*len(l.Name)+bit(l.Bot)), l.Name...)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Parse reads what Append has appended. It reuses u's slices, but for the bodies, and shares the Overview with data.
func (u *WindowUpdate) Parse(data []byte, windowCols int) error {
	r := reader{data: data}
	*u = WindowUpdate{Dashes: u.Dashes[:0], Crashes: u.Crashes[:0], Moves: u.Moves[:0], Entered: u.Entered[:0], Food: u.Food[:0]}
	flags := r.number(2*hasBounty - 1)
	u.Reset, u.Tick, u.Corner, u.Focus = flags&isReset != 0, int(r.number(maxTick)), r.point(), r.int()-1
	if flags&hasGeometry != 0 {
		u.Geometry = &Geometry{Rows: r.int(), Cols: r.int(), WindowRows: r.int(), WindowCols: r.int(), Delay: time.Duration(r.int()) * time.Millisecond}
		windowCols = u.Geometry.WindowCols
	}
	if flags&isFrozen != 0 {
		u.Frozen = r.int()
	}
	for range r.countIf(flags&hasCrashes != 0) {
		u.Crashes = append(u.Crashes, r.crash())
	}
	for move := range r.packed(r.int(), 4) {
		u.Moves = append(u.Moves, Move{Action(move >> 2), game.Direction(move & 3)})
	}
	for range r.countIf(flags&hasEntered != 0) {
		u.Entered = append(u.Entered, r.snake())
	}
	index, cols := 0, max(windowCols, 1)
	for range r.countIf(flags&hasFood != 0) {
		index += r.int()
		u.Food = append(u.Food, game.Point{Row: u.Corner.Row + index/cols, Col: u.Corner.Col + index%cols})
	}
	if flags&hasOverview != 0 {
		u.Rank, u.Overview = r.int(), r.bytes(r.int())
	}
	if flags&hasGrace != 0 {
		n := r.int()
		u.Lag, u.Standing, u.Balked = n&3, n>>2&3, n>>4&1 != 0
	}
	for range r.countIf(flags&hasDashes != 0) {
		id, left := r.int(), r.int()
		u.Dashes = append(u.Dashes, Dash{ID: id, Left: left / 2, MovedTwice: left%2 == 1, Length: r.int()})
	}
	if flags&hasBounty != 0 {
		u.Bounty, u.Rivals = int(r.number(math.MaxInt32)), r.int()
	}
	if r.failed {
		return errDamaged
	}
	return nil
}

func (r *reader) countIf(present bool) int {
	if present {
		return r.count()
	}
	return 0
}

func (r *reader) point() game.Point { return game.Point{Row: r.int(), Col: r.int()} }

func (r *reader) crash() Crash {
	snake, killer := r.int(), r.int()
	return Crash{Snake: snake, Killer: killer/2 - 1, HeadOn: killer%2 == 1}
}

func (r *reader) label() Label {
	n := int(r.number(teamUnit*wire.MaxTeams + 2*wire.MaxName*utf8.UTFMax + 1))
	return Label{Name: string(r.bytes(n % teamUnit / 2)), Bot: n%2 == 1, Team: n / teamUnit}
}

func (r *reader) snake() Snake {
	const usualLength = 16
	s := Snake{ID: r.int(), Label: r.label(), Body: append(make([]game.Point, 0, usualLength), r.point()), Taken: [...]uint8{1, 1, 1}}
	for link := range r.packed(r.int(), 2) {
		s.Heading = game.Direction(link)
		s.Body = append(s.Body, s.Head().Step(s.Heading))
	}
	return s
}
