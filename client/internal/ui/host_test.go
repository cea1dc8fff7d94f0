package ui

import (
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// clubStandings are those of 25 people in a world with teams and a password. The second of them, or else a spectator, is the host.
func clubStandings(stage wire.Stage, teams, own int) wire.Standings {
	s := standingsOf(stage, 25, own)
	s.Settings = wire.Settings{Mode: wire.World, Rounds: 3, Seconds: 90, Teams: teams, Skill: wire.NormalSkill}
	s.Teams, s.Locked, s.Hosting = make([]int, teams), true, own == 1 || own < 0
	for i := range s.People {
		p := &s.People[i]
		p.Queue, p.Host, p.Team = 0, p.Host && own >= 0, 1+(i+1)%teams
		s.Teams[p.Team-1] += p.Points
	}
	return s
}

// inClub is in a world in which Boa is in the first team, and the other snakes in the second.
func inClub(request play.Request, standings wire.Standings, seat int) *world {
	request.Room = "den"
	w := &world{rig: asking(request)}
	w.hear(wire.Welcome{Dialect: w.dialect, Live: live.Version}, wire.Joined{Mode: wire.World, Speed: wire.Normal, Room: "den", Snake: seat, Token: secretToken, Stay: true}, standings)
	w.update = newWorld(0, live.Geometry{Rows: 120, Cols: 160, WindowRows: 33, WindowCols: 49}, game.Point{Row: 60, Col: 80}).update
	for i := range w.update.Entered {
		w.update.Entered[i].Team = min(i+1, 2)
	}
	return w.send().move(game.Right)
}

func clubMember(stage wire.Stage, own int) *rig {
	return inClub(play.Request{}, clubStandings(stage, 2, own), -1).rig
}

func clubProjector(stage wire.Stage, teams int) *rig {
	return inClub(play.Request{Watch: true}, clubStandings(stage, teams, -1), -1).rig
}

func teamPlayer() *rig { return inClub(play.Request{}, clubStandings(wire.Playing, 2, 2), 0).rig }

func (r *rig) turnedAway(reason wire.Reason, why string) *rig {
	return r.hear(wire.Welcome{Dialect: r.dialect, Live: live.Version}, wire.Goodbye{Reason: reason, Text: why}).end(errors.New("no game"))
}

func lockedOut() *rig {
	return asking(play.Request{Join: wire.Join{Room: "den"}}).turnedAway(wire.Locked, "that room has a password")
}

func nameless() *rig {
	return newRig(Setup{Request: play.Request{Addr: serverAddr, Join: wire.Join{Room: "den"}}}, saved.Report{})
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"host":           func() *rig { return clubMember(wire.Gathering, 1).do("o") },
		"host-remove":    func() *rig { return clubMember(wire.Gathering, 1).do("o Up Up Up Right Enter") },
		"host-projector": func() *rig { return clubProjector(wire.Gathering, 2).do("200x55 o Up Up Up Up sesame") },
		"host-projector-waiting": func() *rig {
			held := clubStandings(wire.Gathering, 3, -1)
			held.Held = true
			return inClub(play.Request{Watch: true}, held, -1).rig
		},
		"open-room-watch": func() *rig {
			r := fresh()
			r.show(newOpenRoomPage(newRoomsPage(r.shell, serverAddr, r.menu)))
			return r.do("den Up Up sesame Down Right")
		},
		"password": func() *rig {
			return lockedOut().do("barley Enter").turnedAway(wire.Locked, "that is not the room's password")
		},
		"your-name": nameless,
		"not-as-asked": func() *rig {
			return inClub(play.Request{Asked: wire.Settings{Mode: wire.Duel}}, clubStandings(wire.Gathering, 2, 2), -1).rig
		},
		"teams":              func() *rig { return clubMember(wire.Gathering, 1) },
		"teams-projector":    func() *rig { return clubProjector(wire.Gathering, 4).do("200x55") },
		"teams-podium":       func() *rig { return clubMember(wire.Podium, 20) },
		"teams-podium-large": func() *rig { return clubProjector(wire.Podium, 3).do("200x55") },
		"teams-world":        teamPlayer,
		"teams-world-large":  func() *rig { return clubProjector(wire.Playing, 2).do("200x55") },
	})
}

func (r *rig) wantAsked(t *testing.T, want string) *rig {
	t.Helper()
	if asked := r.asked(); !strings.Contains(asked, want) || want == "" && strings.Contains(asked, `"host"`) {
		t.Errorf("asked %s, want %q", asked, want)
	}
	return r
}

func (r *rig) wantText(t *testing.T, want string, shown bool) *rig {
	t.Helper()
	if text := r.text(); strings.Contains(text, want) != shown {
		t.Errorf("want %q shown: %v, in\n%s", want, shown, text)
	}
	return r
}

func TestTheHostsCommands(t *testing.T) {
	for script, want := range map[string]string{
		"g":                                 startMessage,
		"o Enter":                           startMessage,
		"o Down Enter":                      `"action":"hold"`,
		"o Down Down Enter":                 "",
		"o Down Down Enter Enter 200ms":     `"action":"restart"`,
		"o Down Down Down Left Enter":       "", // another mode would lose the points
		"o Down Down Down Down Right":       "",
		"o Down Down Down Down Right Enter": `{"mode":"world","rounds":4,"seconds":90,"skill":"normal","teams":2}`,
		"o Up Enter":                        `"action":"forgive"`,
		"o Up Up Up Enter Enter 200ms":      "",
		"o Up Up Up Left Enter Esc":         "",
		"o Up Up Up Left Enter Enter 200ms": `"action":"remove","name":"보라"`,
		"o Up Up Left Enter Enter 200ms":    `"action":"hand_over","name":"보라"`,
		"o Up Up Up Up quoq Enter":          `"action":"lock","password":"quoq"`,
		"o Up Up Up Up Enter Enter 200ms":   `"action":"lock"}`,
	} {
		t.Run(script, func(t *testing.T) { clubProjector(wire.Gathering, 2).do(script).wantAsked(t, want) })
	}
	clubMember(wire.Gathering, 2).do("o").wantText(t, "Host's page", false)
	clubProjector(wire.Gathering, 2).do("o").hear(clubStandings(wire.Gathering, 2, 2)).wantText(t, "Host's page", false)
}

func TestAPasswordIsKeptForOneRoomAndOneRun(t *testing.T) {
	r := lockedOut().do("sesame").wantText(t, "sesame", false).do("Enter").turnedAway(wire.Full, "it is full").wantAsked(t, `"password":"sesame"`)
	r.do("r").welcome().wantAsked(t, `"password":"sesame"`)
	r.startGame(gameSetup{request: r.newRequest("other.example:7625", false)})
	if asked := r.welcome().asked(); strings.Contains(asked, "sesame") || !strings.Contains(asked, `"room":"den"`) {
		t.Errorf("another server was asked %s", asked)
	}
}

func TestANameIsAskedForOnceAndCanBeChanged(t *testing.T) {
	r := nameless().do("Mina Enter").welcome().wantAsked(t, `"name":"Mina"`)
	if r.disk.Options.Name != "Mina" {
		t.Errorf("saved %q", r.disk.Options.Name)
	}
	nameless().do("Enter").turnedAway(wire.Full, "it is full").do("r").wantText(t, "Your name", false)
	clubMember(wire.Gathering, 2).do("n quinn Enter").wantAsked(t, `{"type":"choose","name":"quinn"}`).do("c").wantAsked(t, `{"type":"choose","team":1}`)
}

func TestTeammatesLookAlikeAndAreNotHunted(t *testing.T) {
	r := teamPlayer()
	_, _, badge := r.find("++ Purple")
	_, _, mate := r.find("+>")
	_, _, rival := r.find("=v")
	if mate.Bg != badge.Bg || rival.Bg == badge.Bg || rival.Char != '=' {
		t.Errorf("the badge is %+v, a teammate %+v and a rival %+v in\n%s", badge, mate, rival, r.text())
	}
	if _, view := r.match().game.BotView(); len(view.Rivals) != 1 || view.Rivals[0].Heading != game.Down {
		t.Errorf("the autopilot's rivals are %+v, want only Boa", view.Rivals)
	}
}

func TestThePagesFollowAChangeOfMode(t *testing.T) {
	s := member(wire.Gathering, 5, 1)
	w := &world{rig: s.do("o").rig, update: inClub(play.Request{}, wire.Standings{}, -1).update}
	w.hear(wire.Joined{Mode: wire.World, Speed: wire.Normal, Room: "den", Snake: -1, Stay: true})
	w.send().wantText(t, "Host's page", true).do("Esc").hear(standingsOf(wire.Playing, 5, 1)).wantText(t, "61 snakes", true)
	s.game = newDuel()
	s.reseat(-1).idle(time.Second).want(t, "duel", "not 61 snakes")
}

func TestEachRoundsResultsAreKeptOnce(t *testing.T) {
	r, last := clubProjector(wire.Gathering, 2), clubStandings(wire.Podium, 2, -1)
	r.hear(clubStandings(wire.Gathering, 2, -1), clubStandings(wire.Playing, 2, -1), last, last)
	if len(r.rounds) != 2 || !r.rounds[0].Missed || r.rounds[0].Number != 1 || r.rounds[1].Missed || r.rounds[1].Number != 2 {
		t.Errorf("kept %+v", r.rounds)
	}
}
