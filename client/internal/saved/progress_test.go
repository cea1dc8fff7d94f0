package saved

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

func TestStreak(t *testing.T) {
	var s State
	for _, c := range []struct {
		date  string
		score int
		want  Daily
	}{
		{"2027-02-27", 30, Daily{"2027-02-27", 30, 1, 1}},
		{"2027-02-27", 10, Daily{"2027-02-27", 30, 1, 1}},
		{"2027-02-28", 20, Daily{"2027-02-28", 20, 2, 2}},
		{"2027-03-01", 10, Daily{"2027-03-01", 10, 3, 3}},
		{"2027-02-28", 90, Daily{"2027-03-01", 10, 3, 3}}, // it ended late
		{"2027-03-03", 40, Daily{"2027-03-03", 40, 1, 3}}, // a day was missed
		{"2026-01-01", 50, Daily{"2026-01-01", 50, 1, 3}}, // the clock has been put right
	} {
		for range 2 {
			s.RecordDaily(c.date, c.score)
			if s.Daily != c.want {
				t.Fatalf("after %s: got %+v, want %+v", c.date, s.Daily, c.want)
			}
		}
	}
	for date, want := range map[string]int{"2026-01-01": 1, "2026-01-02": 1, "2026-01-03": 0} {
		if got := s.Daily.StreakOn(date); got != want {
			t.Errorf("on %s the streak is %d, want %d", date, got, want)
		}
	}
}

func TestProgressKeepsAllOfFormat1(t *testing.T) {
	for name, change := range map[string]Change{
		"stars": func(s *State) { s.RecordStars("Pond", 2); s.RecordStars("Pond", 1) },
		"daily": func(s *State) { s.RecordDaily("2027-01-01", 10) },
		"best":  func(s *State) { s.Record(Best{Kind: Kind{Mode: wire.Solo, Level: "Pond"}, Score: 10}) },
	} {
		f := newFile(t, contents("testdata/format-1.json"))
		want := f.Load().State
		change(&want)
		f.Update(change)
		if diff := cmp.Diff(Report{State: want}, f.Load()); diff != "" || want.Stars["Pond"] == 1 {
			t.Errorf("%s: %s\n%s", name, diff, contents(f))
		}
	}
}

func TestMergeKeepsTheBetterOfEach(t *testing.T) {
	s := State{Stars: map[string]int{"Pond": 3, "Doors": 1}, Daily: Daily{"2027-01-02", 50, 2, 2}}
	s.Merge(State{Stars: map[string]int{"Pond": 1, "Doors": 2}, Daily: Daily{"2027-01-01", 90, 1, 1}})
	s.Merge(State{Daily: Daily{"2027-01-02", 20, 2, 2}})
	if diff := cmp.Diff(State{Stars: map[string]int{"Pond": 3, "Doors": 2}, Daily: Daily{"2027-01-02", 50, 2, 2}}, s); diff != "" {
		t.Error(diff)
	}
}
