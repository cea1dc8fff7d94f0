// Package saved owns what the client remembers between runs: options, keys, recent
// servers, best scores and progress, in one file that several clients may share. Beside
// that are the player's key, the keys of servers, and a folder of levels.
//
// It knows nothing of screens or games.
package saved

import (
	"slices"

	"netsnake/wire"
)

// maxRecent is how many servers are remembered.
const maxRecent = 6

// State is all that is remembered. The zero value is that of a first run.
type State struct {
	Options Options  `json:"options"`
	Recent  []string `json:"recent,omitempty"` // the latest first
	Bests   []Best   `json:"best,omitempty"`   // the latest first

	Stars map[string]int `json:"stars,omitempty"` // of each campaign level that has been won, by its name
	Daily Daily          `json:"daily,omitzero"`

	// Classic has the servers that were found to speak only the original protocol, and are not probed again.
	Classic []string `json:"classic,omitempty"`

	// Keys has the keys of each action, by its name, where they are not the default ones.
	Keys map[string][]string `json:"keys,omitempty"`
}

// Options are the player's choices. An empty one means the default.
type Options struct {
	Name  string     `json:"name,omitempty"`
	Mode  wire.Mode  `json:"mode,omitempty"`
	Speed wire.Speed `json:"speed,omitempty"`
	Skill wire.Skill `json:"skill,omitempty"` // of the bots, in a local game or a room that the player opens
	Theme string     `json:"theme,omitempty"`
	Mute  bool       `json:"mute"`

	Patterns bool `json:"patterns,omitempty"` // on rivals, as well as their colours

	Language string `json:"language,omitempty"` // its code; empty to follow the locale
}

// A Change is one thing to remember. It is applied to whatever the file holds
// at the time, so it undoes nothing that another client has saved. Applying it
// twice must do no harm.
type Change func(*State)

// Visit makes addr the latest server.
func (s *State) Visit(addr string) {
	s.Recent = toFront(s.Recent, addr, maxRecent, func(other string) bool { return other == addr })
}

// SetClassic notes whether a server speaks only the original protocol.
func (s *State) SetClassic(addr string, classic bool) {
	const maxClassic = 64
	s.Classic = toFront(s.Classic, addr, maxClassic, func(other string) bool { return other == addr })
	if !classic {
		s.Classic = s.Classic[1:]
	}
}

// toFront returns a new list, so that copies of a State stay apart.
func toFront[T Best | string](list []T, item T, limit int, replaced func(T) bool) []T {
	list = append([]T{item}, slices.DeleteFunc(slices.Clone(list), replaced)...)
	return list[:min(len(list), limit)]
}
