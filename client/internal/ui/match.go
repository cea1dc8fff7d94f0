package ui

import (
	"cmp"
	"slices"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// suspendTimeout bounds the wait for a server to confirm a pause before Ctrl-Z takes effect.
const suspendTimeout = time.Second

const ignoredTurnsHint text.Message = "The server ignores your turns. If it was built with other key codes, give them with --keys or --header."

// A gameSetup says which game to start.
type gameSetup struct {
	request play.Request
	back    page // where the player came from

	quitOnFailure bool   // end the program if the game cannot start
	showRooms     func() // if it is not nil, a welcome leads there in place of the game
}

// A match is one visit to a game, from connecting to its result. Its pages embed it, and each adds its own keys
// and drawing: see turnPage. The match itself reacts to the game's events, whichever of them is showing.
type match struct {
	basePage
	gameSetup
	view.Translator

	controller   *play.Controller
	game         *model.Game    // the controller's
	projector    *projectorPage // nil unless the request is to watch
	records      records
	ghost        ghost
	motion       motion
	repeats      repeatFilter
	hasDashed    bool
	comparedRoom bool // with what the player has asked for

	heardAt     time.Time // when the server last sent anything, or a pause ended
	stageAt     time.Time // when the series reached its stage, or the player arrived
	lifeEndedAt time.Time
	endedAt     time.Time
	suspendAt   time.Time // set while Ctrl-Z waits for the pause: when to stop waiting
}

// startGame connects, once a player who enters a named room has been asked for a name. A spectator gets a projector.
func (s *shell) startGame(setup gameSetup) {
	s.takePassword(&setup.request)
	if s.askForName(setup) {
		return
	}
	var projector *projectorPage
	if setup.request.Watch {
		projector = &projectorPage{pinned: setup.request.ID != 0}
	}
	s.startMatch(setup, projector)
}

func (s *shell) startMatch(setup gameSetup, projector *projectorPage) {
	controller := play.Start(s.withPassword(setup.request), s.host)
	m := &match{basePage: basePage{s}, gameSetup: setup, Translator: s.prefs.Translator, controller: controller, game: controller.Game(), projector: projector}
	m.records = records{shell: s, request: setup.request, controller: controller, game: m.game}
	if projector != nil {
		projector.audience = audience{match: m}
	}
	s.clearNotice()
	m.turnPage()
}

// An overlay is a page that somebody who watches has opened. It stays until the player has a snake, or the game is over.
type overlay interface{ coversGame() }

// turnPage shows the page for the part that the player now has in the game.
func (m *match) turnPage() {
	_, covered := m.page.(overlay)
	switch g := m.game; {
	case covered && g.Watching && g.Running():
	case m.projector != nil && (g.Stage != model.Over || m.projector.willRetry()):
		m.page = m.projector
	case g.Stage == model.Over:
		m.page = resultPage{m}
	case !g.Visible():
		m.page = connectingPage{m}
	case g.Waiting():
		m.page = &waitingPage{audience: audience{match: m}}
	default:
		m.page = &playingPage{match: m}
	}
	m.page.resize()
}

func (m *match) receive(events []link.Event) {
	isWelcome := func(e link.Event) bool {
		_, is := e.Message.(wire.Welcome)
		return is
	}
	if m.showRooms != nil && slices.ContainsFunc(events, isWelcome) {
		m.host.Leave()
		m.showRooms()
		return
	}
	m.heardAt = m.now
	m.react(m.controller.Receive(events, m.now))
	if g := m.game; !m.comparedRoom && g.Series.Active() && g.Running() {
		m.comparedRoom = true
		if m.withPassword(m.request).Differs(g.Series.Standings) {
			m.notify("Not as you asked: %s.", describeRoom(m.Translator, g.Series.Standings))
		}
	}
}

func (m *match) tick() {
	g := m.game
	m.react(m.controller.Tick(m.now))
	m.ghost.keepUp(g.Elapsed)
	if !m.suspendAt.IsZero() && (g.PauseConfirmed || g.Stage != model.Paused || !m.now.Before(m.suspendAt)) {
		m.suspendAt = time.Time{}
		m.host.Suspend()
	}
}

// react turns the page, plays the sounds and saves what is due.
func (m *match) react(events []model.Event) {
	g := m.game
	for _, e := range events {
		switch e.Kind {
		case model.Restarted, model.Reseated:
			m.turnPage()
		case model.Shown:
			m.begin()
		case model.CountedDown:
			m.host.Play(audio.Beep)
		case model.OwnMoved, model.RivalsMoved, model.Ate, model.Scored:
			m.motion.react(e, g, m.shell)
		case model.Dashed:
			m.hasDashed = true
			m.host.Play(audio.Whoosh)
		case model.Stood:
			m.host.Play(audio.Skid)
		case model.LifeEnded:
			m.lifeEndedAt = m.now
			if !g.Last.Watched {
				m.records.recordLife(g.Last)
			}
		case model.LifeUnranked:
			m.notify(describeUnranked(g.Last.Unranked))
		case model.StageChanged:
			m.stageAt = m.now
			if g.Series.Stage == wire.Podium && g.Series.Leader() != "" && (g.Spectator || g.Series.OwnSideLeads() && !g.Last.Won) {
				m.host.Play(audio.Win)
			}
		case model.RoundEnded:
			m.host.KeepResults(e.Round)
		case model.Refused:
			m.notify("No: %v.", text.Message(e.Text))
		case model.Announced:
			m.notify("The host says: %s", e.Text)
		case model.OptionsIgnored:
			if o := m.prefs.options; o.Mode != wire.Solo || o.Speed != wire.Normal {
				m.notifyMissing("This server speaks only the classic protocol, which has no modes or speeds.", "With --classic, the protocol has no modes or speeds.")
			}
		case model.TurnsIgnored:
			m.notify(ignoredTurnsHint)
		case model.Ended:
			m.finish()
		case model.RankSettled:
			m.host.Leave()
		}
	}
}

// begin is for the first board.
func (m *match) begin() {
	g := m.game
	m.stageAt = m.now.Add(-endShown) // a newcomer has seen no round end
	if !m.request.Local() {
		m.prefs.visit(m.request.Addr)
	}
	if g.Stage == model.Over {
		return
	}
	m.records.firstOfItsKind = m.prefs.state.Best(scoreKind(g)) == 0
	m.notifyNameProblem()
	if g.Joined.Level != "" && !g.Shared && m.setup.HasReplays {
		m.ghost.open(m.host, g, ghostNames(scoreKind(g)))
	}
	m.turnPage()
}

// finish saves the score and the replay of a game that has just ended, and closes its link unless a rank is to come.
func (m *match) finish() {
	g := m.game
	if !g.AwaitsRank {
		m.host.Leave()
	}
	if m.askAboutServer() || m.askForPassword() {
		return
	}
	m.clearNotice()
	m.endedAt = m.now
	m.records.keepLast()
	if g.Started && !g.Watching {
		m.records.recordLife(g.Life())
	}
	if list, ok := m.back.(*levelsPage); ok && m.records.wonLevel() != nil && !m.request.Bot {
		list.moveTo(cmp.Or(m.records.nextLevel(), m.records.wonLevel()))
	}
	m.turnPage()
	if result, ok := m.page.(resultPage); ok && m.quitOnFailure && !g.Started && g.Outcome.Err != nil && !result.foundRoomFull() {
		m.Quit()
	}
}

// leave gives the game up, unless it is over.
func (m *match) leave() {
	m.controller.Leave()
	m.react(m.controller.Tick(m.now))
}

// goBack leaves, and shows the page that the player came from. The next game is then not the autopilot's.
func (m *match) goBack() {
	m.leave()
	m.setup.Request.Bot = false
	m.show(m.back)
}

// prepareSuspend leaves the game: the original server can crash if a player stays connected long after the snake has died.
func (m *match) prepareSuspend() bool {
	m.leave()
	return true
}

func (m *match) prepareQuit() { m.leave() }

func isPause(k key.Key) bool { return k == key.Pause || k == ' ' || k == key.Escape }

// isDash is true of Space too, since a world has no pause.
func (m *match) isDash(k key.Key) bool {
	return k == key.Dash || k == ' ' && m.game.Joined.Mode == wire.World
}

func (m *match) toggles(k key.Key) bool {
	return isPause(k) && !m.isDash(k) && m.game.Visible() && m.game.Stage != model.Over
}

func (m *match) label(action key.Key) text.Message { return m.prefs.label(action) }

func (m *match) status() status {
	g := m.game
	s := status{inGame: true, music: g.Stage == model.Moving && !g.Series.BetweenRounds()}
	s.board = g
	s.deadlines = append(m.motion.deadlines(), m.controller.Deadline(), m.suspendAt, m.stageAt.Add(endShown))
	if m.format.Busy && g.Room.World != nil && g.Running() && !g.Series.Active() && g.Link.State == model.Good {
		s.beat = beat{g.Room.Ticks, g.Own.Head} // another move is about to come, and nothing is drawn between moves
	}
	return s
}

// notifyMissing tells the player of a feature that the classic protocol lacks, and whose choice that protocol was.
func (m *match) notifyMissing(byServer, byFlag text.Message) {
	if m.request.Classic {
		m.notify(byFlag)
	} else {
		m.notify(byServer)
	}
}

// notifyNameProblem says why a name is not and will not be the player's, if that is so.
func (m *match) notifyNameProblem() {
	switch m.game.Joined.NameStatus {
	case wire.NameTaken:
		m.notify("Somebody else owns the name %s here, so you are an unranked guest. %s", m.request.Name, m.linkHint())
	case wire.NameUnchecked:
		m.notify("The server could not check your name, so you are a guest.")
	case wire.NameMixed:
		m.notify("Nobody can own your name, since it mixes alphabets.")
	case wire.NameTooMany:
		m.notify("You own %d names here already, so anybody can use this one.", wire.MaxOwnedNames)
	}
}
