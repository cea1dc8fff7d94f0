package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/pflag"
	"golang.org/x/text/unicode/norm"

	"netsnake/client/internal/app"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/text"
	"netsnake/client/internal/webbot"
	"netsnake/epollsrv"
	"netsnake/game/i18n"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// options are an app's Config, as far as the flags settle it, and what else they say.
type options struct {
	app.Config
	text                 string // help or the version, to print in place of playing
	probe, scores, rooms bool
	lang, results        string
	ascii, noColor       bool
	replay               replay.File
	devices              wire.Devices       // it has an Action only if that is what the flags ask for
	acceptKey            string             // a fingerprint, or trust.NoKey
	tournament           *tournamentOptions // nil for any other command

	state    saved.File // empty if there is no place for it, nor for the files beside it
	stateErr error      // why not
}

func parseFlags(args []string) (opts options, err error) {
	opts.state, opts.stateErr = saved.DefaultFile()
	if len(args) > 0 && args[0] == "tournament" {
		err = opts.parseTournament(args[1:])
		return opts, err
	}
	request := &opts.Request
	set := pflag.NewFlagSet("netsnake", pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar((*string)(&request.Mode), "mode", "", "play `MODE`: solo, wrap (edges wrap round), duel, arena, world or daily")
	levelName := set.String("level", "", "play the level in `FILE`, or the one with that name or number; a server has only the built-in ones")
	daily := set.Bool("daily", false, "play today's challenge at once; with --scores, print only its table")
	set.StringVar((*string)(&request.Speed), "speed", "", "play at `SPEED`: slow, normal or fast")
	skill := set.String("skill", "", "give bots, or with --bot the autopilot, a `SKILL`: easy, normal or hard")
	players := set.Int("players", 1, "with `N` = 2, WASD plays the arrows in a duel, or with --mode arena among bots")
	set.StringVar(&request.Name, "name", "", "play as `NAME`, of up to 16 characters")
	set.StringVar(&request.Room, "room", "", "meet friends in the duel, arena or world called `NAME`")
	set.IntVar(&request.Rounds, "rounds", 0, "if you open --room, play a series of `N` rounds, up to 99")
	roundTime := set.Duration("round-time", 0, "if you open --room, a round in an arena or a world lasts `DURATION`, such as 90s or 3m")
	set.BoolVar(&request.Listed, "listed", false, "if you open --room, show it in the server's list of rooms")
	set.IntVar(&request.Teams, "teams", 0, "if you open --room, play in `N` teams, from 2 to 4")
	set.IntVar(&request.Bots, "bots", 0, "if you open --room, add `N` bots, up to 24")
	set.StringVar(&request.Password, "password", "", "enter --room with the password `WORD`; if you open it, others need that")
	set.StringVar(&opts.results, "results", "", "add a room's standings to the CSV `FILE` after each round")
	set.BoolVar(&request.Watch, "watch", false, "follow the busiest room from game to game, or --room; with a flag for that room, open it")
	set.BoolVar(&opts.rooms, "rooms", false, "print the mode, number of people and name of each of the server's rooms, and exit")
	set.BoolVar(&opts.scores, "scores", false, "print the server's leaderboard, and exit; --mode and --speed narrow it")
	set.StringVar(&opts.devices.Code, "link", "", "print a code that gives your name to another device; there, give that `CODE`")
	set.Lookup("link").NoOptDefVal = newCode
	set.Bool("devices", false, "list the devices that own your name on the server, and exit")
	set.StringVar(&opts.devices.Remove, "unlink", "", "take your name away from the device with that `ID`, and exit")
	set.StringVar(&opts.acceptKey, "accept-key", "", "know the server by `FINGERPRINT` from now on, or with none forget its key")
	set.BoolVar(&request.Bot, "bot", false, "let the autopilot play; with no terminal, print the result")
	botURL := set.String("bot-url", "", "as --bot, but the Battlesnake bot at `URL` plays; with --players 2 you take it on")
	set.StringVar((*string)(&opts.RecordTo), "record", "", "save a replay of the game in `FILE`; of several games, the last")
	set.StringVar((*string)(&opts.replay), "replay", "", "watch the replay in `FILE`; with no terminal, print its result as --bot does")
	mute := set.Bool("mute", false, "switch sound off, and remember that; --mute=false switches it on")
	set.StringVar(&opts.lang, "lang", "", "use the language `CODE`, such as en or ko, in place of the saved one or the system's")
	set.BoolVar(&opts.ascii, "ascii", false, "draw with ASCII characters only")
	set.BoolVar(&opts.noColor, "no-color", false, "draw without colour, as when NO_COLOR is set")
	set.BoolVar(&opts.Patterns, "patterns", false, "give rivals patterns as well as colours")
	set.BoolVar(&request.Classic, "classic", false, "speak only the original protocol: no pause, modes, speeds or names")
	set.BoolVar(&opts.probe, "probe", false, "print the server's dialect as netsnaked flags, and exit")
	dialect := dialectflag.AddClient(set)
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")

	switch err := opts.parse(set, args); {
	case err != nil:
		return opts, err
	case *help:
		return options{text: mainHelp.text(opts.language(), set)}, nil
	case *version:
		return options{text: fmt.Sprintln("netsnake", epollsrv.Version())}, nil
	}
	request.Name, request.Room = norm.NFC.String(request.Name), norm.NFC.String(request.Room)
	if *daily {
		request.Mode = wire.Daily
	}
	if set.Changed("bot-url") {
		opts.Bot, err = webbot.New(*botURL)
		if err != nil {
			return opts, i18n.Errorf("--bot-url: %w", err)
		}
		request.Bot = *players == 1
	}
	if err := checkFlags(set, *request, *roundTime); err != nil {
		return opts, err
	}

	chosenSkill, err := wire.ParseSkill(*skill)
	switch {
	case set.Changed("skill") && err != nil:
		return opts, i18n.Errorf("--skill %.20q: want one of %v", *skill, wire.Skills())
	case request.Bot && opts.Bot == nil:
		request.Pilot = chosenSkill
	default:
		request.Skill = chosenSkill
	}
	opts.TwoPlayers = *players == 2
	if opts.TwoPlayers && request.Mode == "" {
		request.Mode = wire.Duel
	}
	if err := checkPlayers(*players, request.Mode, set.Args()); err != nil {
		return opts, err
	}
	request.Seconds = int(*roundTime / time.Second)
	settleRoom(set, request)
	opts.NotUTF8 = localeIsNotUTF8()
	if opts.NotUTF8 && strings.ContainsFunc(request.Name+request.Room+request.Password, func(r rune) bool { return r > unicode.MaxASCII }) {
		return opts, errors.New("--name, --room and --password take only ASCII, unless the locale is UTF-8")
	}
	request.RequireShared = request.Mode.Shared() || request.Mode == wire.Daily
	if set.Changed("mute") {
		opts.Mute = mute
	}
	opts.StartMuted = os.Getenv("SSH_CONNECTION") != "" || os.Getenv("SSH_TTY") != "" // it would sound at the far end
	opts.CanBrowse = os.Getenv("NETSNAKE_NO_LAN") == ""
	opts.CanHost = opts.CanBrowse && !request.Classic
	opts.noColor = opts.noColor || os.Getenv("NO_COLOR") != ""
	address, err := opts.readKeyFlags(set)
	if err != nil {
		return opts, err
	}
	if len(address) > 0 {
		request.Addr, err = link.ParseAddress(address)
		if err != nil {
			return opts, err
		}
	}
	opts.PlayNow = *daily || set.Changed("level")
	if set.Changed("level") {
		opts.Level, err = opts.openLevel(*levelName)
		if err != nil {
			return opts, err
		}
	}
	stated, err := dialect.Resolve()
	request.Stated = classic.Stated(stated)
	return opts, err
}

// parse parses a set of flags that has --lang.
func (o *options) parse(set *pflag.FlagSet, args []string) error {
	if err := set.Parse(args); err != nil {
		return i18n.Errorf("%w (see --help)", err)
	}
	if set.Changed("lang") && text.Parse(o.lang) == "" {
		return i18n.Errorf("--lang %.20q: want one of %v", o.lang, text.Languages())
	}
	return nil
}

// conflicts lists, for a flag, the others that make no sense with it.
var conflicts = []struct {
	flag   string
	others []string
}{
	{"classic", []string{"mode", "speed", "name", "room", "watch", "scores", "rooms"}},
	{"daily", []string{"mode", "level", "room", "watch", "classic", "rooms", "probe"}},
	{"level", []string{"classic", "scores", "rooms", "probe"}},
	{"results", []string{"classic", "daily", "replay", "players", "scores", "rooms", "probe", "link", "devices", "unlink"}},
	{"replay", []string{"record", "bot", "mode", "speed", "level", "daily", "room", "watch", "classic", "scores", "rooms", "probe"}},
	{"players", []string{"bot", "speed", "daily", "room", "watch", "classic", "record", "replay", "scores", "rooms", "probe"}},
	{"bot-url", []string{"replay", "watch", "scores", "rooms", "probe", "link", "devices", "unlink"}},
	{"record", []string{"scores", "rooms", "probe"}},
	{"rooms", []string{"bot", "room", "speed", "watch", "scores", "probe"}},
	{"watch", []string{"bot", "speed", "scores", "probe"}},
	{"scores", []string{"bot", "room", "probe"}},
	{"link", append([]string{"devices", "unlink"}, gameFlags...)},
	{"devices", append([]string{"unlink"}, gameFlags...)},
	{"unlink", gameFlags},
	{"accept-key", []string{"classic", "probe"}},
}

// gameFlags ask for a game, or for something else in its place.
var gameFlags = []string{"mode", "speed", "level", "daily", "room", "watch", "bot", "record", "classic", "scores", "rooms", "probe"}

// givenIn returns a function that reports whether a flag is on the command line, and not as false.
func givenIn(set *pflag.FlagSet) func(name string) bool {
	return func(name string) bool { return set.Changed(name) && set.Lookup(name).Value.String() != "false" }
}

func checkFlags(set *pflag.FlagSet, request play.Request, roundTime time.Duration) error {
	given := givenIn(set)
	for _, name := range []string{"probe", "watch", "scores", "rooms", "link", "devices", "unlink", "accept-key"} {
		if given(name) && set.NArg() == 0 {
			return i18n.Errorf("--%s needs a server's address", name)
		}
	}
	if err := checkRoomFlags(set, request, roundTime); err != nil {
		return err
	}
	for _, name := range []string{"record", "replay", "results"} {
		if set.Changed(name) && set.Lookup(name).Value.String() == "" {
			return i18n.Errorf("--%s needs a file's name", name)
		}
	}
	if set.Changed("replay") && set.NArg() > 0 {
		return i18n.Errorf("unexpected argument %q: --replay needs no server", set.Arg(0))
	}
	for _, c := range conflicts {
		if i := slices.IndexFunc(c.others, given); given(c.flag) && i >= 0 {
			return i18n.Errorf("--%s cannot go with --%s", c.flag, c.others[i])
		}
	}
	switch nameErr, roomErr := wire.CheckName(request.Name), wire.CheckName(request.Room); {
	case set.Changed("mode") && !slices.Contains(wire.Modes(), request.Mode):
		return i18n.Errorf("--mode %q: want one of %v", request.Mode, wire.Modes())
	case set.Changed("speed") && !slices.Contains(wire.Speeds(), request.Speed):
		return i18n.Errorf("--speed %q: want one of %v", request.Speed, wire.Speeds())
	case set.Changed("name") && nameErr != nil:
		return i18n.Errorf("--name %.40q: %w", request.Name, nameErr)
	case set.Changed("room") && roomErr != nil:
		return i18n.Errorf("--room %.40q: %w", request.Room, roomErr)
	case request.Speed != "" && (request.Mode.Shared() || request.Room != ""):
		return errors.New("--speed: a duel, an arena or a world has only one")
	case request.Speed != "" && request.Mode == wire.Daily:
		return errors.New("--speed: the daily challenge has only one")
	case (request.Room != "" || request.Watch) && request.Mode != "" && !request.Mode.Shared():
		return i18n.Errorf("--mode %s: only a duel, an arena or a world has a room to join or watch", request.Mode)
	}
	return nil
}

func checkPlayers(players int, mode wire.Mode, addr []string) error {
	switch {
	case players == 1:
	case players != 2:
		return i18n.Errorf("--players %d: want 1 or 2", players)
	case len(addr) > 0:
		return i18n.Errorf("unexpected argument %q: --players 2 needs no server", addr[0])
	case mode != wire.Duel && mode != wire.Arena:
		return i18n.Errorf("--mode %s: two at one keyboard play a duel or an arena", mode)
	}
	return nil
}

// openLevel returns the level that --level names, if it suits the other flags.
func (o options) openLevel(fileOrName string) (*level.Level, error) {
	l, err := saved.LevelFolder(o.state.Beside("levels")).Open(fileOrName)
	switch r, remote := o.Request, !o.Request.Local(); {
	case errors.Is(err, level.ErrNotFound):
		return nil, i18n.Errorf("--level %w (the campaign's are 1 to %d, and Levels in the menu lists all)", err, len(level.Campaign()))
	case err != nil:
		return nil, err
	case r.Mode != "" && !slices.Contains([]wire.Mode{wire.Solo, wire.Duel, wire.Arena}, r.Mode):
		return nil, i18n.Errorf("--mode %s: a level is for solo, a duel or an arena", r.Mode)
	case !remote && r.Room != "":
		return nil, errors.New("--level with --room needs a server's address")
	case remote && !slices.Contains(level.Campaign(), l):
		return nil, errors.New("--level: a server has only the built-in levels (its host can serve a file with netsnaked --level)")
	case remote && r.Mode.Shared() && r.Room == "":
		return nil, errors.New("--level: a duel or an arena on a server has a level only in a --room that you open")
	}
	return l, nil
}
