package ui

import (
	"cmp"
	"slices"

	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// An optionsPage lets the player change the preferences.
type optionsPage struct {
	basePage
	cursor cursor
}

type option struct {
	label       text.Message
	value, hint string
	step        func(by int)
}

const soundLabel, patternsLabel, controlsLabel text.Message = "Sound", "Patterns", "Controls"

var hints = map[string]text.Message{
	string(wire.Solo):   "The original game: walls are fatal.",
	string(wire.Wrap):   "Leave by one edge, come back by another.",
	string(wire.Duel):   "One on one: the last alive wins.",
	string(wire.Arena):  "Up to six snakes come and go.",
	string(wire.World):  "One large board for everybody.",
	string(wire.Daily):  "New walls each day, the same for all.",
	string(wire.Slow):   "Two thirds of the original's pace.",
	string(wire.Normal): "The original's pace.",
	string(wire.Fast):   "Five moves to the original's three.",
}

// nameOption returns an option whose value is typed on a namePage.
func (o *optionsPage) nameOption(label text.Message, value, placeholder, hint, pageHint string, accept func(string)) option {
	return option{label, cmp.Or(value, placeholder), hint, func(int) {
		o.show(&namePage{basePage: o.basePage, back: o, title: label, hint: pageHint, typed: []rune(value), accept: accept})
	}}
}

var skillHints = map[wire.Skill]text.Message{
	wire.EasySkill:   "Bots that a child can beat.",
	wire.NormalSkill: "Bots that slip now and then.",
	wire.HardSkill:   "Bots that look ahead, and cut you off.",
}

func (o *optionsPage) skillOption() option {
	skill := cmp.Or(o.prefs.options.Skill, wire.NormalSkill)
	return option{"Bots", o.prefs.T(text.Message(skill)), o.prefs.T(skillHints[skill]), func(by int) {
		o.prefs.setOptions(func(s *saved.Options) { s.Skill = cycle(wire.Skills(), skill, by) })
	}}
}

// languageOption names each language in itself, unless the terminal cannot show that.
func (o *optionsPage) languageOption() option {
	chosen := text.Language(o.prefs.options.Language)
	value, hint := chosen.Name(), o.prefs.T("Auto follows the system's language.")
	if _, shown := o.prefs.choice.Resolve(chosen); !shown {
		value, hint = string(chosen), o.prefs.T("This terminal cannot show that language.")
	}
	if chosen == "" {
		value = o.prefs.T("auto")
	}
	return option{"Language", value, hint, o.prefs.stepLanguage}
}

func (o *optionsPage) list() []option {
	t, current := o.prefs.Translator, o.prefs.options
	list := []option{
		{"Mode", t.T(text.Message(current.Mode)), t.T(hints[string(current.Mode)]), o.prefs.stepMode},
		{"Speed", t.T(text.Message(current.Speed)), t.T(hints[string(current.Speed)]), func(by int) {
			speed := cycle(wire.Speeds(), current.Speed, by)
			o.prefs.setOptions(func(s *saved.Options) { s.Speed = speed })
		}},
		{"Theme", t.T(text.Message(current.Theme)), t.T("The colours."), func(by int) {
			theme := cycle(view.Themes(), current.Theme, by)
			o.prefs.setOptions(func(s *saved.Options) { s.Theme = theme })
		}},
		{soundLabel, t.T(onOff(!current.Mute)), t.T("%s also switches it, at any time.", o.prefs.label(key.Mute)), func(int) { o.prefs.setMute(!current.Mute) }},
		{patternsLabel, t.T(onOff(current.Patterns)), t.T("Tell rivals apart without their colours."), func(int) {
			o.prefs.setOptions(func(s *saved.Options) { s.Patterns = !current.Patterns })
		}},
		o.skillOption(),
		o.languageOption(),
		{controlsLabel, t.T(cmp.Or(o.prefs.keys.Steering(), "your own")), t.T("Which keys do what."), func(int) {
			o.show(&controlsPage{basePage: o.basePage, back: o})
		}},
		o.nameOption("Name", current.Name, wire.Anonymous, t.T("What others and leaderboards call you."),
			t.T("Up to %d characters. Your first ranked game makes it yours on that server.", wire.MaxName),
			func(name string) { o.prefs.setOptions(func(s *saved.Options) { s.Name = name }) }),
		o.nameOption("Room", o.setup.Request.Room, t.T("(public)"), t.T("Where friends meet. It is not saved."),
			t.T("On a server, all who give the same room play together. Leave it empty for a public game."),
			func(room string) { o.setup.Request.Room = room }),
	}
	if o.setup.NoSound {
		list = slices.DeleteFunc(list, func(o option) bool { return o.label == soundLabel })
	}
	if o.setup.Touch {
		list = slices.DeleteFunc(list, func(o option) bool { return o.label == controlsLabel })
	}
	if o.setup.Request.Classic {
		return list[:len(list)-1] // there are no rooms
	}
	return list
}

func (o *optionsPage) toggles(k key.Key) bool {
	label := o.list()[o.cursor].label
	return isConfirm(k) || horizontalStep(k) != 0 && (label == soundLabel || label == patternsLabel)
}

func (o *optionsPage) press(k key.Key) {
	list := o.list()
	o.cursor.move(k, len(list))
	switch {
	case k == key.Escape:
		o.show(o.menu)
	case k == key.Left:
		list[o.cursor].step(-1)
	case k == key.Right || isConfirm(k):
		list[o.cursor].step(1)
	}
}

func (o *optionsPage) draw(c view.Canvas) *footer {
	const labelWidth, hintWidth = 9, 40
	valueWidth := min(wire.MaxName, view.TextWidth(c.Format)-labelWidth-8)
	list, lines := o.list(), []view.Line{nil}
	for i, option := range list {
		lines = append(lines, o.cursor.choice(i, labelWidth+valueWidth+4, view.Fit(c.T(option.label), labelWidth), view.Fit(option.value, valueWidth), true))
	}
	lines = append(lines, nil, view.Text(view.Dim, list[o.cursor].hint), nil)
	panel := view.Panel{Title: c.Say(view.Accent, "Options"), Lines: lines, Width: hintWidth}
	if top := (c.Height - len(lines) - 2) / 2; top >= 3 {
		c.Sample(top - 2)
	}
	c.Panel(panel)
	return bottomFooter(c, "arrows", "change", "Esc", "back")
}
