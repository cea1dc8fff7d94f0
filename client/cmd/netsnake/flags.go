package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/scene"
	"netsnake/epollsrv"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const usage = `Usage: netsnake [HOST[:PORT] | HOST PORT] [flags]

Play Snake. Arrows, WASD or hjkl steer, p pauses, m mutes and q quits.
The Controls page, under Options, changes the keys.

Examples:
  netsnake                          open the menu; Enter plays on this machine
  netsnake --mode arena             the same, against bots
  netsnake --bot                    watch the autopilot
  netsnake example.org              join netsnaked on port 7625
  netsnake example.org --room den   duel a friend who gives the same room
  netsnake example.org --watch      watch a live game there
  netsnake 192.0.2.7 9000           join netsnaked or the original C server
  netsnake 192.0.2.7 9000 --probe   print that server's dialect

netsnake works out a classic server's board by itself, and sends w, a, s and d.
The dialect flags, from --rows on, override that, and shape a local game.

Flags:
`

type options struct {
	text           string // help or the version, to print in place of playing
	setup          scene.Setup
	probe, scores  bool
	ascii, noColor bool
}

func parseFlags(args []string) (opts options, err error) {
	request := &opts.setup.Request
	set := pflag.NewFlagSet("netsnake", pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar((*string)(&request.Mode), "mode", "", "play `MODE`: solo, wrap (edges wrap round), duel or arena")
	set.StringVar((*string)(&request.Speed), "speed", "", "play at `SPEED`: slow, normal or fast")
	set.StringVar(&request.Name, "name", "", "play as `NAME`, of up to 16 characters; it is not an account")
	set.StringVar(&request.Room, "room", "", "meet friends in the duel or arena called `NAME`")
	set.BoolVar(&request.Watch, "watch", false, "watch the server's busiest public room, or --room")
	set.BoolVar(&opts.scores, "scores", false, "print the server's leaderboard, and exit; --mode and --speed narrow it")
	set.BoolVar(&request.Bot, "bot", false, "let the autopilot play; with no terminal, print the result")
	mute := set.Bool("mute", false, "switch sound off, and remember that; --mute=false switches it on")
	set.BoolVar(&opts.ascii, "ascii", false, "draw with ASCII characters only")
	set.BoolVar(&opts.noColor, "no-color", false, "draw without colour, as when NO_COLOR is set")
	set.BoolVar(&opts.setup.Patterns, "patterns", false, "give rivals patterns as well as colours")
	set.BoolVar(&request.Classic, "classic", false, "speak only the original protocol: no pause, modes, speeds or names")
	set.BoolVar(&opts.probe, "probe", false, "print the server's dialect as netsnaked flags, and exit")
	dialect := dialectflag.AddClient(set)
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")

	switch err := set.Parse(args); {
	case err != nil:
		return opts, fmt.Errorf("%w (see --help)", err)
	case *help:
		return options{text: usage + set.FlagUsagesWrapped(80)}, nil
	case *version:
		return options{text: fmt.Sprintln("netsnake", epollsrv.Version())}, nil
	}
	if err := checkFlags(set, *request); err != nil {
		return opts, err
	}

	opts.setup.NotUTF8 = localeIsNotUTF8()
	if opts.setup.NotUTF8 && strings.ContainsFunc(request.Name+request.Room, func(r rune) bool { return r > unicode.MaxASCII }) {
		return opts, errors.New("--name and --room take only ASCII, unless the locale is UTF-8")
	}
	request.RequireShared = request.Mode.Shared()
	if set.Changed("mute") {
		opts.setup.Mute = mute
	}
	opts.setup.StartMuted = os.Getenv("SSH_CONNECTION") != "" || os.Getenv("SSH_TTY") != "" // it would sound at the far end
	opts.noColor = opts.noColor || os.Getenv("NO_COLOR") != ""
	if set.NArg() > 0 {
		if opts.setup.Addr, err = link.ParseAddress(set.Args()); err != nil {
			return opts, err
		}
	}
	request.Stated, err = dialect.Resolve()
	return opts, err
}

// conflicts lists, for a flag, the others that make no sense with it.
var conflicts = []struct {
	flag   string
	others []string
}{
	{"classic", []string{"mode", "speed", "name", "room", "watch", "scores"}},
	{"watch", []string{"bot", "speed", "scores", "probe"}},
	{"scores", []string{"bot", "room", "probe"}},
}

func checkFlags(set *pflag.FlagSet, request play.Request) error {
	given := func(name string) bool { return set.Changed(name) && set.Lookup(name).Value.String() != "false" }
	for _, name := range []string{"probe", "watch", "scores"} {
		if given(name) && set.NArg() == 0 {
			return fmt.Errorf("--%s needs a server's address", name)
		}
	}
	for _, c := range conflicts {
		if i := slices.IndexFunc(c.others, given); given(c.flag) && i >= 0 {
			return fmt.Errorf("--%s cannot go with --%s", c.flag, c.others[i])
		}
	}
	switch nameErr, roomErr := wire.CheckName(request.Name), wire.CheckName(request.Room); {
	case set.Changed("mode") && !slices.Contains(wire.Modes(), request.Mode):
		return fmt.Errorf("--mode %q: want one of %v", request.Mode, wire.Modes())
	case set.Changed("speed") && !slices.Contains(wire.Speeds(), request.Speed):
		return fmt.Errorf("--speed %q: want one of %v", request.Speed, wire.Speeds())
	case set.Changed("name") && nameErr != nil:
		return fmt.Errorf("--name %.40q: %w", request.Name, nameErr)
	case set.Changed("room") && roomErr != nil:
		return fmt.Errorf("--room %.40q: %w", request.Room, roomErr)
	case request.Speed != "" && (request.Mode.Shared() || request.Room != ""):
		return errors.New("--speed: a duel or an arena has only one")
	case (request.Room != "" || request.Watch) && request.Mode != "" && !request.Mode.Shared():
		return fmt.Errorf("--mode %s: only a duel or an arena has a room to join or watch", request.Mode)
	}
	return nil
}
