package shard

import (
	"crypto/sha256"
	"fmt"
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

// corrected has the hashes for the seeds in which a rival leaves a public duel in its countdown.
// In 1.0.0 that wrongly started the wait for a bot anew.
var corrected = map[int]string{
	11: "cb4352f38e91d827e9dd181abba73e05", 74: "b9fd95cea9705f214571645467db42a6", 75: "99e1f0cd1543ba39d771373abb6e3df8",
	81: "b8833e417b6b19178810bb3a16347f10", 87: "fccabf61543b1b8f3d2210114a13a380", 91: "197954d6caf6d54385d6e80355b93072",
	93: "9b63f6e979076d74885b748bf9dffb70",
}

// Line n of random.sha256 is the start of the hash of the transcript for seed n.
func TestRandomTranscriptsOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	for i, want := range strings.Fields(readFile(t, "testdata/1.0.0/random.sha256")) {
		if hash, ok := corrected[i+1]; ok {
			want = hash
		}
		transcript := (&script{t: t}).play(randomScript(uint64(i + 1)))
		if got := fmt.Sprintf("%.16x", sha256.Sum256([]byte(transcript))); got != want {
			t.Fatalf("seed %d has another transcript than in 1.0.0; compare this with that of the last commit that passed:\n%s", i+1, transcript)
		}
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
