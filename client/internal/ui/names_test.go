package ui

import (
	"crypto/ed25519"
	"maps"
	"strings"
	"testing"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/wire"
	"netsnake/wire/live"
)

// named returns a rig whose player has a key, has asked for a game under a name, and has been welcomed.
func named(name string) *rig {
	request := play.Request{Join: wire.Join{Name: name}, Identity: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}
	r := newRig(Setup{Request: request}, saved.Report{}).do("Enter")
	r.asked()
	return r.hear(wire.Welcome{Live: live.Version})
}

func withStatus(status wire.NameStatus) *rig {
	return named("alice").joins(wire.Joined{Mode: wire.Solo, NameStatus: status}).do(">>")
}

func init() {
	ratings := wire.Ratings{Entries: []wire.Rating{{Name: "보라", Points: 1712, Duels: 31}, {Name: "\x1b[2Jann", Points: 988, Duels: 1}}}
	maps.Copy(scenes, map[string]func() *rig{
		"guest":        func() *rig { return withStatus(wire.NameTaken) },
		"guest-result": func() *rig { return withStatus(wire.NameTaken).hear(wire.Result{Cause: wire.HitSelf}).end(nil) },
		"name-claimed": func() *rig { return withStatus(wire.NameFree).hear(wire.Result{Cause: wire.HitSelf, Rank: 3}).end(nil) },
		"duel-rated": func() *rig {
			return dueling(0).hear(wire.Result{Cause: wire.Survived, Duel: wire.Verdict{Winner: ann, Cause: wire.Forfeit}, Rating: wire.RatingChange{Points: 1662, Change: 162}}).end(nil)
		},
		"ratings": func() *rig {
			r := asking(play.Request{})
			r.screen.Wide = false
			return r.do("solo over t").answerScores(ratings).do("Left")
		},
		"host-notice": func() *rig {
			return withStatus(wire.NameYours).hear(wire.Notice{Text: "\x1b[2JBack in five minutes. " + strings.Repeat("Sorry! ", 40)})
		},
	})
}

func TestPlayerIsToldWhyANameIsNotTheirs(t *testing.T) {
	for status, want := range map[wire.NameStatus]string{
		wire.NameTaken: "Somebody else owns", wire.NameUnchecked: "could not check", wire.NameMixed: "mixes alphabets", wire.NameTooMany: "You own 3 names",
		wire.NameYours: "arrows steer", wire.NameFree: "arrows steer", "later": "arrows steer",
	} {
		if text := withStatus(status).text(); !strings.Contains(text, want) {
			t.Errorf("%s: there is no %q in:\n%s", status, want, text)
		}
	}
}

func TestTopScoresAreOfferedOnlyWhereTheyAreKept(t *testing.T) {
	for _, kept := range []bool{true, false} {
		r := asking(play.Request{})
		r.hear(wire.Welcome{Live: live.Version, NoScores: !kept}).joins(wire.Joined{Mode: wire.Solo})
		if text := r.do(">>").hear(wire.Result{Cause: wire.HitSelf}).end(nil).text(); strings.Contains(text, "top scores") != kept || !strings.Contains(text, "Game over") {
			t.Errorf("with a leaderboard: %t\n%s", kept, text)
		}
	}
}
