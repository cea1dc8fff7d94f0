package ui

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/i18n"
	"netsnake/wire"
)

var errCannotShow = errors.New("this terminal cannot show that language")

// preferences are what the pages share: the player's choices and saved scores.
type preferences struct {
	view.Translator // to the language in force
	choice          text.Choice

	options saved.Options // those in force, which flags may have changed for this run
	keys    key.Bindings
	state   saved.State // as it is saved
	save    func(saved.Change)
}

// newPreferences lays the flags over the saved state. It also returns a warning
// if a saved option cannot be used.
func newPreferences(setup Setup, state saved.State, save func(saved.Change)) (p *preferences, warning error) {
	stored, warning := validOptions(state.Options)
	keys, err := key.Load(state.Keys)
	if err != nil {
		warning = cmp.Or(warning, i18n.Errorf("A saved key is not used: %w.", err))
	}
	if _, err := time.Parse(time.DateOnly, state.Daily.Date); err != nil && state.Daily != (saved.Daily{}) {
		warning = cmp.Or(warning, i18n.Errorf("The saved streak is not used: its date %.20q is not like 2026-12-25.", state.Daily.Date))
	}
	p = &preferences{choice: setup.Language, keys: keys, state: state, save: save, options: saved.Options{
		Name:  cmp.Or(setup.Request.Name, stored.Name, setup.DefaultName),
		Mode:  cmp.Or(setup.Request.Mode, stored.Mode),
		Speed: cmp.Or(setup.Request.Speed, stored.Speed),
		Skill: cmp.Or(setup.Request.Skill, stored.Skill),
		Theme: stored.Theme,
		Mute:  stored.Mute || setup.StartMuted || setup.NoSound,

		Patterns: stored.Patterns || setup.Patterns,
		Language: cmp.Or(string(setup.Language.Flag), stored.Language),
	}}
	p.Touch = setup.Touch
	p.choice.Flag = "" // it is in the options now, where the player can change it
	p.Language, _ = p.choice.Resolve(text.Language(p.options.Language))
	if flag := setup.Language.Flag; flag != "" && flag != p.Language {
		warning = cmp.Or(warning, errCannotShow)
	}
	if setup.Mute != nil {
		p.setMute(*setup.Mute)
	}
	return p, warning
}

// validOptions puts defaults in place of the saved options that are empty, or were
// mistyped by hand. It also returns a warning about the first mistake.
func validOptions(o saved.Options) (_ saved.Options, warning error) {
	o.Name = norm.NFC.String(o.Name)
	if err := wire.CheckName(o.Name); err != nil && o.Name != "" {
		warning = i18n.Errorf("The saved name %.20q is not used: %w.", o.Name, err)
		o.Name = ""
	}
	warning = cmp.Or(warning, warnIfUnknown("mode", wire.Modes(), o.Mode), warnIfUnknown("speed", wire.Speeds(), o.Speed), warnIfUnknown("theme", view.Themes(), o.Theme),
		warnIfUnknown("skill", wire.Skills(), o.Skill), warnIfUnknown("language", text.Languages(), text.Language(o.Language)))
	o.Language = string(oneOf(text.Languages(), text.Language(o.Language), ""))
	o.Mode = oneOf(wire.Modes(), o.Mode, wire.Solo)
	o.Speed = oneOf(wire.Speeds(), o.Speed, wire.Normal)
	o.Skill = oneOf(wire.Skills(), o.Skill, "")
	o.Theme = oneOf(view.Themes(), o.Theme, view.Themes()[0])
	return o, warning
}

func oneOf[T ~string](known []T, value, otherwise T) T {
	if slices.Contains(known, value) {
		return value
	}
	return otherwise
}

// warnIfUnknown returns a warning, unless a saved option is empty or known.
func warnIfUnknown[T ~string](option text.Message, known []T, value T) error {
	if value == "" || slices.Contains(known, value) {
		return nil
	}
	return i18n.Errorf("The saved %s %.20q is not one of %v.", option, value, known)
}

// update applies a change both here and in the store.
func (p *preferences) update(change saved.Change) {
	change(&p.state)
	p.save(change)
}

// visit makes addr the latest server.
func (p *preferences) visit(addr string) {
	if recent := p.state.Recent; len(recent) == 0 || recent[0] != addr {
		p.update(func(s *saved.State) { s.Visit(addr) })
	}
}

// setOptions puts a change of options in force, and saves it.
func (p *preferences) setOptions(change func(*saved.Options)) {
	change(&p.options)
	p.update(func(s *saved.State) { change(&s.Options) })
}

// setKeys puts bindings in force, and saves them.
func (p *preferences) setKeys(keys key.Bindings) {
	p.keys = keys
	p.update(func(s *saved.State) { s.Keys = keys.Save(s.Keys) })
}

func (p *preferences) setMute(on bool) { p.setOptions(func(o *saved.Options) { o.Mute = on }) }

// stepLanguage goes round the languages, and the locale's own.
func (p *preferences) stepLanguage(by int) {
	lang := cycle(append(text.Languages(), ""), text.Language(p.options.Language), by)
	p.setOptions(func(o *saved.Options) { o.Language = string(lang) })
	p.Language, _ = p.choice.Resolve(lang)
}

func (p *preferences) stepMode(by int) {
	mode := cycle(wire.Modes(), p.options.Mode, by)
	p.setOptions(func(o *saved.Options) { o.Mode = mode })
}

// label returns the name of the key that is bound to an action. A touch screen has none for quitting, since a page cannot close itself.
func (p *preferences) label(action key.Key) text.Message {
	if p.Touch && action == key.Quit {
		return ""
	}
	return text.Message(p.keys.Label(action))
}

func (p *preferences) playerName() string { return cmp.Or(p.options.Name, wire.Anonymous) }
