package main_test

import (
	"cmp"
	"flag"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"text/tabwriter"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

var measureFor = flag.Duration("measure", 0, "run the measurements, and play each of their cases for this `time`, such as 3m")

const (
	// With these flags for the server and the client, a solo move takes 48 ms.
	topSpeedServer, topSpeedClient = "--delay 80ms", "--speed fast"

	typicalRoundTrip = 200 * time.Millisecond
)

// A measurement is one row of a table. Its result is the row's cells, with tabs between.
type measurement struct {
	name string
	run  func(t *testing.T, until time.Time) string
}

type measurementTable struct {
	heading string
	rows    []measurement
}

func TestMeasureLive(t *testing.T) {
	measureTables(t, turnTable(), bytesTable(), faultTable(), botTable())
}

// measureTables prints figures, and judges only what no busy machine could excuse. The cases run side by side.
func measureTables(t *testing.T, tables ...measurementTable) {
	if *measureFor == 0 {
		t.Skip("this takes minutes, and needs -measure")
	}
	if !rig.Isolate(t) {
		return
	}
	rig.Command(t, "netsnake") // so that the build takes none of the time
	until := time.Now().Add(*measureFor)

	var results sync.Map
	var cases sync.WaitGroup
	for _, table := range tables {
		for _, m := range table.rows {
			cases.Go(func() { t.Run(m.name, func(t *testing.T) { results.Store(m.name, m.run(t, until)) }) })
		}
	}
	cases.Wait()

	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	var text strings.Builder
	for _, table := range tables {
		text.WriteString("\n" + table.heading + "\n")
		for _, m := range table.rows {
			cells, _ := results.LoadOrStore(m.name, "no result")
			fmt.Fprintf(&text, "%s\t%s\n", m.name, cells)
		}
	}
	_, _ = out.Write([]byte(text.String()))
	must(t, out.Flush())
}

// sideBySide runs n copies of a subtest at once, and waits for them.
func sideBySide(t *testing.T, n int, test func(*testing.T)) {
	var copies sync.WaitGroup
	for range n {
		copies.Go(func() { t.Run("copy", test) })
	}
	copies.Wait()
}

// flagsFor returns those for a solo game at top speed, or for a shared game at its only speed.
func flagsFor(mode wire.Mode) (server, client string) {
	if mode.Shared() {
		return "", "--mode " + string(mode)
	}
	return topSpeedServer, topSpeedClient
}

// seatOnRoute makes a route of its own to a server. Its decrypter listens on every address, which
// in a namespace are loopback and our own routes.
func seatOnRoute(t *testing.T, server *rig.Server, roundTrip time.Duration) (*seat, *route) {
	t.Helper()
	s, route := newSeat(t, server), newRoute(t, roundTrip)
	s.addr = net.JoinHostPort(route.ServerHost, rig.Decrypter(t, "0.0.0.0", server.Addr(), s.tap))
	return s, route
}

func startServer(t *testing.T, flags string) *rig.Server {
	t.Helper()
	return rig.Netsnaked(t, strings.Fields(flags)...)
}

// percentile returns 0 if there are no values.
func percentile[T cmp.Ordered](values []T, p int) (value T) {
	if len(values) == 0 {
		return value
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}
