package app

import (
	"strings"
	"testing"

	"netsnake/client/internal/play"
	"netsnake/client/internal/play/replay"
)

// The lines are those that release 1.1.0 prints for these files. It recorded its local games as frames with messages.
func TestReplaysOfRelease110GiveTheSameResults(t *testing.T) {
	for name, want := range map[string]string{
		"classic":     "score=130 length=16 seconds=5.0 end=left",
		"frames":      "score=10 length=4 seconds=3.8 end=left",
		"level":       "score=210 length=14 seconds=2.4 end=won",
		"live":        "score=350 length=38 seconds=3.8 end=left",
		"world":       "score=390 length=42 seconds=3.8 end=left",
		"local-solo":  "score=0 length=3 seconds=5.1 end=wall",
		"local-wrap":  "score=0 length=3 seconds=20.4 end=left",
		"local-duel":  "score=0 length=3 seconds=3.6 end=wall duel=loss",
		"local-arena": "score=0 length=3 seconds=3.3 end=wall",
	} {
		recording, err := replay.File("../play/testdata/format-1-" + name + ".replay").Load()
		if err != nil {
			t.Fatal(err)
		}
		opened, err := play.Open(recording)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		if err := PrintResult(opened, &got); err != nil || got.String() != want+"\n" {
			t.Errorf("%s: got %q and %v, want %q", name, &got, err, want)
		}
	}
}
