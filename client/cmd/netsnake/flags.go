package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"

	"netsnake/client/internal/address"
	"netsnake/client/internal/scene"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const usage = `Usage: netsnake [HOST[:PORT] | HOST PORT] [flags]

Play Snake. Arrows, WASD or hjkl steer, p pauses, m mutes and q quits.

Examples:
  netsnake                          open the menu; Enter plays on this machine
  netsnake --mode wrap              the same, with edges that wrap round
  netsnake --bot                    watch the autopilot
  netsnake example.org              join netsnaked on port 7625
  netsnake 192.0.2.7 9000           join netsnaked or the original C server
  netsnake 192.0.2.7 9000 --probe   print that server's dialect

netsnake works out a classic server's board by itself, and sends w, a, s and d.
The dialect flags, from --rows on, override that, and shape a local game.

Flags:
`

type options struct {
	text           string // help or the version, to print in place of playing
	setup          scene.Setup
	probe          bool
	ascii, noColor bool
}

func parseFlags(args []string) (opts options, err error) {
	request := &opts.setup.Request
	set := pflag.NewFlagSet("netsnake", pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar((*string)(&request.Mode), "mode", "", "play `MODE`: solo, or wrap for edges that wrap round")
	set.StringVar((*string)(&request.Speed), "speed", "", "play at `SPEED`: slow, normal or fast")
	set.BoolVar(&request.Bot, "bot", false, "let the autopilot play; with no terminal, print the result")
	mute := set.Bool("mute", false, "switch sound off, and remember that; --mute=false switches it on")
	set.BoolVar(&opts.ascii, "ascii", false, "draw with ASCII characters only")
	set.BoolVar(&opts.noColor, "no-color", false, "draw without colour, as when NO_COLOR is set")
	set.BoolVar(&request.Classic, "classic", false, "speak only the original protocol: no pause, modes or speeds")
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
		info, _ := debug.ReadBuildInfo() // every build of a module has it
		return options{text: fmt.Sprintln("netsnake", info.Main.Version)}, nil
	case opts.probe && set.NArg() == 0:
		return opts, errors.New("--probe needs a server's address")
	case set.Changed("mode") && !slices.Contains(wire.Modes(), request.Mode):
		return opts, fmt.Errorf("--mode %q: want one of %v", request.Mode, wire.Modes())
	case set.Changed("speed") && !slices.Contains(wire.Speeds(), request.Speed):
		return opts, fmt.Errorf("--speed %q: want one of %v", request.Speed, wire.Speeds())
	case request.Classic && request.Join != wire.Join{}:
		return opts, errors.New("--classic cannot ask for a --mode or --speed")
	}

	if set.Changed("mute") {
		opts.setup.Mute = mute
	}
	opts.setup.StartMuted = os.Getenv("SSH_CONNECTION") != "" || os.Getenv("SSH_TTY") != "" // it would sound at the far end
	opts.noColor = opts.noColor || os.Getenv("NO_COLOR") != ""
	if set.NArg() > 0 {
		if opts.setup.Addr, err = address.Parse(set.Args()); err != nil {
			return opts, err
		}
	}
	request.Stated, err = dialect.Resolve()
	return opts, err
}
