package ui

import (
	"strconv"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play/couch"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/remote"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A couchPage is the game of two players at one keyboard. The first steers with letters, and the second with the arrows.
type couchPage struct {
	basePage
	view.Translator
	match   *couch.Match
	motion  motion
	endedAt time.Time
}

// playTwo starts an arena if that is the chosen mode, and otherwise a duel. The level may be nil, and so may a bot for the second player.
func (s *shell) playTwo(l *level.Level, rival remote.Asker) {
	keys := s.prefs.keys
	letters := keys.Label(key.Up) + keys.Label(key.Left) + keys.Label(key.Down) + keys.Label(key.Right)
	o := couch.Options{Arena: s.prefs.options.Mode == wire.Arena, Skill: s.prefs.options.Skill, Seed: uint64(s.now.UnixNano())}
	o.Names = [...]string{"P1 " + letters, "P2 " + s.prefs.T("arrows")}
	if rival != nil {
		o.Rival, o.Names = rival, [...]string{"P1 " + s.prefs.T("arrows"), "P2 " + s.prefs.T("bot")}
	}
	o.Board.Rows, o.Board.Cols, _ = s.setup.Request.Stated.Dialect.Board()
	if l != nil {
		o.Board.Terrain = l.Terrain
		o.Board.Rows, o.Board.Cols = l.Terrain.Size()
	}
	m, err := couch.New(o, s.now)
	if err != nil {
		s.show(s.menu)
		s.Warn(err)
		return
	}
	s.show(&couchPage{basePage: basePage{s}, Translator: s.prefs.Translator, match: m})
}

func (p *couchPage) press(k key.Key) {
	stage := p.match.Model.Stage
	arrow, isArrow := k.Direction()
	letter, isLetter := p.prefs.keys.Command(k).Direction()
	switch {
	case isArrow:
		p.match.Turn(1, arrow)
	case isLetter:
		p.match.Turn(0, letter)
	case stage == model.Over && p.now.Sub(p.endedAt) < escapeDelay:
	case stage == model.Over && (isConfirm(k) || k == key.Again):
		p.motion = motion{}
		p.Warn(p.match.NextRound(p.now))
		p.resize()
	case stage == model.Over && k == key.Escape, !p.match.Model.Running() && k == key.EndGame:
		p.show(p.menu)
	case k == key.Quit:
		p.pause()
	case isPause(k) || k == key.Enter && stage == model.Paused:
		p.match.SetPaused(stage != model.Paused, p.now)
		p.resize()
	}
}

func (p *couchPage) toggles(k key.Key) bool { return isPause(k) }

func (p *couchPage) pause() { p.match.SetPaused(true, p.now) }

func (p *couchPage) prepareSuspend() bool {
	p.pause()
	return true
}

func (p *couchPage) resize() {
	sized := p.format != screen.Format{} // it is not, at the start of the program
	if b := p.match.Model.Board; p.format.Hidden || sized && !view.NewLayout(p.format, b.Rows, b.Cols).Fits {
		p.pause()
	}
}

func (p *couchPage) tick() {
	for _, e := range p.match.Tick(p.now) {
		switch e.Kind {
		case model.CountedDown:
			p.host.Play(audio.Beep)
		case model.Ate:
			p.host.Play(audio.Eat)
		case model.RivalsMoved:
			p.motion.react(e, &p.match.Model, p.shell)
		case model.Ended:
			p.endedAt = p.now
			p.host.Play(audio.Win)
		}
	}
}

// status has the key for quitting pause first, since it lies beside the first player's.
func (p *couchPage) status() status {
	g := &p.match.Model
	deadlines := append(p.motion.deadlines(), p.match.Deadline(p.now))
	return status{inGame: true, twoPlayers: true, asksToQuit: g.Running(), music: g.Stage == model.Moving, deadlines: deadlines}
}

func (p *couchPage) draw(c view.Canvas) *footer {
	g := &p.match.Model
	layout := p.motion.layout(c, g, p.now)
	if !layout.Fits {
		c.Panel(view.Panel{Title: c.Say(view.Alert, "Terminal too small"), Lines: []view.Line{c.Say(view.Plain, "It needs to be %s.", formatSize(layout.Needs))}})
		return nil
	}
	c.Labels = []string{"P1", "P2"}
	c.Status(layout, p.score(), p.clock())
	below := p.motion.draw(c, layout, g, p.now)
	quit := p.prefs.label(key.Quit)
	switch g.Stage {
	case model.Over:
		title, why := p.describeRound()
		c.Panel(overBoard(endPanel(title, why, p.score(), nil, p.Keys("Enter", "next round", "Esc", "menu", quit, "quit")), layout, g))
	case model.Paused:
		keys := p.Keys(p.prefs.label(key.Pause), "resume", p.prefs.label(key.EndGame), "end game", quit, "quit")
		c.Panel(overBoard(endPanel(p.Say(view.Accent, "Paused"), "", keys), layout, g))
	default:
		return &footer{below, p.Keys(p.prefs.label(key.Pause), "pause")}
	}
	return &footer{y: below}
}

func (p *couchPage) score() view.Line {
	wins := p.match.Wins
	return view.Text(view.Dim, "P1 ").Then(view.Strong, strconv.Itoa(wins[0])+" : "+strconv.Itoa(wins[1])).Then(view.Dim, " P2")
}

func (p *couchPage) clock() view.Line {
	g := &p.match.Model
	if g.Joined.Mode != wire.Duel {
		return nil
	}
	return p.Compose(view.Dim, "%s left", view.Text(view.Strong, formatClock(max(wire.DuelTime-g.Elapsed, 0))))
}

func (p *couchPage) describeRound() (title view.Line, why string) {
	m := p.match
	if m.Winner == game.NoSnake {
		return p.Say(view.Accent, "Draw"), p.T(describeDraw(m.Cause))
	}
	players := m.Model.Room.Players
	killer := displayName(p.Translator, players[m.Killer], "")
	return p.Say(view.Accent, "%s wins", players[m.Winner].Name), describeLoss(p.Translator, m.Cause, players[1-m.Winner].Name, killer)
}
