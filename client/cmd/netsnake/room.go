package main

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"netsnake/client/internal/play"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// roomFlags are of use only with --room.
var roomFlags = []string{"rounds", "round-time", "listed", "teams", "bots", "password"}

func checkRoomFlags(set *pflag.FlagSet, request play.Request, roundTime time.Duration) error {
	given := givenIn(set)
	if i := slices.IndexFunc(roomFlags, given); i >= 0 && !given("room") {
		return i18n.Errorf("--%s needs --room, since it is for a room that you open", roomFlags[i])
	}
	switch {
	case set.Changed("rounds") && (request.Rounds < 1 || request.Rounds > wire.MaxRounds):
		return i18n.Errorf("--rounds %d: want 1 to %d", request.Rounds, wire.MaxRounds)
	case set.Changed("round-time") && (roundTime < time.Second || roundTime > wire.MaxRoundSeconds*time.Second || roundTime%time.Second != 0):
		return i18n.Errorf("--round-time %v: want whole seconds, from 1s to 1h", roundTime)
	case set.Changed("round-time") && request.Mode == wire.Duel:
		return errors.New("--round-time: only an arena or a world has timed rounds")
	case given("teams") && (request.Teams < 2 || request.Teams > wire.MaxTeams):
		return i18n.Errorf("--teams %d: want 2 to %d", request.Teams, wire.MaxTeams)
	case request.Bots < 0 || request.Bots > wire.MaxBots:
		return i18n.Errorf("--bots %d: want 0 to %d", request.Bots, wire.MaxBots)
	case request.Teams+request.Bots > 0 && request.Mode == wire.Duel:
		return errors.New("--mode duel: only an arena or a world has --teams or --bots")
	case given("password") && (strings.TrimSpace(request.Password) == "" || wire.CheckPassword(request.Password) != nil):
		return i18n.Errorf("--password: want 1 to %d characters", wire.MaxPassword)
	case given("level") && request.Watch && !given("room"):
		return errors.New("--watch takes --level only with --room, which it then opens")
	case given("results") && request.Bot && !given("room"):
		return errors.New("--bot takes --results only with --room")
	}
	return nil
}

// settleRoom notes what the flags ask of a room, and chooses a mode that can have it.
func settleRoom(set *pflag.FlagSet, request *play.Request) {
	if request.Room == "" {
		return
	}
	given := givenIn(set)
	request.Asked = request.Settings()
	request.Opens = request.Watch && (slices.ContainsFunc(roomFlags, given) || given("mode") || given("level") || given("skill"))
	switch {
	case request.Mode != "" || !request.Opens && request.Teams+request.Bots == 0:
	case given("level"):
		request.Mode = wire.Arena
	default:
		request.Mode = wire.World
	}
}
