package ui

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// countdown is how long it is until a solo snake's first move.
const countdown = wire.CountdownFrom * wire.CountdownStep

func moving() *stream { return liveSolo().idle(countdown + 300*time.Millisecond) }

func pausedLive() *stream { return moving().do("p").confirm(2).says(wire.Pause{Paused: true}) }

func waitingLive() *stream {
	return newStream(wire.Duel, 0, newDuel(), wire.Roster{Players: []wire.Player{ann}, Waiting: true, Clock: 9_900})
}

// lostLink ends a duel in which 보라 has crashed with her link down.
func lostLink(own int) *rig {
	s, result := liveDuel(own).tick(3), wire.Result{Duel: wire.Verdict{Winner: ann, Cause: wire.LostLink}}
	switch own {
	case bora.Snake:
		result.Cause, result.Score, result.Length = wire.LostLink, 20, 5
		s.drop().do("2s").hear(s.joined)
	case ann.Snake:
		result.Cause, result.Length = wire.Survived, 3
		fallthrough
	default:
		s.game.Remove(bora.Snake)
		s.flush()
	}
	return s.hear(result)
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"live":                    func() *rig { return moving().rig },
		"live-dense":              func() *rig { return moving().do("40x14").rig },
		"live-smallest":           func() *rig { return moving().do("32x13").rig },
		"live-poor":               func() *rig { return moving().farAway(450 * time.Millisecond).rig },
		"live-poor-smallest":      func() *rig { return moving().do("32x13 2s").rig },
		"live-duel":               func() *rig { return liveDuel(0).tick(4).rig },
		"live-duel-dense":         func() *rig { return liveDuel(0).tick(4).do("50x14").rig },
		"live-watching":           func() *rig { return liveDuel(-1).tick(4).rig },
		"live-waiting":            func() *rig { return waitingLive().idle(3200 * time.Millisecond).rig },
		"reconnecting":            func() *rig { return moving().drop().do("13s").rig },
		"reconnecting-paused":     func() *rig { return pausedLive().idle(time.Minute).drop().rig },
		"reconnecting-duel":       func() *rig { return liveDuel(0).tick(4).drop().do("3s").rig },
		"reconnecting-small":      func() *rig { return moving().drop().do("32x13").rig },
		"reconnecting-too-small":  func() *rig { return moving().drop().do("40x12").rig },
		"reconnecting-given-up":   func() *rig { return moving().drop().do("x Enter").rig },
		"reconnecting-timed-out":  func() *rig { return moving().drop().do("123s").rig },
		"reconnecting-expired":    func() *rig { return moving().drop().hear(wire.Goodbye{Reason: wire.Expired}) },
		"link-lost-duel":          func() *rig { return lostLink(bora.Snake) },
		"link-lost-duel-winner":   func() *rig { return lostLink(ann.Snake) },
		"link-lost-duel-watching": func() *rig { return lostLink(-1) },
		"too-slow": func() *rig {
			s := liveSolo().idle(10 * time.Second).confirm(30)
			return s.hear(wire.Result{Cause: wire.HitWall, Score: 10, Length: 4, Heading: int(game.Right), TooSlow: true})
		},
	})
}

func (s *stream) want(t *testing.T, texts ...string) *stream {
	t.Helper()
	for _, text := range texts {
		absent, wantAbsent := strings.CutPrefix(text, "not ")
		if screen := s.text(); strings.Contains(screen, absent) == wantAbsent {
			t.Fatalf("want %q in:\n%s", text, screen)
		}
	}
	return s
}

// wantCalls counts the calls on the host, since the last check, that contain text.
func (s *stream) wantCalls(t *testing.T, text string, n int) *stream {
	t.Helper()
	if calls := s.asked(); strings.Count(calls, text) != n {
		t.Fatalf("want %q %d times in %q", text, n, calls)
	}
	return s
}

// head returns the column of the board on which the player's head is drawn, as it heads right.
func (s *stream) head() int {
	for line := range strings.Lines(s.text()) {
		if parts := strings.Split(line, "█"); len(parts) > 1 && strings.Contains(parts[1], ":>") { // not the roster's
			return strings.Index(parts[1], ":>") / 2
		}
	}
	return -1
}

func TestServerOfAnotherVersionIsNotPlayedOn(t *testing.T) {
	for _, version := range []int{0, live.Version + 1} {
		for _, watch := range []bool{false, true} {
			r := asking(play.Request{Watch: watch}).do("classic").hear(wire.Welcome{Live: version})
			if done, err := r.Done(); !done || !strings.Contains(fmt.Sprint(err), "--classic") || strings.Contains(r.asked(), "type") {
				t.Errorf("version %d, watching %t: done %t with %v", version, watch, done, err)
			}
		}
	}
}

func TestSoloSnakeMovesByTheClientsClock(t *testing.T) {
	s := liveSolo().want(t, "Get ready... 3")
	start := s.head()
	s.idle(countdown-time.Millisecond).want(t, "Get ready... 1").wantCalls(t, "beep", 3)
	if s.head() != start || s.Sound() == audio.Music {
		t.Fatal("the game began during its countdown")
	}
	s.idle(time.Millisecond)
	if s.head() != start+1 || s.Sound() != audio.Music {
		t.Fatalf("the head has moved %d cells at the end of the countdown", s.head()-start)
	}
	s.do("Up 300ms").want(t, `/\`)
}

func TestQuietSoloGameGivesNoWarning(t *testing.T) {
	s := liveSolo().idle(countdown)
	s.do("1400ms").want(t, "ping 83 ms", "not poor link")
	s.do("1s").want(t, "poor link", "not Waiting for the server")
}

func TestMealIsReportedOnceAndAtOnce(t *testing.T) {
	s := liveSolo().idle(countdown+4*300*time.Millisecond).want(t, "+10", "Score 10", "Length 4", "not ()").wantCalls(t, "eat", 1)
	s.do("100ms").confirm(5).want(t, "()").idle(time.Second).wantCalls(t, "eat", 0)

	x, y, _ := s.find(":>")
	color := func(behind int) uint8 { return s.screen.Cells[y*80+x-2*behind].Bg.Index }
	if color(3) == color(1) || color(3) == color(2) {
		t.Error("the meal has left no mark in the snake")
	}
}

func TestMealThatIsPredictedTwiceIsReportedOnce(t *testing.T) {
	s := liveDuel(0).farAway(300*time.Millisecond).tick(6).want(t, "Score 10").wantCalls(t, "eat", 1)
	s.drop().comeBack().want(t, "Score 0")
	s.tick(4).want(t, "Score 10").wantCalls(t, "eat", 0)
}

func TestPauseIsShownOnlyOnceItIsConfirmed(t *testing.T) {
	s := moving().do("p")
	head := s.head()
	s.idle(time.Second).want(t, "Pausing...", "not Paused").confirm(2).says(wire.Pause{Paused: true}).want(t, "Paused")
	s.do("p 150ms").want(t, "not Paus").says(wire.Pause{}, wire.Countdown{Count: 3}).want(t, "Get ready... 3")
	if s.head() != head {
		t.Errorf("the head went from column %d to %d", head, s.head())
	}
}

func TestSoloGameResumesWhereItWasSeen(t *testing.T) {
	s := moving()
	head := s.head()
	s.asked()
	s.drop().wantCalls(t, "connect", 1).do("20s").want(t, "waits for 1:40")
	s.comeBack().want(t, "not Reconnecting").confirm(2).says(wire.Pause{Paused: true}).want(t, "not Paus")
	s.says(wire.Pause{}, wire.Countdown{Count: 3}).want(t, "Get ready... 3")
	if s.head() != head || s.idle(countdown).head() != head+1 {
		t.Errorf("the head went from column %d to %d", head, s.head())
	}
}

func TestSuspendedGameReconnectsStillPaused(t *testing.T) {
	s := moving().do("Ctrl-Z").wantCalls(t, "suspend", 0)
	s.confirm(2).says(wire.Pause{Paused: true}).wantCalls(t, "suspend", 1)
	s.clock = s.clock.Add(5 * time.Minute)
	s.Tick(s.clock)
	s.wantCalls(t, "connect", 1).want(t, "paused game waits for 5:00")
	s.comeBack().want(t, "Paused").says(wire.Pause{Paused: true}).want(t, "Paused").wantCalls(t, `"paused":false`, 0)
}

func TestLeavingIsSaid(t *testing.T) {
	for keys, s := range map[string]*stream{"q Enter": moving(), "p x": moving(), "Ctrl-Z": liveDuel(0), "Esc": waitingLive()} {
		if calls := s.do(keys).asked(); !strings.Contains(calls, `{"type":"leave"} leave`) {
			t.Errorf("%s: asked for %q", keys, calls)
		}
	}
}

func TestResultShowsTheConfirmedBoard(t *testing.T) {
	s := liveDuel(0).farAway(300 * time.Millisecond).tick(6)
	if confirmed := s.game.Snake(0).Head.Col; s.head() < confirmed+2 {
		t.Fatalf("the head is in column %d, and confirmed in %d", s.head(), confirmed)
	}
	s.says(wire.Result{Cause: wire.HitRival, Length: 3, Heading: int(game.Right), Killer: bora})
	s.want(t, "[][]:>XX", "Score 0   Length 3   Time 0:00")
	if s.head() != s.game.Snake(0).Head.Col {
		t.Errorf("the head is in column %d", s.head())
	}
}

func TestTimeLeavesOutCountdownsAndTheFatalMove(t *testing.T) {
	s := liveDuel(0)
	s.game.Freeze(0, 8)
	s.flush().want(t, "Get ready... 3").tick(8+13).wantCalls(t, "beep", 3)
	s.says(wire.Result{Cause: wire.Survived}).want(t, "Time 0:01") // 13 moves take 1.95 s

	s = liveSolo().do("Up").idle(countdown + 5*time.Second)
	s.game.Turn(0, game.Up)
	s.confirm(11).says(wire.Result{Cause: wire.HitWall})
	if elapsed := s.match().game.Elapsed; elapsed != 3*time.Second {
		t.Errorf("10 moves took %v", elapsed)
	}
}

func TestRemainsLastForTicksOfTheRoom(t *testing.T) {
	s := liveDuel(0).tick(2)
	s.game.Remove(bora.Snake)
	s.flush().tick(3).want(t, "xxxxxx").tick(1).want(t, "not xx")
}

func TestWaitingDuelCountsDownByItself(t *testing.T) {
	waitingLive().want(t, "in 10 s").do("899ms").want(t, "in 10 s").do("1ms").want(t, "in 9 s")
}

func TestPingIsShownWhereverTheBoardIs(t *testing.T) {
	for _, s := range []*stream{moving(), liveDuel(0).tick(9), liveDuel(-1).tick(1)} {
		for width := 32; width <= 90; width++ {
			for _, height := range []int{13, 14, 23, 24} {
				s.do(fmt.Sprintf("%dx%d", width, height)).want(t, "ping 83 ms")
			}
		}
	}
}

func TestTokenIsNeverShownOrSaved(t *testing.T) {
	for name, scene := range scenes {
		r := scene()
		_, err := r.Done()
		if all := fmt.Sprint(r.text(), r.disk, err); strings.Contains(all, "SECRET") {
			t.Errorf("%s: %s", name, all)
		}
	}
}

func TestDamagedStreamEndsTheGame(t *testing.T) {
	s := moving()
	for range 9 {
		s.Receive([]link.Event{{Update: []byte{0xff}}}, s.clock)
	}
	s.want(t, "Connection lost", "keep disagreeing")
}
