package server

import (
	"fmt"
	"strings"
	"testing"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/loop"
)

func TestDivideFiles(t *testing.T) {
	for _, test := range []struct {
		files, maxPlayers int
		want              admission.Limits
		err               string
	}{
		{files: 20_000, want: admission.Limits{Players: 19_689, PerAddr: 256, Spare: 256, SparePerAddr: 32, Greetings: 64}},
		{files: 20_000, maxPlayers: 5, want: admission.Limits{Players: 5, PerAddr: 256, Spare: 256, SparePerAddr: 32, Greetings: 64}},
		{files: 255, want: admission.Limits{Players: 150, PerAddr: 256, Spare: 50, SparePerAddr: 32, Greetings: 64}},
		{files: 255, maxPlayers: 151, err: "the limit of 255 open files has room for 150 players, not 151"},
		{files: 30, err: "the limit of 30 open files has room for 0 players, not 1"},
	} {
		c := Config{Config: loop.Config{Listeners: make([]loop.Listener, 1), Loops: 2}, MaxPerAddr: 256, MaxPlayers: test.maxPlayers}
		if got, err := divideFiles(c, test.files); got != test.want || (err == nil) != (test.err == "") || !strings.Contains(fmt.Sprint(err), test.err) {
			t.Errorf("%+v: got %+v and %v", test, got, err)
		}
	}
}
