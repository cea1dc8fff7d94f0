package key

import (
	"slices"

	"netsnake/client/internal/text"
)

// An Action is something that the player can bind keys to.
type Action struct {
	Command Key          // what a page is given when one of its keys is pressed
	Label   text.Message // what it does, in at most 13 columns

	name     string // in the saved state, so it never changes
	defaults string
	fixed    []Key // these do it too, whatever is bound, and cannot be bound to anything else
}

var actions = []Action{
	{Up, "steer up", "up", "wk", []Key{'8'}},
	{Left, "steer left", "left", "ah", []Key{'4'}},
	{Down, "steer down", "down", "sj", []Key{'2'}},
	{Right, "steer right", "right", "dl", []Key{'6'}},
}

// The commands of the other actions. A line here adds one to the Controls page, the help and the
// saved state. If a player has already bound its default key, it gets the first free letter.
var (
	Dash    = newAction("dash", "dash", "b", ' ')
	Pause   = newAction("pause", "pause, resume", "p", ' ', Escape)
	EndGame = newAction("end", "end the game", "x")
	Again   = newAction("again", "play again", "r", Enter)
	Scores  = newAction("scores", "top scores", "t")
	Start   = newAction("start", "start a round", "g")
	Host    = newAction("host", "host's page", "o")
	Team    = newAction("team", "switch team", "c")
	Name    = newAction("name", "change name", "n")
	Mute    = newAction("sound", "sound on, off", "m")
	Quit    = newAction("quit", "quit", "q", Interrupt)
)

// firstCommand leaves room above it for the constants of type Key.
const firstCommand Key = -100

func newAction(name string, label text.Message, defaults string, fixed ...Key) Key {
	command := firstCommand - Key(len(actions))
	actions = append(actions, Action{command, label, name, defaults, fixed})
	return command
}

// Actions returns every action, in the order in which they are listed.
func Actions() []Action { return slices.Clone(actions) }

// FixedLabels returns the names of the keys that always do a.
func (a Action) FixedLabels() []string { return labels(a.fixed) }

var names = map[Key]string{' ': "Space", Escape: "Esc", Enter: "Enter", Interrupt: "Ctrl-C"}

func labels(keys []Key) (all []string) {
	for _, k := range keys {
		if name, named := names[k]; named {
			all = append(all, name)
		} else {
			all = append(all, string(k))
		}
	}
	return all
}

// A Preset is a well-known choice of steering keys.
type Preset struct {
	Name text.Message
	keys [4]string // for the first four actions
}

// Presets returns those that a player can choose.
func Presets() []Preset {
	return []Preset{{"WASD", [...]string{"w", "a", "s", "d"}}, {"ZQSD", [...]string{"z", "q", "s", "d"}}, {"hjkl", [...]string{"k", "h", "j", "l"}}}
}

var defaultPreset = Preset{"WASD or hjkl", [...]string{actions[0].defaults, actions[1].defaults, actions[2].defaults, actions[3].defaults}}
