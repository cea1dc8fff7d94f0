package game

import (
	"strings"
	"testing"
)

func TestDashPictures(t *testing.T) {
	const cutOff = `
		.  .  .  .  .  .  .  .  .  .
		a> a> a> a> a> aO .  .  .  .
		.  .  .  .  .  .  .  bO .  .
		.  .  .  .  .  .  .  b^ .  .
		.  .  .  .  .  .  .  b^ .  .`
	for _, tt := range []struct {
		name, before string
		lagOfA       int
		want         string // after each tick, as in TestGracePictures
	}{
		{name: "no cell is jumped over", want: "xm", before: `
			.  .  .  .  .  .  .  .  .
			.  .  .  .  .  .  bO .  .
			a> a> a> a> a> aO b^ .  .
			.  .  .  .  .  .  b^ .  .
			.  .  .  .  .  .  b^ .  .`},
		{name: "the second move can hit a wall", before: "b> b> bO . . a> a> a> a> a> aO .", want: "xm"},
		{name: "a rival's move comes before the second", before: cutOff, want: "xm"},
		{name: "grace covers the second move", before: cutOff, lagOfA: 1, want: "sm"},
		{name: "it cuts a rival off", want: "mm mx", before: `
			.  .  .  .  .  .  .  .  .  .  .
			a> a> a> a> a> aO .  .  .  .  .
			.  .  .  .  .  .  .  .  .  .  .
			.  .  .  .  .  .  .  bO .  .  .
			.  .  .  .  .  .  .  b^ .  .  .
			.  .  .  .  .  .  .  b^ .  .  .`},
	} {
		g := fromPicture(tt.before, "a", "b")
		g.SetLag(0, tt.lagOfA)
		g.snakes[0].Dash(g.board())
		var got []string
		for range strings.FieldsSeq(tt.want) {
			Step(g.board(), g.snakes)
			got = append(got, outcome(g.Snake(0))+outcome(g.Snake(1)))
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestGraceCoversBothCellsOfARivalsDash(t *testing.T) {
	for columns, want := range map[string]string{"bO . .": "x", ". bO .": "s", ". . bO": "s"} {
		g := fromPicture(`
			a> a> a> a> a> a> aO .  .  .  .  .
			.  .  .  .  .  .  .  .  .  .  .  .
			.  .  .  .  .  .  `+columns+` . . .
			.  .  .  .  .  .  `+strings.Replace(columns, "O", "^", 1)+` . . .`, "a", "b")
		g.SetLag(1, 1)
		g.snakes[0].Dash(g.board())
		Step(g.board(), g.snakes)
		Step(g.board(), g.snakes)
		if got := outcome(g.Snake(1)); got != want {
			t.Errorf("from %s: got %s, want %s", columns, got, want)
		}
	}
}

func TestADashIsPaidForLastsAndThenRests(t *testing.T) {
	g := fromPicture(strings.Repeat("> ", 9)+"O"+strings.Repeat(" .", 60), "")
	s := &g.snakes[0]
	var moves []int
	for range DashTicks + DashRest + 2 {
		s.Dash(g.board())
		Step(g.board(), g.snakes)
		moves = append(moves, s.Moves())
	}
	for tick, got := range moves {
		if want := 1 + bit(tick < DashTicks || tick > DashTicks+DashRest); got != want {
			t.Errorf("on tick %d it moved %d cells", tick, got)
		}
	}
	if got := s.Snake().Length; got != 10-2*DashCost {
		t.Errorf("after two dashes its length is %d", got)
	}
	if g := fromPicture("> > O . . .", ""); g.snakes[0].Dash(g.board()) {
		t.Error("a new snake has dashed")
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
