package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// A scoreKey identifies an entry of the solo leaderboard.
type scoreKey struct {
	speed wire.Speed
	name  string
}

// It does not run beside the others: its players' handshakes would hold up the other tests' relays for seconds.
func TestReportedRanksSurviveKill9(t *testing.T) {
	// Each kill waits for a game's countdown, so several servers run side by side.
	for seed := range uint64(rig.Cases(18)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			testRanksSurviveKills(t, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

// testRanksSurviveKills kills and restarts a server on a new score file.
func testRanksSurviveKills(t *testing.T, random *rand.Rand) {
	const killsPerFile = 3 // more could overflow a table, which would rightly drop scores
	dir, reported := t.TempDir(), map[scoreKey]int{}
	server := startScoreServer(t, dir)
	for kill := range killsPerFile {
		maps.Copy(reported, killWhileRanking(t, server, kill, random))
		server = startScoreServer(t, dir)
		missing := maps.Clone(reported)
		for _, table := range tablesOf(t, server) {
			for _, e := range table.Entries {
				if key := (scoreKey{table.Speed, e.Name}); e.Score >= missing[key] {
					delete(missing, key)
				}
			}
		}
		if len(missing) > 0 {
			t.Fatalf("after %d kills, these scores are gone: %v", kill+1, missing)
		}
	}
	t.Logf("%d ranks were reported", len(reported))
}

// killWhileRanking kills the server while many players are finishing games. It
// returns the scores that the server had reported as ranked. Each round has its own names.
func killWhileRanking(t *testing.T, server *rig.Server, round int, random *rand.Rand) map[scoreKey]int {
	t.Helper()
	var mu sync.Mutex
	var players sync.WaitGroup
	reported, ranked := map[scoreKey]int{}, make(chan bool, 1)
	for i := range 96 {
		late := time.Duration(random.IntN(60)) * time.Millisecond
		players.Go(func() {
			key := scoreKey{wire.Speeds()[i%3], fmt.Sprint(round, "-", i)}
			time.Sleep(late)
			for err := error(nil); err == nil; {
				var result wire.Result
				result, err = server.ScoreOnce(wire.Join{Name: key.name, Speed: key.speed}, nil)
				if result.Rank > 0 {
					mu.Lock()
					reported[key] = result.Score
					mu.Unlock()
					select {
					case ranked <- true:
					default:
					}
				}
			}
		})
	}
	rig.Receive(t, ranked)
	time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond) // the others are finishing now
	server.Kill()
	players.Wait()
	return reported
}
