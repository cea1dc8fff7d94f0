package e2e

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

func startCluster(t *testing.T, flags ...string) *rig.Cluster {
	t.Helper()
	c := rig.NewCluster(t)
	c.Start(clusterPlayers, flags...)
	return c
}

const clusterPlayers = 400

// A guest is a connection that has joined, or has been refused.
type guest struct {
	net.Conn
	decoder *wire.Decoder
	joined  wire.Joined
	goodbye wire.Goodbye
}

// ask sends a request, and reads on until it is answered.
func ask(addr string, request wire.Message) (g guest, err error) {
	g.Conn, err = net.Dial("tcp", addr)
	if err != nil {
		return g, err
	}
	_ = g.SetDeadline(time.Now().Add(2 * time.Minute))
	_, err = g.Write(wire.AppendMessage([]byte(greeting), request))
	for g.decoder = wire.NewDecoder(g); err == nil; {
		var m wire.Message
		_, m, err = g.decoder.Receive()
		switch m := m.(type) {
		case wire.Joined:
			g.joined = m
			return g, nil
		case wire.Goodbye:
			g.goodbye = m
			return g, g.Close()
		}
	}
	return g, err
}

// joinCluster follows any redirect. The connection lasts as long as the test.
func joinCluster(t *testing.T, addr string, request wire.Join) (guest, error) {
	g, err := ask(addr, request)
	request.CanMove = false
	if err == nil && g.goodbye.Reason == wire.Moved {
		g, err = ask(g.goodbye.Node, request)
	}
	if err == nil {
		t.Cleanup(func() { g.Close() })
	}
	return g, err
}

// meets reads on until a roster has two players, and returns their names in order.
func (g guest) meets() string {
	for {
		_, m, err := g.decoder.Receive()
		if roster, _ := m.(wire.Roster); len(roster.Players) == 2 {
			return strings.Join(slices.Sorted(slices.Values([]string{roster.Players[0].Name, roster.Players[1].Name})), " ")
		} else if err != nil {
			return fmt.Sprint(g.goodbye, err)
		}
	}
}

// scoresAt returns each name's best, in any table.
func scoresAt(t *testing.T, s *rig.Server) map[string]int {
	best := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^ +\d+ +(\d+)  \d{4}-\S+  (.*)$`).FindAllStringSubmatch(run(t, "netsnake", "--scores", s.Addr()).Stdout, -1) {
		points, _ := strconv.Atoi(row[1])
		best[row[2]] = max(best[row[2]], points)
	}
	return best
}
