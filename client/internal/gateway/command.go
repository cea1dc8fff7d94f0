package gateway

import (
	"errors"
	"slices"
	"strings"

	"netsnake/client/internal/play"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// help lists the commands.
const help text.Message = `This is Snake. With no command you get the menu.

  ssh -t HOST solo | wrap | daily             play at once
  ssh -t HOST duel | arena | world [ROOM]     play with others, or with friends who name the same room
  ssh -t HOST watch [ROOM]                    watch the busiest room, or that one
  ssh HOST scores [MODE]                      print the leaderboard
  ssh HOST rooms [MODE]                       print the rooms`

// A usageError is the client's own mistake.
type usageError struct{ error }

var errNoTerminal = usageError{errors.New("there is no terminal to play in (add -t to ssh)")}

type action uint8

const (
	showMenu action = iota
	playNow
	printScores
	printRooms
	printHelp
)

// parseCommand reads what follows the host on ssh's command line. It has no quoting: a room's name is all that is left.
func parseCommand(command string) (action, play.Request, error) {
	var r play.Request
	word, rest, _ := strings.Cut(strings.TrimSpace(command), " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	switch mode := wire.Mode(word); {
	case word == "":
		return showMenu, r, nil
	case word == "help" || word == "--help":
		return printHelp, r, nil
	case word == "scores" || word == "rooms":
		r.Mode = wire.Mode(strings.ToLower(rest))
		if rest != "" && !slices.Contains(wire.Modes(), r.Mode) {
			return 0, r, usageError{i18n.Errorf("%.40q is not one of %v", rest, wire.Modes())}
		}
		if word == "rooms" {
			return printRooms, r, nil
		}
		return printScores, r, nil
	case word == "watch":
		r.Watch = true
	case !slices.Contains(wire.Modes(), mode):
		return 0, r, usageError{i18n.Errorf("this is a game, and has no command %.40q (try help)", word)}
	case rest != "" && !mode.Shared():
		return 0, r, usageError{errors.New("only a duel, an arena or a world has a room")}
	default:
		r.Mode, r.RequireShared = mode, true
	}
	if err := wire.CheckName(rest); rest != "" && err != nil {
		return 0, r, usageError{i18n.Errorf("the room %.40q: %w", rest, err)}
	}
	r.Room = rest
	return playNow, r, nil
}
