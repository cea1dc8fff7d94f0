package live

import "netsnake/game"

// The size of a minimap, whatever that of the world.
const (
	MinimapRows = 15
	MinimapCols = 24
)

// MaxLeaders is how many snakes an [Overview] names.
const MaxLeaders = 10

// An Overview is what everybody is told of a whole world.
type Overview struct {
	Snakes  int      // on the board
	Leaders []Leader // the longest first

	// Minimap says how much snake lies in each part of the world, row by row: 0 for none, and up to 3.
	Minimap [MinimapRows * MinimapCols]uint8

	// Crash is that of the longest snake to die since the last Overview. It has no Victim if none has.
	Crash NamedCrash
}

// A Leader is one of the longest snakes.
type Leader struct {
	ID int
	Label
	Length int
	Head   game.Point
}

// A NamedCrash is a [Crash] for people to read.
type NamedCrash struct {
	Crash
	Tick             int
	Victim, KilledBy Label // KilledBy has no name for a wall, or for a snake that the client did not have
}

// Append appends the bytes for [WindowUpdate.Overview] to b.
func (o *Overview) Append(b []byte) []byte {
	b = appendNumbers(b, o.Snakes, len(o.Leaders))
	for _, l := range o.Leaders {
		b = appendNumbers(l.append(appendNumbers(b, l.ID)), l.Length, l.Head.Row, l.Head.Col)
	}
	b = appendPacked(b, len(o.Minimap), 2, func(i int) byte { return o.Minimap[i] })
	if c := o.Crash; c.Victim.Name != "" {
		b = c.KilledBy.append(c.Victim.append(c.append(appendNumbers(b, c.Tick))))
	}
	return b
}

// MarshalBinary returns what Append appends.
func (o *Overview) MarshalBinary() ([]byte, error) { return o.Append(nil), nil }

// UnmarshalBinary reads that. It changes nothing if it fails.
func (o *Overview) UnmarshalBinary(data []byte) error {
	r := reader{data: data}
	read := r.overview()
	if r.failed {
		return errDamaged
	}
	*o = read
	return nil
}

func (r *reader) overview() (o Overview) {
	o.Snakes = r.int()
	for range r.number(MaxLeaders) {
		o.Leaders = append(o.Leaders, Leader{ID: r.int(), Label: r.label(), Length: r.int(), Head: r.point()})
	}
	copy(o.Minimap[:], r.packed(len(o.Minimap), 2))
	if len(r.data) > 0 {
		o.Crash = NamedCrash{Tick: int(r.number(maxTick)), Crash: r.crash(), Victim: r.label(), KilledBy: r.label()}
	}
	return o
}
