package shard

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The transcripts in testdata/classic are the original protocol, and never change.
var update = flag.Bool("update", false, "rewrite the transcripts in testdata/messages")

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

func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := readFile(t, path)
			got := (&script{t: t}).play(commandsOf(want))
			if *update && strings.Contains(path, "messages") {
				equal(t, "the error", os.WriteFile(path, []byte(got), 0o600), nil)
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
