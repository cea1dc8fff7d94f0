package key

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/text"
	"netsnake/game/i18n"
)

// maxKeys is the most keys that a saved action may have.
const maxKeys = 4

// Bindings say which keys do which action. Every action has at least one key, and no
// key has two actions. They never change: a method returns new ones.
type Bindings struct {
	keys map[Key][]Key // by the action's command
}

// Defaults returns the bindings of a first run.
func Defaults() Bindings { return Bindings{}.complete() }

// Strokes returns the key presses that a typed character stands for, where it is not text.
// On another layout or through an input method, those are the US keys in the same places.
func (b Bindings) Strokes(k Key) []Key {
	k = k.fold()
	if _, bound := b.owner(k); bound {
		return []Key{k}
	}
	return k.onUSLayout()
}

// Command returns the command of the action that a stroke does, or else the stroke.
// Space is left as it is, since what it does depends on the page.
func (b Bindings) Command(stroke Key) Key {
	if a, bound := b.owner(stroke); bound && stroke > ' ' {
		return a.Command
	}
	return stroke
}

func (b Bindings) owner(k Key) (_ Action, bound bool) {
	for _, a := range actions {
		if slices.Contains(b.keys[a.Command], k) || slices.Contains(a.fixed, k) {
			return a, true
		}
	}
	return Action{}, false
}

// Labels returns the names of the keys that are bound to an action.
func (b Bindings) Labels(command Key) []string { return labels(b.keys[command]) }

// Label returns the first of those, for a hint.
func (b Bindings) Label(command Key) string { return b.Labels(command)[0] }

// Steering returns the name of the preset that is in force, if one is.
func (b Bindings) Steering() text.Message {
	for _, p := range append(Presets(), defaultPreset) {
		if slices.EqualFunc(p.keys[:], actions[:len(p.keys)], func(keys string, a Action) bool { return keys == string(b.keys[a.Command]) }) {
			return p.Name
		}
	}
	return ""
}

// Bind returns b with k as the only key of an action, or says why that cannot be.
func (b Bindings) Bind(command, k Key) (Bindings, error) {
	next := Bindings{maps.Clone(b.keys)}
	delete(next.keys, command)
	if err := next.add(command, k); err != nil {
		return b, err
	}
	return next, nil
}

// add binds one more key. A letter of another layout is bound as the US key in its place,
// so that it works on both.
func (b Bindings) add(command, k Key) error {
	k = k.fold()
	if k > unicode.MaxASCII && len(k.onUSLayout()) == 1 {
		k = k.onUSLayout()[0]
	}
	_, isArrow := k.Direction()
	switch owner, bound := b.owner(k); {
	case isArrow:
		return errors.New("the arrows always steer")
	case slices.Contains(owner.fixed, k):
		return i18n.Errorf("%s is always the key for %q", labels([]Key{k})[0], owner.Label)
	case bound:
		return i18n.Errorf("%c is already the key for %q", k, owner.Label)
	case k == unicode.ReplacementChar:
		return errors.New("that key was not sent in UTF-8")
	case k <= None || !unicode.IsPrint(rune(k)) || len(k.onUSLayout()) > 1:
		return errors.New("a key must type one letter, digit or sign")
	}
	b.keys[command] = append(b.keys[command], k)
	return nil
}

// With returns b with a preset's steering keys. Any other action that had one of those gets a free key.
func (b Bindings) With(p Preset) Bindings {
	next := Bindings{map[Key][]Key{}}
	for i, a := range actions {
		keys := b.keys[a.Command]
		if i < len(p.keys) {
			keys = []Key(p.keys[i])
		}
		for _, k := range keys {
			_ = next.add(a.Command, k)
		}
	}
	return next.complete()
}

// complete gives each action that has no key its default ones, as far as they are
// free, and failing that the first free key.
func (b Bindings) complete() Bindings {
	next := Bindings{map[Key][]Key{}}
	maps.Copy(next.keys, b.keys)
	for _, a := range actions {
		if len(b.keys[a.Command]) == 0 {
			for _, k := range a.defaults {
				_ = next.add(a.Command, Key(k))
			}
		}
	}
	for _, a := range actions {
		for k := Key('a'); len(next.keys[a.Command]) == 0; k++ {
			_ = next.add(a.Command, k)
		}
	}
	return next
}

// Load returns the bindings that Save has stored. They are usable even with an error,
// which is about the first key that had to be left out.
func Load(stored map[string][]string) (_ Bindings, first error) {
	b := Bindings{map[Key][]Key{}}
	for _, a := range actions {
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			if a.isNamed(name) {
				for _, text := range stored[name] {
					first = cmp.Or(first, b.addStored(a, text))
				}
			}
		}
	}
	return b.complete(), first
}

func (a Action) isNamed(name string) bool { return strings.EqualFold(a.name, name) }

func (b Bindings) addStored(a Action, text string) error {
	switch {
	case utf8.RuneCountInString(text) != 1:
		return i18n.Errorf("%.20q, for %q, is not one character", text, a.name)
	case len(b.keys[a.Command]) == maxKeys:
		return i18n.Errorf("%q has over %d keys", a.name, maxKeys)
	}
	return b.add(a.Command, []Key(text)[0])
}

// Save returns what to store in place of stored: the keys that differ from the defaults, and
// those of any action that this version does not know.
func (b Bindings) Save(stored map[string][]string) map[string][]string {
	next := map[string][]string{}
	maps.Copy(next, stored)
	for _, a := range actions {
		maps.DeleteFunc(next, func(name string, _ []string) bool { return a.isNamed(name) })
		if string(b.keys[a.Command]) != a.defaults {
			next[a.name] = b.Labels(a.Command)
		}
	}
	return next
}
