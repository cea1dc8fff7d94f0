package main_test

import (
	"crypto/ed25519"
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

var clusterGames = flag.Int("cluster", 0, "run the tests that measure a cluster, with this `number` of games")

// scorers play short games through a balancer, each under a name and a key of its own.
type scorers struct {
	stop func()

	mu       sync.Mutex
	games    int
	reported map[string]int // each name's best score that was given a rank
}

// startScorers has each take a new name every so often, so that ranks keep coming.
func startScorers(c *rig.Cluster, n int, renameEvery time.Duration) *scorers {
	s, start := &scorers{reported: map[string]int{}}, time.Now()
	var players sync.WaitGroup
	stopped := make(chan struct{})
	s.stop = func() { close(stopped); players.Wait() }
	for i := range n {
		players.Go(func() {
			for pause := time.Duration(i) * 3 * time.Second / time.Duration(n); ; pause = 50 * time.Millisecond {
				select {
				case <-stopped:
					return
				case <-time.After(pause):
				}
				name := fmt.Sprintf("p%d-%d", i, time.Since(start)/renameEvery)
				result, err := c.Balancer.ScoreOnce(wire.Join{Name: name, Speed: wire.Speeds()[i%3]}, ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%32s", name)))
				s.mu.Lock()
				if err == nil {
					s.games++
				}
				if result.Rank > 0 {
					s.reported[name] = result.Score
				}
				s.mu.Unlock()
			}
		})
	}
	return s
}

func (s *scorers) finished() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.games
}

// A node shows only the tables of its own pace, so all must have the same.
var nodeFlags = []string{"--delay", "100ms"}

func startCluster(t *testing.T) *rig.Cluster {
	c := rig.NewCluster(t)
	c.Start(400+*clusterGames, nodeFlags...)
	return c
}

func needCluster(t *testing.T) {
	if *clusterGames == 0 {
		t.Skip("this takes a minute, and needs -cluster")
	}
}

// TestMeasureClusterFaults puts a load on each node, and has others score through the balancer, while things fail.
func TestMeasureClusterFaults(t *testing.T) {
	needCluster(t)
	const ramp, length = 3 * time.Second, 65 * time.Second
	c, loadgen := startCluster(t), rig.Command(t, "loadgen")
	startLoad := func(s *rig.Server, games int, length time.Duration) *rig.Process {
		return rig.Start(t, loadgen, s.Addr(), "--games", strconv.Itoa(games), "--ramp", ramp.String(), "--time", length.String())
	}
	third := *clusterGames / 3
	loads := map[string]*rig.Process{"through the balancer": startLoad(c.Balancer, third, 10*time.Second)}
	for i, node := range c.Nodes {
		loads[fmt.Sprint("node ", i+1)] = startLoad(node, third, length)
	}
	players := startScorers(c, 54, 15*time.Second) // too few names to overflow a table
	step := func(what string, wait time.Duration, do func()) {
		games := players.finished()
		do()
		time.Sleep(wait)
		fmt.Printf("%s: %d short games ended in the next %v\n", what, players.finished()-games, wait)
	}
	time.Sleep(ramp + time.Second)
	for i, node := range c.Nodes {
		step(fmt.Sprint("upgrade of node ", i+1), 2*time.Second, func() { node.Upgrade() })
	}
	loads["through the balancer"].Wait()
	step("kill -9 of node 3", 6*time.Second, func() { c.Nodes[2].Signal(syscall.SIGKILL) })
	restartValkey := func() {
		c.Valkey.Kill()
		c.StartValkey()
	}
	step("kill -9 and restart of Valkey", 6*time.Second, restartValkey)
	step("Valkey stopped", 30*time.Second, func() { c.Valkey.Signal(syscall.SIGSTOP) })
	step("Valkey continued", 10*time.Second, func() { c.Valkey.Signal(syscall.SIGCONT) })
	players.stop()

	for name, load := range loads {
		got := load.Wait().Stdout
		fmt.Printf("%s: %s", name, got)
		if name != "node 3" && !regexp.MustCompile(" 0 lost, 0 overdue.* 0 jumps").MatchString(got) {
			t.Errorf("%s lost games or ticks", name)
		}
	}
	restartValkey()
	c.StartNode(2, nodeFlags...)
	stored := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^ +\d+ +(\d+)  \S+  (.*)$`).FindAllStringSubmatch(scoresOf(t, c.Nodes[2]), -1) {
		points, _ := strconv.Atoi(row[1])
		stored[row[2]] = max(stored[row[2]], points)
	}
	for name, points := range players.reported {
		if stored[name] < points {
			t.Errorf("%s was ranked with %d, and has %d", name, points, stored[name])
		}
	}
	fmt.Printf("%d names were given a rank, %d are stored, and %.0f scores were lost\n", len(players.reported), len(stored),
		c.Nodes[0].Metric("netsnake_lost_scores_total")+c.Nodes[1].Metric("netsnake_lost_scores_total"))
}

// TestMeasureClusterCommands counts all that Valkey runs, the commands within scripts too.
func TestMeasureClusterCommands(t *testing.T) {
	needCluster(t)
	const window = 20 * time.Second
	fmt.Println("players  games/s  commands/s  for a game  Valkey's CPU")
	var idle float64
	for _, n := range []int{0, *clusterGames / 10, *clusterGames} {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			c := startCluster(t)
			read := func(field string) float64 {
				value, _ := strconv.ParseFloat(regexp.MustCompile(field + `:([\d.]+)`).FindStringSubmatch(c.AskValkey("INFO"))[1], 64)
				return value
			}
			cpu := func() float64 { return read("used_cpu_sys") + read("used_cpu_user") }
			players := startScorers(c, n, 10*time.Second)
			defer players.stop()
			time.Sleep(5 * time.Second)
			games, used, commands := players.finished(), cpu(), read("total_commands_processed")
			time.Sleep(window)
			commands, used, games = read("total_commands_processed")-commands, cpu()-used, players.finished()-games
			if n == 0 {
				idle = commands
			}
			fmt.Printf("%7d %8.1f %11.1f %11.2f %12.2f%%\n", n, float64(games)/window.Seconds(), commands/window.Seconds(), (commands-idle)/float64(max(games, 1)), 100*used/window.Seconds())
		})
	}
}
