package results

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/wire"
)

const (
	headerLine = "\uFEFFTime,Room,Round,Rounds,Place,Name,Points,Total,Team,Team place,Team total\r\n"
	roundLines = "2026-12-25 20:00:00,'@den,1,3,1,'=1+1,5,30,Yellow,2,30\r\n" +
		"2026-12-25 20:00:00,'@den,1,3,2,보라,20,20,Purple,1,40\r\n" +
		"2026-12-25 20:00:00,'@den,1,3,3,\"a,\"\"b\",0,20,Purple,1,40\r\n"
)

var evening = time.Date(2026, 12, 25, 20, 0, 0, 0, time.UTC)

func firstRound(missed bool) model.Round {
	people := []wire.Standing{{Name: "=1+1", Gained: 5, Points: 30, Team: 1}, {Name: "보라", Gained: 20, Points: 20, Team: 2}, {Name: `a,"b`, Points: 20, Team: 2}}
	return model.Round{Room: "@den", Number: 1, Missed: missed, Series: model.Series{Standings: wire.Standings{Rounds: 3, People: people, Teams: []int{30, 40}}}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("the file has\n%q, want\n%q", got, want)
	}
}

func TestNoRoundIsLostOrRepeated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.csv")
	for _, run := range []struct {
		missed bool
		rounds int
	}{{false, 1}, {true, 1}, {false, 2}} {
		f, err := Open(path)
		must(t, err)
		must(t, f.Add(firstRound(run.missed), evening))
		wantContents(t, path, headerLine+strings.Repeat(roundLines, run.rounds))
	}
}

func TestARoundThatCouldNotBeWrittenComesWithTheNext(t *testing.T) {
	dir := t.TempDir()
	f, err := Open(filepath.Join(dir, "results.csv"))
	must(t, err)
	must(t, os.RemoveAll(dir))
	if f.Add(firstRound(false), evening) == nil {
		t.Error("no error with no folder")
	}
	must(t, os.Mkdir(dir, 0o700))
	must(t, f.Add(firstRound(false), evening))
	wantContents(t, f.path, headerLine+roundLines+roundLines)
}

func TestOpenTakesOnlyResults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results.csv")
	resaved := strings.ToLower(strings.TrimPrefix(headerLine, "\uFEFF")) + strings.ReplaceAll(roundLines, "\r\n", "\n\n")
	for contents, want := range map[string]string{"": headerLine, resaved: headerLine + roundLines, "my thesis": "my thesis"} {
		must(t, os.WriteFile(path, []byte(contents), 0o600))
		if _, err := Open(path); (err != nil) != (want == contents) {
			t.Errorf("%q: %v", contents, err)
		}
		wantContents(t, path, want)
	}
	if _, err := Open(filepath.Join(path+".missing", "results.csv")); err == nil {
		t.Error("no error with no folder")
	}
}
