package level

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"netsnake/game"
)

const sample = `; A sample
name = Yard
date = ignored
goal = 4

start
####  ####
#        #
  @   #
#        #
####  ####
end
`

func describe(l *Level) string {
	text := fmt.Sprintf("%s, goal %d, start %v", l.Name, l.Goal, l.Terrain.Start())
	rows, cols := l.Terrain.Size()
	for i := range rows * cols {
		if i%cols == 0 {
			text += " "
		}
		text += map[bool]string{true: "#", false: "."}[l.Terrain.Wall(game.Point{Row: i / cols, Col: i % cols})]
	}
	return text
}

func parse(text string) string {
	l, err := Parse("dir/my.nsnake", strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	return describe(l)
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const want = "Yard, goal 4, start {2 2} ####..#### #........# ......#... #........# ####..####"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{
		sample, "\ufeff" + sample, utf16, strings.TrimSpace(sample), strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r"),
		strings.ReplaceAll(sample, "\n", "   \n"), strings.NewReplacer("start", " START", "end", "End", "goal = 4", "GOAL=04 ; meals").Replace(sample),
		"# a comment\n" + sample + "\n; another\n",
	} {
		if got := parse(text); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
	if got := parse(strings.Replace(sample, "name = Yard", "", 1)); !strings.HasPrefix(got, "my, ") {
		t.Errorf("with no name: %s", got)
	}
}

func TestAFaultHasItsFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{sample, "", `: it has no map: that goes between a line "start" and a line "end"`},
		{"end\n", "", `:6: the map that starts here has no line "end"`},
		{"end\n", "end\nstart\n", ":13: a level has one map, and that started on line 6"},
		{"date = ignored", "oops\x1b", `:3: "oops\x1b" is not "key = value", "start", or a comment after ";"`},
		{"goal = 4", "goal = lots", `:4: the goal "lots" is not a number of meals`},
		{"goal = 4", "goal = 99", ":4: the goal is 99 meals, and the map has room for 26"},
		{"@   #", "@\t#", `:9: the row has a tab, whose width editors disagree on: type spaces instead`},
		{"  @ ", " #@#", ":9: the start needs 4 free cells in a row, with at least one to its right"},
		{"start\n####  ####\n", "start\n####  ####\n\n", ":8: the map has an empty line: remove it, or for a row that is open from side to side, type a space"},
		{"@   #", "@" + strings.Repeat(" ", 130) + "#", ":6: the map that starts here is 5x134, and must be 5 to 128 cells each way"},
		{"; A sample", strings.Repeat(";", maxFileSize), ": a level's file has at most 64 KiB"},
	} {
		if got := parse(strings.Replace(sample, c.old, c.new, 1)); got != "dir/my.nsnake"+c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse("f", strings.NewReader(text))
		if err != nil {
			return
		}
		g, err := game.New(game.Config{Terrain: l.Terrain, Goal: l.Goal, Bonuses: true, Delay: 1, MinDelay: 1}, 1)
		if err != nil {
			t.Fatal(err)
		}
		g.Step()
		if g.Snake(0).Fate == game.HitWall || new(game.Game).UnmarshalBinary(g.AppendReplica(nil)) != nil {
			t.Errorf("%s cannot be played", describe(l))
		}
	})
}

func TestTheLevelsOfNSnakeLoad(t *testing.T) {
	paths, _ := filepath.Glob("/usr/share/games/nsnake/levels/*.nsnake")
	if len(paths) == 0 && os.Getenv("CI") == "" {
		t.Skip("Debian's nsnake package is not installed")
	}
	for _, path := range paths {
		if _, err := Open(path); err != nil {
			t.Error(err)
		}
	}
	if len(paths) != 31 {
		t.Errorf("there are %d levels", len(paths))
	}
}

func TestTheCampaign(t *testing.T) {
	levels := Campaign()
	if len(levels) < 20 || !slices.IsSortedFunc(levels, func(a, b *Level) int { return a.Goal - b.Goal }) {
		t.Errorf("there are %d levels, or their goals do not rise", len(levels))
	}
	for i, l := range levels {
		byNumber, _ := Open(fmt.Sprint(i + 1))
		byName, _ := Open(strings.ToUpper(l.Name))
		_, err := game.NewDuel(game.Config{Terrain: l.Terrain, Delay: 1, MinDelay: 1}, 1)
		if byNumber != l || byName != l || !l.Fits(20, 30) || err != nil || l.ScoreFor(2) == l.ScoreFor(3) {
			t.Errorf("%s: %v", describe(l), err)
		}
	}
	if _, err := Open("nowhere"); err == nil || err.Error() != `"nowhere" is neither a file nor a built-in level` {
		t.Errorf("got %v", err)
	}
}

func TestStars(t *testing.T) {
	l := &Level{Goal: 16} // with three bonuses
	for score, want := range map[int]int{160: 1, 210: 1, 260: 2, 310: 3} {
		if got := l.Stars(score); got != want {
			t.Errorf("%d points: %d stars, want %d", score, got, want)
		}
	}
}

// The hash is of the first 1,000 challenges of 2027 on, which no platform or later version may change.
func TestDailyLevelsAreOpenAndNeverChange(t *testing.T) {
	hash, distinct := sha256.New(), map[string]bool{}
	for day := range 1000 {
		l, seed := Daily(time.Date(2027, 1, 1+day, 23, 59, 0, 0, time.UTC).In(time.FixedZone("", 9*3600)))
		g, _ := game.New(game.Config{Terrain: l.Terrain, Delay: 1, MinDelay: 1}, seed)
		_, walls, _ := strings.Cut(describe(l), "}")
		distinct[walls] = true
		_, _ = io.WriteString(hash, describe(l)+fmt.Sprint(slices.Collect(g.Food())))
		for i := range dailyRows * dailyCols {
			if p := (game.Point{Row: i / dailyCols, Col: i % dailyCols}); l.Terrain.Wall(p) == l.Terrain.Fertile(p) || p.Row == dailyStart.Row && p.Col%29 > 0 && l.Terrain.Wall(p) {
				t.Fatalf("%v is shut in, a dead end, or in the start's way: %s", p, describe(l))
			}
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != "a95e949d4ab9ec14" || len(distinct) < 990 {
		t.Errorf("the hash is %s, and %d levels differ", got, len(distinct))
	}
}

func TestDecomposedNamesAreComposed(t *testing.T) {
	const composed, decomposed = "뜰", "\u1104\u1173\u11af"
	for file, text := range map[string]string{decomposed + ".nsnake": strings.Replace(sample, "Yard", "", 1), "f": strings.Replace(sample, "Yard", decomposed, 1)} {
		if l, err := Parse(file, strings.NewReader(text)); err != nil || l.Name != composed {
			t.Errorf("%+q: got %+v, and %v", file, l, err)
		}
	}
}

func TestMapsThatNSnakePlays(t *testing.T) {
	const walls = " ####### #.....# #.....# #..#..# #######"
	for rows, start := range map[string]string{
		"#######\n#.....#\n#.@...#\n#..#..#\n#######":           "{2 2}",
		"#######\n#x_·0-#\n#.@ ;,#\n#é.#..#\n#######":           "{2 2}",
		"#######\n#     #\n#     #\n#  #  #\n#######":           "{1 1}",
		"#######\n#@    #\n#  @  #\n#  #  #\n#######":           "{2 3}",
		"\t#######\n\t#     #\n\t# @   #\n\t#  #  #\n\t#######": "{2 2}",
	} {
		if got, want := parse("start\n"+rows+"\nend"), "my, goal 0, start "+start+walls; got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", rows, got, want)
		}
	}
	const blocked = "start\n#######\n###.###\n#.....#\n#.....#\n#######\nend"
	if got := parse(blocked); !strings.Contains(got, "start {2 1}") {
		t.Errorf("with a wall on the default start: %s", got)
	}
}
