package query

import (
	"testing"

	"netsnake/wire"
)

func TestText(t *testing.T) {
	var output []byte
	for _, m := range []wire.Message{
		wire.Welcome{},
		wire.Scores{Table: wire.Table{Mode: wire.Solo, Speed: wire.Fast, Rows: 20, Cols: 30}, Entries: []wire.Entry{{Name: "보라", Score: 120, Date: "2026-12-25"}}},
		wire.Scores{Table: wire.Table{Mode: "\x1b[2J"}, Entries: []wire.Entry{{Name: "\u0301\u3164\u202eb and a great deal more", Date: "\a"}}},
		wire.Goodbye{Reason: wire.Answered},
	} {
		output = wire.AppendMessage(output, m)
	}
	q := sending(output).Scores(t.Context())
	const solo = "solo, fast, 20x30\n   1     120  2026-12-25  보라\n"
	for speed, want := range map[wire.Speed]string{
		"":        solo + "\n?[2J, , 0x0\n   1       0  ?  ???b and a great\n",
		wire.Fast: solo,
		wire.Slow: "No scores yet.\n",
	} {
		if got := q.Text("", speed); got != want || q.Err != nil {
			t.Errorf("at %q: got %q and %v, want %q", speed, got, q.Err, want)
		}
	}
}

func TestProvisionalRatingIsMarkedAndExplained(t *testing.T) {
	q := Leaderboard{Ratings: []wire.Rating{{Name: "ann", Points: 1600, Duels: 30}, {Name: "bob", Points: 1662, Duels: 1, Provisional: true}}}
	const want = "duel ratings, with the duels played (? = too few duels yet)\n   1    1600          30  ann\n   2   1662?           1  bob\n"
	if got := q.Text("", ""); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
