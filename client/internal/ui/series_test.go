package ui

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"
	"unicode"

	"netsnake/client/internal/play"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

const (
	readyMessage = `{"type":"ready"}`
	startMessage = `{"type":"ready","start":true}`
)

// standingsOf returns standings of n people, of whom the player is at index own.
func standingsOf(stage wire.Stage, n, own int) wire.Standings {
	names := []string{"Mina", "보라", "WWWWWWWWWWWWWWWW", "\x1b[2JZoë and the rest of it"}
	s := wire.Standings{Stage: stage, Round: 2, Rounds: 3, Hosting: own == 1}
	for i := range n {
		p := wire.Standing{Name: fmt.Sprint("player ", i+1), Points: 2 * (n - i), Gained: n - i, Ready: i%3 == 0 && i != own, Queue: i + 1, You: i == own, Host: i == 1}
		if i < len(names) {
			p.Name = names[i]
		}
		s.People = append(s.People, p)
	}
	return s
}

// inRoom plays the opening of a series of duels, in which the client has no seat.
func inRoom(request play.Request, standings wire.Standings) *stream {
	request.Room = "den"
	s := &stream{rig: asking(request), game: newDuel(), roundTrip: 83 * time.Millisecond}
	s.joined, s.began = wire.Joined{Mode: wire.Duel, Speed: wire.Normal, Room: "den", Snake: -1, Token: secretToken, Stay: true}, s.clock
	s.hear(wire.Welcome{Dialect: s.dialect, Live: live.Version}, s.joined, wire.Roster{Players: []wire.Player{ann, bora}}, standings)
	return s.snapshot()
}

func member(stage wire.Stage, n, own int) *stream {
	return inRoom(play.Request{}, standingsOf(stage, n, own))
}

func onlooker(stage wire.Stage, n int) *stream {
	return inRoom(play.Request{Watch: true}, standingsOf(stage, n, -1))
}

func (s *stream) reseat(snake int) *stream {
	s.joined.Snake = snake
	return s.says(s.joined).snapshot()
}

var lostToBora = wire.Result{Cause: wire.HitWall, Score: 10, Length: 4, Heading: int(game.Up), Duel: wire.Verdict{Winner: bora, Cause: wire.HitWall}}

// playAndLose gives the player a seat in a new duel, in which it eats once.
func (s *stream) playAndLose() *stream {
	s.game = newDuel()
	return s.says(standingsOf(wire.Playing, 25, 7)).reseat(0).tick(10).says(lostToBora).reseat(-1).says(standingsOf(wire.Gathering, 25, 7))
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"series-25":             func() *rig { return member(wire.Gathering, 25, 7).playAndLose().idle(2 * time.Second).rig },
		"series-64":             func() *rig { return member(wire.Gathering, 64, 1).rig },
		"series-just-lost":      func() *rig { return member(wire.Gathering, 25, 7).playAndLose().rig },
		"series-waiting":        func() *rig { return member(wire.Playing, 25, 2).tick(2).rig },
		"series-waiting-wide":   func() *rig { return member(wire.Playing, 25, 2).tick(2).do("120x30").rig },
		"series-podium":         func() *rig { return member(wire.Podium, 64, 50).rig },
		"series-podium-large":   func() *rig { return onlooker(wire.Podium, 25).do("200x55").rig },
		"series-projector":      func() *rig { return onlooker(wire.Playing, 25).tick(2).rig },
		"series-projector-wide": func() *rig { return onlooker(wire.Gathering, 25).do("200x55").rig },
		"room-full":             fullRoom,
	})
}

func fullRoom() *rig {
	r := asking(play.Request{Join: wire.Join{Room: "den"}})
	return r.hear(wire.Welcome{Dialect: r.dialect, Live: live.Version}, wire.Goodbye{Reason: wire.Full, Text: `the room "den" is full`}).end(errors.New("no game"))
}

func TestEverybodySeesTheirOwnLineAmongAnyNumber(t *testing.T) {
	for _, stage := range []wire.Stage{wire.Gathering, wire.Podium} {
		for _, n := range []int{5, 25, 64, 128} {
			for own := 4; own < n; own++ {
				member(stage, n, own).want(t, fmt.Sprintf("%d player", own+1), fmt.Sprintf("of %d, with %d points", n, 2*(n-own)))
			}
		}
	}
	member(wire.Gathering, 64, 0).want(t, "64 player 64", "not more")
	member(wire.Gathering, 5000, 0).want(t, "of 128,", " more", "not \x1b")
}

func FuzzStandings(f *testing.F) {
	for _, stage := range []wire.Stage{wire.Gathering, wire.Playing, wire.Podium} {
		seed, _ := json.Marshal(standingsOf(stage, 4, 1))
		f.Add(seed, uint8(80), uint8(24), stage == wire.Podium)
	}
	f.Fuzz(func(t *testing.T, message []byte, width, height uint8, watch bool) {
		var standings wire.Standings
		if json.Unmarshal(message, &standings) != nil {
			return
		}
		r := inRoom(play.Request{Watch: watch}, standings)
		for _, step := range []string{fmt.Sprintf("%dx%d", width, height), "t", "200x55"} {
			if text := r.do(step).text(); strings.ContainsFunc(text, func(c rune) bool { return c != '\n' && unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
				t.Errorf("%q", text)
			}
		}
	})
}

func TestAbsurdStandingsCanBeDrawn(t *testing.T) {
	for _, stage := range []wire.Stage{wire.Gathering, wire.Playing, wire.Podium, "later"} {
		for _, people := range [][]wire.Standing{nil, {{You: true, Points: -1, Queue: -5}, {Points: 1 << 30, Gained: 1 << 30, Queue: 1 << 30}}} {
			inRoom(play.Request{}, wire.Standings{Stage: stage, Round: -1, Clock: 1 << 30, People: people}).do("200x55 t 80x24").want(t, "Enter")
		}
	}
}

func TestThoseWhoWaitForTheFirstRoundSeeHowToJoin(t *testing.T) {
	const invitation = "netsnake snake.example --room den"
	member(wire.Gathering, 2, 1).want(t, invitation).playAndLose().idle(2*time.Second).want(t, "not "+invitation)
}

func TestEachLifeCountsOnce(t *testing.T) {
	s, ranked := member(wire.Gathering, 25, 7), lostToBora
	ranked.Rank = 3
	s.playAndLose().says(ranked).drop().comeBack().says(lostToBora).idle(2*time.Second).want(t, "You lose", "Number 3")
	if calls := s.asked(); strings.Count(calls, "lose") != 1 || strings.Count(calls, "eat") != 1 || strings.Contains(calls, "leave") {
		t.Errorf("asked %s", calls)
	}
	if len(s.disk.Bests) != 1 || s.disk.Bests[0].Score != 10 {
		t.Errorf("saved %+v", s.disk.Bests)
	}
	s.playAndLose().idle(2*time.Second).want(t, "You lose", "not New best", "not Number 3")
	if calls := s.asked(); strings.Count(calls, "lose") != 1 || strings.Count(calls, "eat") != 1 {
		t.Errorf("a second life just like the first asked %s", calls)
	}
}

func TestKeysBetweenGames(t *testing.T) {
	member(wire.Gathering, 25, 7).do("g").wantCalls(t, startMessage, 0).do("Enter").wantCalls(t, readyMessage, 1).want(t, "not start now")
	member(wire.Gathering, 25, 1).want(t, "g start now", "You play next").do("g").wantCalls(t, startMessage, 1)
	member(wire.Playing, 25, 2).want(t, "3rd in the queue", "not player 25").do("t").want(t, "player 25").do("Esc").want(t, "not player 25", "not Leave?")
	member(wire.Gathering, 25, 7).do("Esc").want(t, "Leave?").do("Enter").want(t, "Play here")
	member(wire.Gathering, 25, 7).playAndLose().do("Esc").want(t, "not Leave?")
}

func TestTheAutopilotIsReadyUntilItsPodium(t *testing.T) {
	s, podium := inRoom(play.Request{Join: wire.Join{Bot: true}}, standingsOf(wire.Podium, 3, 1)), standingsOf(wire.Podium, 3, 1)
	s.idle(1500*time.Millisecond).wantCalls(t, readyMessage, 1)
	podium.People[0].Bot = true
	s.says(standingsOf(wire.Playing, 3, 1), podium).idle(5*time.Second).wantCalls(t, readyMessage, 0)
	s.says(standingsOf(wire.Podium, 3, 1)).idle(1500*time.Millisecond).wantCalls(t, readyMessage, 1) // a person wants another
}

func TestAFullRoomCanBeWatched(t *testing.T) {
	r := fullRoom()
	if done, _ := r.Done(); done {
		t.Fatal("it quit")
	}
	if asked := r.do("Enter").welcome().asked(); !strings.Contains(asked, `{"type":"watch","room":"den","live":true,"stay":true}`) {
		t.Errorf("asked %s", asked)
	}
}

func TestThePodiumStaysWhenTheServerStops(t *testing.T) {
	s := member(wire.Podium, 6, 4).do("80x23").says(wire.Goodbye{Reason: wire.Stopping, Text: "the server stopped"})
	s.end(nil)
	s.want(t, "Mina wins!", "player 6", "because the server stopped", "Enter join again", "not ready")
}

func TestLifeKeepsItsTimeWhenItsSeatIsTakenAtOnce(t *testing.T) {
	g, _ := game.NewArena(game.Config{Rows: 20, Cols: 30, Delay: wire.SharedDelay, MinDelay: wire.SharedDelay}, 1)
	g.Spawn(0)
	g.Freeze(0, 2)
	s := newStream(wire.Arena, 0, g, wire.Roster{Players: []wire.Player{ann}}).tick(6)
	g.Step()
	g.Remove(0)
	g.Spawn(0) // another player's, in the same update
	g.Freeze(0, 8)
	s.flush().says(wire.Result{Cause: wire.HitRival})
	if elapsed := s.match().game.Elapsed; elapsed < 4*wire.SharedDelay {
		t.Errorf("the life lasted %v", elapsed)
	}
}
