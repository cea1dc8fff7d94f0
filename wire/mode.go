package wire

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Mode names a kind of game.
type Mode string

// The modes. Later versions may add others: a server's [Welcome] lists its own.
const (
	Solo  Mode = "solo"  // the original game
	Wrap  Mode = "wrap"  // solo, with edges that wrap round
	Duel  Mode = "duel"  // two snakes, until one is left
	Arena Mode = "arena" // up to six snakes, which come and go
	World Mode = "world" // one large board for everybody, seen through a window
	Daily Mode = "daily" // solo with bonuses, on a level and with food that the UTC date decides
)

// Modes returns the modes that this package knows.
func Modes() []Mode { return []Mode{Solo, Wrap, Duel, Arena, World, Daily} }

// Shared reports whether m is played with others, in a room.
func (m Mode) Shared() bool { return m == Duel || m == Arena || m == World }

// A Speed names a scale for a server's delays.
type Speed string

// The speeds. Later versions may add others.
const (
	Slow   Speed = "slow"
	Normal Speed = "normal" // the original's
	Fast   Speed = "fast"
)

// Speeds returns the speeds, slowest first.
func Speeds() []Speed { return []Speed{Slow, Normal, Fast} }

// A Skill is how well bots play.
type Skill string

// The skills. Later versions may add others.
const (
	EasySkill   Skill = "easy"
	NormalSkill Skill = "normal"
	HardSkill   Skill = "hard"
)

// Skills returns the skills, easiest first.
func Skills() []Skill { return []Skill{EasySkill, NormalSkill, HardSkill} }

// ParseSkill returns the skill that somebody has typed, in any letter case.
func ParseSkill(text string) (Skill, error) {
	skill := Skill(strings.ToLower(text))
	if !slices.Contains(Skills(), skill) {
		return "", fmt.Errorf("unknown skill %q (the skills are %v)", text, Skills())
	}
	return skill, nil
}

// The time between two ticks on netsnaked.
const (
	DefaultDelay = 300 * time.Millisecond // at the start of a solo game, unless the host sets another
	SharedDelay  = 150 * time.Millisecond // in a shared game, unless the host's delay is shorter
	MaxDelay     = 10 * time.Second       // the longest that a host can set
)

// A countdown is long enough to find the snake, and too short to sit through.
const (
	CountdownFrom = 3
	CountdownStep = 400 * time.Millisecond // in a shared game, rounded up to whole ticks
)

// Scale returns what a delay at the normal speed becomes at s: a whole number
// of milliseconds, from 1 ms to [MaxDelay]. An unknown speed counts as normal.
func (s Speed) Scale(delay time.Duration) time.Duration {
	switch s {
	case Slow:
		delay = delay * 3 / 2
	case Fast:
		delay = delay * 3 / 5
	}
	return min(max(delay.Round(time.Millisecond), time.Millisecond), MaxDelay)
}
