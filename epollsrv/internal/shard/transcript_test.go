package shard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The files in testdata/1.0.0 were recorded from release 1.0.0, and never change.

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// commandsOf returns the script that a transcript was recorded from.
func commandsOf(transcript string) (commands []string) {
	for line := range strings.SplitSeq(transcript, "\n") {
		if command, ok := strings.CutPrefix(line, "> "); ok {
			commands = append(commands, command)
		}
	}
	return commands
}

func TestTranscriptsOfTheFirstRelease(t *testing.T) {
	paths, _ := filepath.Glob("testdata/1.0.0/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := readFile(t, path)
			if diff := cmp.Diff(want, (&script{t: t}).play(commandsOf(want))); diff != "" {
				t.Errorf("(-1.0.0 +now):\n%s", diff)
			}
		})
	}
}

// The transcripts are played with the live stream turned off. On, it may add only its offer.
func TestOfferingTheLiveStreamChangesNothingElse(t *testing.T) {
	for seed := range uint64(10) {
		commands := randomScript(seed)
		without := (&script{t: t}).play(commands)
		commands[0] += " live=1"
		with := (&script{t: t}).play(commands)
		if with == without || strings.NewReplacer(" live=1", "", `,"live":1}`, "}", `,"live":1,"no_scores":true}`, "}").Replace(with) != without || !strings.Contains(with, `,"live":1`) {
			t.Errorf("seed %d:\n%s", seed, cmp.Diff(without, with))
		}
	}
}
