package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/play"
	"netsnake/wire"
	"netsnake/wire/live"
)

func (s *stream) lists(rooms ...wire.Room) *stream {
	s.idle(listInterval).answer(serverAddr, query.Listing{List: wire.Rooms{Rooms: rooms}})
	return s
}

// welcome answers a new connection.
func (s *stream) welcome() *stream {
	return s.says(wire.Welcome{Dialect: s.dialect, Live: live.Version})
}

func TestSpectatorWaitsForHours(t *testing.T) {
	r := asking(play.Request{Watch: true})
	for i := range 2000 {
		want := "connection refused"
		if i%2 == 1 {
			want = nobodyPlays
			r.welcome().hear(wire.Goodbye{Reason: wire.Refused})
		}
		r.end(errors.New("connect: connection refused")).asked()
		r.wait(retryInterval)
		if done, err := r.Done(); done || err != nil || !strings.Contains(r.asked(), "connect:") || !strings.Contains(r.text(), want) {
			t.Fatalf("attempt %d: %v, %v:\n%s", i, done, err, r.text())
		}
	}
}

func TestProjectorFollowsTheAction(t *testing.T) {
	duel, club := wire.Room{ID: 1, Mode: wire.Duel, People: 2}, wire.Room{ID: 2, Mode: wire.World, Name: "club", People: 25}
	s := liveDuel(-1).lists(club, duel).wantCalls(t, "leave", 0) // a duel is seen to its end
	s.says(wire.Result{Duel: wire.Verdict{Winner: ann, Cause: wire.HitWall}}).want(t, "ann wins").do("3s").welcome().wantCalls(t, `"id":2`, 1)

	arena := wire.Room{ID: 3, Mode: wire.Arena, People: 2}
	s = newStream(wire.Arena, -1, newDuel(), wire.Roster{})
	s.lists(wire.Room{ID: 4, Mode: wire.World, People: 3}, arena).wantCalls(t, "leave", 0)
	s.lists(club, arena).welcome().wantCalls(t, `"id":2`, 1)
}

func TestARoomThatWasChosenIsKept(t *testing.T) {
	rooms := []wire.Room{{ID: 1, Mode: wire.Arena, People: 6}, {ID: 2, Mode: wire.Arena, People: 2}, {ID: 3, Mode: wire.Arena, People: 1}}
	s := newStream(wire.Arena, -1, newDuel(), wire.Roster{}).do("Down").want(t, "no other room")
	s.lists(rooms...).do("Up").welcome().wantCalls(t, `"id":3`, 1).says(s.joined).snapshot()
	s.lists(rooms...).wantCalls(t, "leave", 0).do("Enter").lists(rooms...).welcome().wantCalls(t, `"id":1`, 1)

	onlooker(wire.Playing, 3).idle(time.Minute).wantCalls(t, "rooms:", 0)
}

func TestTheAddressShownIsOneThatOthersCanType(t *testing.T) {
	for addr, want := range map[string]string{
		"localhost:7625": "192.0.2.7", "127.0.0.1:9000": "192.0.2.7:9000", "[::1]:7625": "192.0.2.7", "0.0.0.0:7625": "192.0.2.7",
		"snake.example:7625": "snake.example", "[2001:db8::7]:9000": "[2001:db8::7]:9000",
	} {
		if got := publicAddress(addr, "192.0.2.7"); got != want {
			t.Errorf("%s is shown as %s, want %s", addr, got, want)
		}
	}
}

func TestOnlyAHarmlessNameIsPutInACommand(t *testing.T) {
	for room, want := range map[string]string{
		"club": "--room club", "뱀-2": "--room 뱀-2", "Ann's den": `--room "Ann's den"`,
		"!!": "Room !!", "$&calc": "Room $&calc", "%PATH%": "Room %PATH%", "~": "Room ~", "{a,b}": "Room {a,b}", `a"b`: `Room a"b`,
	} {
		r := asking(play.Request{Join: wire.Join{Room: room}, Watch: true}).end(errors.New("no answer"))
		if text := r.text(); !strings.Contains(text, want+"\n") {
			t.Errorf("want %s in\n%s", want, text)
		}
	}
}

func TestAnIdleProjectorInvitesToAGameWithRoomForAll(t *testing.T) {
	r := asking(play.Request{Watch: true}).welcome().hear(wire.Goodbye{Reason: wire.Refused}).end(errors.New("no game"))
	if text := r.answer(serverAddr, query.Listing{}).text(); !strings.Contains(text, "--mode world") {
		t.Error(text)
	}
}

func TestListThatComesAfterTheSpectatorHasLeftStartsNothing(t *testing.T) {
	r := asking(play.Request{Watch: true}).welcome().hear(wire.Goodbye{Reason: wire.Refused}).end(errors.New("no game")).do("Esc")
	r.answer(serverAddr, query.Listing{List: wire.Rooms{Rooms: []wire.Room{{ID: 2, Mode: wire.World, People: 25}}}})
	if text := r.text(); !strings.Contains(text, "Play here") {
		t.Error(text)
	}
}

func TestStandingsOutlastTheirServerUntilThereIsAnotherGame(t *testing.T) {
	for stage, want := range map[wire.Stage]string{wire.Podium: "Mina wins!", wire.Playing: "Standings"} {
		s := onlooker(stage, 6).do("80x23").says(wire.Goodbye{Reason: wire.Stopping, Text: "the server is stopping"})
		for range 3 {
			s.end(errors.New("connection refused"))
			s.want(t, want, "player 6", "Waiting for a game", "not ready").do("3s").want(t, want, "player 6")
		}
		s.welcome().says(s.joined, wire.Roster{}).snapshot().want(t, "not "+want).says(wire.Goodbye{Reason: wire.Idle})
		s.do("3s").want(t, "Waiting for a game", "not "+want)
	}
}

func TestProjectorGoesToAListedRoomWithoutWaiting(t *testing.T) {
	r := asking(play.Request{Watch: true})
	r.welcome().do("1ms").hear(wire.Goodbye{Reason: wire.Refused}).end(errors.New("no public game"))
	r.answer("snake.example:7625", query.Listing{List: wire.Rooms{Rooms: []wire.Room{{ID: 2, Mode: wire.World, Name: "club", People: 25}}}})
	if asked := r.welcome().asked(); !strings.Contains(asked, `"id":2`) {
		t.Errorf("asked %s", asked)
	}
}

func TestProjectorThatArrivesAtAPodiumStaysForIt(t *testing.T) {
	s := &stream{rig: asking(play.Request{Watch: true}), game: newDuel()}
	s.joined, s.began = wire.Joined{Mode: wire.Duel, Speed: wire.Normal, Snake: -1, Token: secretToken, Stay: true}, s.clock
	s.welcome().says(s.joined, wire.Roster{Waiting: true}, standingsOf(wire.Podium, 2, -1)).snapshot().want(t, "After 3 rounds")
	rooms := []wire.Room{{ID: 1, Mode: wire.Arena, People: 6}, {ID: 2, Mode: wire.Duel, People: 2}}
	s.lists(rooms...).wantCalls(t, "leave", 0).idle(podiumShown).lists(rooms...).welcome().wantCalls(t, `"id":1`, 1)
}

func TestProjectorThatWasSentAwayWaitsForAKey(t *testing.T) {
	for _, reason := range []wire.Reason{wire.Kicked, wire.Banned} {
		s := liveDuel(-1)
		s.asked()
		s.says(wire.Goodbye{Reason: reason, Text: "the operator has sent you away"}).idle(time.Minute)
		s.want(t, "sent you away").wantCalls(t, "connect:", 0).do("Enter").wantCalls(t, "connect:", 1)
	}
}
