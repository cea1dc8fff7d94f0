package wire

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"
)

// The limits of a room's settings.
const (
	MaxBots     = 24 // an arena has room for 5
	MaxTeams    = 4
	MaxPassword = 64 // in characters
)

// HostAbsence is how long a host who has proved a key may be out of its room. The role then passes to whoever has been there longest.
const HostAbsence = 5 * time.Minute

// Settings are what the host of a series chooses. A zero field asks for the default.
type Settings struct {
	Mode    Mode   `json:"mode,omitempty"`
	Level   string `json:"level,omitempty"` // a built-in one, for a duel or an arena
	Rounds  int    `json:"rounds,omitempty"`
	Seconds int    `json:"seconds,omitempty"` // of a round in an arena or a world
	Bots    int    `json:"bots,omitempty"`    // in an arena or a world; with 0 there are some only while somebody is alone
	Skill   Skill  `json:"skill,omitempty"`
	Teams   int    `json:"teams,omitempty"` // 2 or more, in an arena or a world
	Listed  bool   `json:"listed,omitempty"`
}

// Settings returns those of a room that j opens.
func (j Join) Settings() Settings {
	return Settings{Mode: j.Mode, Level: j.Level, Rounds: j.Rounds, Seconds: j.Seconds, Bots: j.Bots, Skill: j.Skill, Teams: j.Teams, Listed: j.Listed}
}

// WithSettings returns j, asking for them.
func (j Join) WithSettings(s Settings) Join {
	j.Mode, j.Level, j.Rounds, j.Seconds = s.Mode, s.Level, s.Rounds, s.Seconds
	j.Bots, j.Skill, j.Teams, j.Listed = s.Bots, s.Skill, s.Teams, s.Listed
	return j
}

// Check says why no room can have s, or returns nil. It does not look the level up.
func (s Settings) Check() error {
	switch {
	case s.Mode != "" && !s.Mode.Shared():
		return errors.New("only a duel, an arena or a world has a room")
	case s.Level != "" && s.Mode == World:
		return errors.New("a world has no level")
	case s.Rounds < 0 || s.Rounds > MaxRounds:
		return fmt.Errorf("a series has 1 to %d rounds", MaxRounds)
	case s.Seconds < 0 || s.Seconds > MaxRoundSeconds:
		return fmt.Errorf("a round has 1 to %d seconds", MaxRoundSeconds)
	case s.Bots < 0 || s.Bots > MaxBots:
		return fmt.Errorf("a room has up to %d bots", MaxBots)
	case s.Skill != "" && !slices.Contains(Skills(), s.Skill):
		return fmt.Errorf("there is no skill %.20q here", s.Skill)
	case s.Teams < 0 || s.Teams == 1 || s.Teams > MaxTeams:
		return fmt.Errorf("a room has 2 to %d teams, or none", MaxTeams)
	case s.Teams > 0 && s.Mode == Duel:
		return errors.New("only an arena or a world has teams")
	}
	return nil
}

// CheckPassword says why a room cannot have one, or returns nil.
func CheckPassword(password string) error {
	if utf8.RuneCountInString(password) > MaxPassword {
		return fmt.Errorf("a password has up to %d characters", MaxPassword)
	}
	return nil
}

// Host is a command from the host of a series. One from anybody else is ignored. The answer is new [Standings], or a [Notice] of why not.
type Host struct {
	Action   HostAction `json:"action"`
	Settings Settings   `json:"settings,omitzero"`  // with Configure: all of them
	Name     string     `json:"name,omitempty"`     // with Remove and HandOver, as the Standings have it
	Password string     `json:"password,omitempty"` // with Lock, on an encrypted link; empty for none
}

// A HostAction is what a [Host] asks for. To start a round, the host sends a [Ready].
type HostAction string

// The actions.
const (
	Configure HostAction = "configure" // between rounds; another mode or number of teams starts the series afresh
	Lock      HostAction = "lock"      // those who are in the room stay
	Hold      HostAction = "hold"      // the next round waits until the host starts it
	Release   HostAction = "release"   // it does not
	Restart   HostAction = "restart"   // end any round that is on, and forget all points
	Remove    HostAction = "remove"    // send a player away, who then stays out
	Forgive   HostAction = "forgive"   // let all those who were removed come back
	HandOver  HostAction = "hand_over"
)

// Choose is from a player in a series, between rounds. A field that is zero changes nothing.
type Choose struct {
	Team int    `json:"team,omitempty"` // from 1
	Name string `json:"name,omitempty"` // on a server where names can be owned, another than the one that it joined under is a guest's
}

func (Host) kind() string   { return "host" }
func (Choose) kind() string { return "choose" }
