package ui

import (
	"cmp"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game/level"
	"netsnake/wire"
)

const (
	// burstPhase is each half of the effect round a meal.
	burstPhase = 180 * time.Millisecond

	// lagLimit is how late a frame may be before the player is told. Resending a
	// packet that is lost once or twice takes less.
	lagLimit = 1500 * time.Millisecond

	// suspendTimeout bounds the wait for a server to confirm a pause before Ctrl-Z takes effect.
	suspendTimeout = time.Second
)

const ignoredTurnsHint text.Message = "The server ignores your turns. If it was built with other key codes, give them with --keys or --header."

// A gameSetup says which game to start.
type gameSetup struct {
	addr    string // empty for a local game
	request play.Request
	level   *level.Level // nil unless the player chose one: see onLevel
	back    page         // where the player came from

	quitOnFailure bool       // end the program if the game cannot start
	projector     *projector // nil unless the request is to watch
}

// A gameHost is the part of the Host that a game needs.
type gameHost interface {
	Network
	ConnectLevel(l *level.Level, hello []byte)
	FetchRooms(addr string, hello []byte)
	Play(audio.Effect)
	Suspend()
}

// A gamePage shows one game, from connecting to its result.
type gamePage struct {
	basePage
	gameSetup
	view.Translator
	nav   navigator
	host  gameHost
	prefs *preferences

	controller *play.Controller
	game       *model.Game    // the controller's
	ghost      *play.Playback // of the player's best run; nil for none

	now    time.Time
	format screen.Format

	lastHeard     time.Time // when the server last sent anything, or a pause ended
	optionsWarned bool      // the player has been told that the server ignores the options
	burst         view.Burst
	burstAt       time.Time
	glide         glide
	suspendAt     time.Time // set while Ctrl-Z waits for the pause: when to stop waiting
	repeats       repeatFilter
	question      question
	bench         bench

	endedAt      time.Time
	previousBest int // set when a game or a life ends
}

// A serverConn is a Network's link to one address.
type serverConn struct {
	Network
	addr string
}

func (c serverConn) Connect(node string, hello []byte) {
	c.Network.Connect(cmp.Or(node, c.addr), hello)
}

// newGamePage connects at once.
func newGamePage(nav navigator, host gameHost, prefs *preferences, setup gameSetup, now time.Time) *gamePage {
	if setup.request.Watch && setup.projector == nil {
		setup.projector = &projector{pinned: setup.request.ID != 0}
	}
	var conn play.Conn = serverConn{host, setup.addr}
	if setup.request.OwnLevel {
		conn = levelConn{host, setup.level}
	}
	start := play.Start
	if prefs.replays != nil {
		start = play.StartRecording
	}
	controller := start(setup.request, conn)
	return &gamePage{gameSetup: setup, Translator: prefs.Translator, nav: nav, host: host, prefs: prefs, controller: controller, game: controller.Game(), now: now}
}

func (p *gamePage) receive(events []link.Event, now time.Time) {
	before := *p.game
	p.now, p.lastHeard = now, now
	p.controller.Receive(events, now)
	p.react(&before)
}

func (p *gamePage) tick(now time.Time) {
	g, before := p.game, *p.game
	p.now = now
	p.controller.Tick(now)
	p.react(&before)
	p.expireQuestion()

	if p.tickProjector() {
		return
	}
	if !p.suspendAt.IsZero() && (g.PauseConfirmed || g.Stage != model.Paused || !now.Before(p.suspendAt)) {
		p.suspendAt = time.Time{}
		p.host.Suspend()
	}
	if g.Running() && g.IgnoresOptions && !p.optionsWarned {
		p.optionsWarned = true
		if o := p.prefs.options; o.Mode != wire.Solo || o.Speed != wire.Normal {
			p.notifyMissing("This server speaks only the classic protocol, which has no modes or speeds.", "With --classic, the protocol has no modes or speeds.")
		}
	}
	p.pauseIfTooSmall()
}

// react plays the sounds and saves what is due, given how the game has changed.
func (p *gamePage) react(before *model.Game) {
	g := p.game
	if !p.format.Busy { // whole steps take half the bytes
		p.glide.observe(before, g, p.now)
	}
	if recent := p.prefs.state.Recent; p.addr != "" && g.Started && !before.Started && (len(recent) == 0 || recent[0] != p.addr) {
		addr := p.addr
		p.prefs.update(func(s *saved.State) { s.Visit(addr) })
	}
	if g.Countdown != before.Countdown && g.Countdown > 0 {
		p.host.Play(audio.Beep)
	}
	if g.Meals > before.Meals {
		p.host.Play(audio.Eat)
		p.burst, p.burstAt = view.Burst{At: g.Own.Head, Gain: g.Score - before.Score}, p.now
	}
	if g.Visible() && !before.Visible() && p.request.Level != "" && g.Joined.Level == "" {
		p.nav.notify("This game has no level: the server is too old, or the room was open already.")
	}
	if g.IgnoresTurns && !before.IgnoresTurns {
		p.nav.notify(ignoredTurnsHint)
	}
	p.reactToServer(before)
	p.runGhost(before)
	p.reactToStay(before)
	if g.Stage == model.Over && before.Stage != model.Over {
		p.finish()
	}
	if before.AwaitsRank && !g.AwaitsRank {
		p.host.Leave()
	}
}

func (p *gamePage) resize(format screen.Format) {
	p.format = format
	p.pauseIfTooSmall()
}

func (p *gamePage) pauseIfTooSmall() {
	if b := p.game.Board; p.game.Visible() && !view.NewLayout(p.format, b.Rows, b.Cols).Fits {
		p.pause()
	}
}

func (p *gamePage) pause() { p.controller.Pause(p.now) }

// prepareSuspend leaves a game that it cannot pause: the original server can
// crash if a player stays connected long after the snake has died.
func (p *gamePage) prepareSuspend() bool {
	p.question = question{}
	p.pause()
	if p.game.Stage != model.Paused {
		p.leave()
	}
	p.suspendAt = p.now.Add(suspendTimeout)
	p.tick(p.now)
	return false
}

func (p *gamePage) prepareQuit() { p.leave() }

func (p *gamePage) status() status {
	s := status{inGame: true, asksToQuit: p.mustAsk(), music: p.game.Stage == model.Moving && !p.game.Series.BetweenRounds()}
	s.beat = p.beat()
	s.deadlines = []time.Time{
		p.controller.Deadline(), p.burstAt.Add(burstPhase), p.burstAt.Add(2 * burstPhase), p.suspendAt, p.question.until,
		p.glide.ownUntil, p.glide.rivalsUntil, p.bench.stageAt.Add(endShown),
	}
	if p.wantsList() {
		s.deadlines = append(s.deadlines, p.projector.listAt)
	}
	if p.expectsFrames() {
		s.deadlines = append(s.deadlines, p.lagWarningAt())
	}
	if p.willRetry() {
		s.deadlines = append(s.deadlines, p.retryAt())
	} else {
		s.err = p.game.Outcome.Err
	}
	return s
}

// expectsFrames reports whether silence means trouble. A link with a heartbeat reports its own.
func (p *gamePage) expectsFrames() bool {
	return p.game.Running() && p.game.Link.State == model.Unmonitored
}

func (p *gamePage) lagWarningAt() time.Time { return p.lastHeard.Add(p.game.Delay + lagLimit) }

// notifyMissing tells the player of a feature that the classic protocol lacks, and whose choice that protocol was.
func (p *gamePage) notifyMissing(byServer, byFlag text.Message) {
	if p.request.Classic {
		p.nav.notify(byFlag)
	} else {
		p.nav.notify(byServer)
	}
}
