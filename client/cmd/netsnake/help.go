package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"netsnake/client/internal/text"
)

const (
	synopsis text.Message = "Usage: netsnake [HOST[:PORT] | HOST PORT] [flags]"

	summary text.Message = `Play Snake. Arrows, WASD or hjkl steer, p pauses, m mutes and q quits.
The Controls page, under Options, changes the keys.`

	dialectNote text.Message = `netsnake works out a classic server's board by itself, and sends w, a, s and d.
The dialect flags, from --rows on, override that, and shape a local game.`
)

var examples = []struct {
	command string
	effect  text.Message
}{
	{"netsnake", "open the menu: play here, join or host"},
	{"netsnake --mode arena", "the same, against bots"},
	{"netsnake --level pond", "play a level of the campaign, or a file"},
	{"netsnake --daily", "play today's challenge"},
	{"netsnake --bot", "watch the autopilot"},
	{"netsnake --replay best.replay", "watch a recorded game"},
	{"netsnake example.org", "join netsnaked on port 7625"},
	{"netsnake example.org --room den", "duel a friend who gives the same room"},
	{"netsnake example.org --watch", "show its games, as for a projector"},
	{"netsnake example.org --rooms", "list its rooms"},
	{"netsnake example.org --link", "give your name there to another device"},
	{"netsnake 192.0.2.7 9000", "join netsnaked or the original C server"},
	{"netsnake 192.0.2.7 9000 --probe", "print that server's dialect"},
}

// helpText returns what --help prints. It translates the usage of the flags in set.
func helpText(lang text.Language, set *pflag.FlagSet) string {
	var help strings.Builder
	fmt.Fprintf(&help, "%s\n\n%s\n\n%s\n", lang.T(synopsis), lang.T(summary), lang.T("Examples:"))
	for _, e := range examples {
		fmt.Fprintf(&help, "  %-33s %s\n", e.command, lang.T(e.effect))
	}
	set.VisitAll(func(f *pflag.Flag) { f.Usage = lang.T(text.Message(f.Usage)) })
	fmt.Fprintf(&help, "\n%s\n\n%s\n%s", lang.T(dialectNote), lang.T("Flags:"), set.FlagUsagesWrapped(80))
	return help.String()
}
