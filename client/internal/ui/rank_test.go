package ui

import (
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// scoredOnServer returns a solo game on a server that ranks, just after its first meal.
func scoredOnServer() *stream {
	s := &stream{rig: newRig(Setup{Request: play.Request{Addr: serverAddr}}, saved.Report{}), roundTrip: 83 * time.Millisecond}
	s.game = withFoodAhead(game.New, 300*time.Millisecond, 80*time.Millisecond, 5)
	s.joined, s.began = wire.Joined{Mode: wire.Solo, Speed: wire.Normal, Token: secretToken}, s.clock
	s.says(wire.Welcome{Dialect: s.dialect, Live: live.Version}, s.joined).snapshot().says(wire.Countdown{Count: 3})
	return s.idle(countdown + 4*300*time.Millisecond).confirm(5)
}

func TestPauseShowsWhatIsLeftOfTheAllowance(t *testing.T) {
	for want, answer := range map[string]wire.Pause{
		"Pauses left in this ranked game: 7": {Paused: true, Used: 3, Allowed: 10},
		"One more pause, and this game":      {Paused: true, Used: 10, Allowed: 10},
		"Going on leaves this game unranked": {Paused: true, Used: 11, Allowed: 10},
		"not ranked":                         {Paused: true},
	} {
		scoredOnServer().do("p").says(answer).want(t, "Paused", want)
	}
}

func TestPauseThatThePlayerDidNotAskForIsCountedInTheOpen(t *testing.T) {
	for used, want := range map[int]string{1: "not auses", 8: "Pauses left: 2", 10: "Pauses left: 0", 11: "Not ranked: too many pauses."} {
		s := scoredOnServer().do("32x13").drop().comeBack().says(wire.Pause{Paused: true, Used: used, Allowed: 10})
		s.says(wire.Pause{}, wire.Countdown{Count: 3}).want(t, want).do("80x24").want(t, "Get ready... 3", want)
	}
}

func TestResultSaysWhyThereIsNoRank(t *testing.T) {
	for reason, want := range map[wire.Unranked]string{
		wire.TooManyPauses: "Not ranked: too many pauses.", wire.TooManyNames: "too many new names", "later": "Not ranked.", "": "not Not ranked",
	} {
		scoredOnServer().says(wire.Result{Cause: wire.HitSelf, Score: 10, Length: 4, Unranked: reason}).want(t, "Game over", want)
	}
}

func TestResultThatIsRepeatedWithWhyItHasNoRankIsOneLife(t *testing.T) {
	result := wire.Result{Cause: wire.HitWall, Score: 10, Length: 4}
	s := member(wire.Playing, 3, 0).reseat(0).tick(2).says(result).reseat(-1)
	result.Unranked = wire.TooManyNames
	s.says(result).want(t, "too many new names").wantCalls(t, "lose", 1)
}

func TestGameThatIsEndedShowsItsRankOrWhyItHasNone(t *testing.T) {
	for answer, want := range map[wire.Message]string{
		wire.Goodbye{Reason: wire.Left, Rank: 4}:                     "Number 4 on this server",
		wire.Result{Cause: wire.HitWall, Rank: 4}:                    "Number 4 on this server",
		wire.Goodbye{Reason: wire.Left, Unranked: wire.TooManyNames}: "too many new names",
	} {
		s := scoredOnServer().do("p").says(wire.Pause{Paused: true, Used: 11, Allowed: 10})
		s.do("x").want(t, "You left the game.", "not Number", "not Not ranked")
		if calls := s.asked(); !strings.HasSuffix(calls, bye) {
			t.Fatalf("it should say that it leaves, and keep the link: %s", calls)
		}
		s.says(answer).want(t, "You left the game.", want).wantCalls(t, "leave", 1)
	}
}

func TestWaitForARankEndsWithTheLinkOrThePage(t *testing.T) {
	for name, end := range map[string]func(*stream) *stream{"link": (*stream).drop, "page": func(s *stream) *stream { return s.do("1s Esc") }} {
		s := scoredOnServer().do("p x")
		s.asked()
		if calls := end(s).want(t, "not Number", "not Connection lost").asked(); calls != "leave" {
			t.Errorf("%s: asked for %q", name, calls)
		}
	}
}

func TestPlayerWhoIsSentAwayWhileTheLinkIsDownIsToldSo(t *testing.T) {
	for _, reason := range []wire.Reason{wire.Banned, wire.Kicked} {
		for _, start := range []func() *stream{moving, pausedLive, func() *stream { return liveDuel(0).tick(2) }} {
			r := inLanguage("ko", func() *rig { return start().drop().rig })
			s := &stream{rig: r.hear(wire.Welcome{}, wire.Goodbye{Reason: reason, Text: "until-noon"}).end(nil)}
			s.want(t, "until-noon", "게임 오버")
		}
		moving().drop().says(wire.Goodbye{Reason: reason, Text: "you must go"}).want(t, "It ended because you must go.", "not Reconnecting")
	}
}

func TestProvisionalRatingIsMarkedAndExplained(t *testing.T) {
	for provisional, want := range map[bool][]string{true: {"1662?", "? = too few duels yet"}, false: {"1662", "not ?"}} {
		ratings := wire.Ratings{Entries: []wire.Rating{{Name: "ann", Points: 1662, Duels: 1, Provisional: provisional}}}
		s := &stream{rig: asking(play.Request{}).do("solo over t")}
		s.answerScores(ratings)
		s.do("Left").want(t, want...).do("32x13").want(t, want...)
	}
}

func TestHiddenRivalIsNotCalledByAQuestionMark(t *testing.T) {
	hidden := wire.Roster{Players: []wire.Player{ann, {Snake: 1, Name: wire.HiddenName}}}
	s := &stream{rig: asking(play.Request{}).seat(wire.Duel, "", 0, hidden).room(0, 0, ann, bora)}
	s.want(t, "(hidden)", "not ?").do("64x24").want(t, "(hidden)", "not ?")
	s.says(wire.Result{Cause: wire.Survived, Duel: wire.Verdict{Winner: ann, Cause: wire.HitWall}}).end(nil) // its link was down when the names came
	s.want(t, "A rival hit the wall.")
}
