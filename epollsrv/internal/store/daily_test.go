package store

import (
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

func TestEachDayHasATableForAWeek(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for day := range 10 {
		today := time.Date(2027, 1, 1+day, 12, 0, 0, 0, time.UTC)
		s.now = func() time.Time { return today }
		table := wire.Table{Mode: wire.Daily, Speed: wire.Normal, Rows: 20, Cols: 30, Level: today.Format(time.DateOnly)}
		if ranks, err := s.Record([]epollsrv.Score{{Table: table, Name: "ann", Points: 100 - day}}); err != nil || !slices.Equal(ranks, []int{1}) {
			t.Fatalf("day %d: got %v and %v", day, ranks, err)
		}
	}
	if tables := s.Tables(); len(tables) != 8 || tables[0].Level != "2027-01-03" {
		t.Errorf("got %v", tables)
	}
}
