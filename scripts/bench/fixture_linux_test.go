// These measurements run the built programs on the rig of the end-to-end tests. Each TestMeasure
// takes a minute or more, wants the machine to itself, and so skips unless its flag is given.
package main_test

import (
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

func TestMain(m *testing.M) { rig.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// greeting returns a client's first bytes, with its request.
func greeting(request wire.Message) []byte {
	return wire.AppendMessage(wire.AppendWord(nil, wire.Greeting), request)
}

// scoresOf returns what netsnake --scores prints.
func scoresOf(t *testing.T, server *rig.Server) string {
	t.Helper()
	return rig.Output(t, rig.Command(t, "netsnake"), "--scores", server.Addr())
}
