package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/game/level"
	"netsnake/wire"
)

// records saves what the player achieves in a match: best scores, stars, the streak and replays.
type records struct {
	*shell
	request    play.Request
	controller *play.Controller
	game       *model.Game

	previousBest   int  // set when a game or a life ends
	firstOfItsKind bool // the player had no best score when the match began
}

// recordLife saves the score of a game that the player has just played, and sounds its end.
func (r *records) recordLife(life model.Life) {
	kind := scoreKind(r.game)
	r.previousBest = r.prefs.state.Best(kind)
	mayMigrate := r.previousBest > 0 && kind.Walls != "" // see saved.State.Record
	if !r.request.Bot && (life.Score > r.previousBest || mayMigrate) {
		score := saved.Best{Kind: kind, Score: life.Score, Date: r.now.Format(time.DateOnly)}
		r.prefs.update(func(s *saved.State) { s.Record(score) })
	}
	r.recordProgress(life)
	r.keepBest(life)
	switch {
	case life.Won:
		r.host.Play(audio.Win)
	case life.Cause == wire.Survived && life.Duel.Cause == "":
		r.host.Play(audio.Beep) // the round's time is up
	case life.Err == nil && !life.Left:
		r.host.Play(audio.Lose)
	}
}

// wonLevel returns the level of the campaign that has just been won, or nil.
func (r *records) wonLevel() *level.Level {
	g := r.game
	i := slices.IndexFunc(level.Campaign(), func(l *level.Level) bool { return l.Name == r.request.Level })
	if i < 0 || g.Goal == 0 || g.Outcome.Cause != wire.Won || g.Joined.Level != r.request.Level {
		return nil
	}
	return level.Campaign()[i]
}

// nextLevel returns the one that follows that, or nil.
func (r *records) nextLevel() *level.Level {
	if i := slices.Index(level.Campaign(), r.wonLevel()); i >= 0 && i+1 < len(level.Campaign()) {
		return level.Campaign()[i+1]
	}
	return nil
}

// isTodaysChallenge allows a day either way, for a game across midnight and a server whose clock is off.
func (r *records) isTodaysChallenge() bool {
	date, err := time.Parse(time.DateOnly, r.game.Joined.Level)
	today := r.now.Truncate(24 * time.Hour)
	return r.game.Joined.Mode == wire.Daily && err == nil && today.Sub(date).Abs() <= 24*time.Hour
}

// recordProgress saves the stars or the streak of a game that has just ended.
func (r *records) recordProgress(life model.Life) {
	name := r.game.Joined.Level
	switch {
	case r.request.Bot:
	case r.isTodaysChallenge() && life.Score > 0:
		r.prefs.update(func(s *saved.State) { s.RecordDaily(name, life.Score) })
	case r.wonLevel() != nil:
		stars := r.wonLevel().Stars(life.Score)
		r.prefs.update(func(s *saved.State) { s.RecordStars(name, stars) })
	}
}

// keepLast saves a game that has just ended, unless it was left before anything moved.
func (r *records) keepLast() {
	switch g := r.game; {
	case r.hasPlayed():
		r.keep(replay.Last)
	case g.Elapsed > 0 || g.Room.Ticks > 0 || !g.Outcome.Left:
		r.keep(replay.Watched)
	}
}

// hasPlayed reports whether a snake has moved under the player's own keys.
func (r *records) hasPlayed() bool {
	life := r.game.OwnLife()
	moved := !life.Watched && (life.Elapsed > 0 || life.Cause != "")
	return !r.request.Bot && (moved || r.game.Room.Seats > 1)
}

// keepBest saves the game so far, if a life that has just ended may be a personal best. Of equal scores the store keeps the faster.
func (r *records) keepBest(life model.Life) {
	if r.request.Bot || life.Score <= 0 {
		return
	}
	if life.Score >= r.previousBest {
		r.keep(bestName(scoreKind(r.game)))
	}
	if r.isTodaysChallenge() {
		r.keep(dailyBestName(scoreKind(r.game)))
	}
}

func (r *records) keep(name string) {
	if recording, ok := r.controller.Recording(r.now); ok {
		r.host.KeepReplay(name, recording)
	}
}

// bestName returns the name of the recording of the personal best in a kind of game.
func bestName(kind saved.Kind) string {
	words := []string{string(kind.Mode), kind.Speed, fmt.Sprintf("%dx%d", kind.Rows, kind.Cols)}
	switch {
	case kind.Walls != "":
		words = append(words, kind.Walls, strconv.Itoa(kind.Goal))
	case kind.Level != "":
		words = append(words, kind.Level)
	}
	return replay.Best(words...)
}

// dailyBestName is bestName for the latest daily challenge.
func dailyBestName(kind saved.Kind) string {
	if kind.Speed == string(wire.Normal) {
		return replay.DailyBest
	}
	return replay.DailyBest + "-" + kind.Speed
}

// usualMinDelay is the original's least time between two moves, and netsnaked's unless its host sets another.
const usualMinDelay = 80 * time.Millisecond

// scoreKind returns the kind under which a game's score is saved.
func scoreKind(g *model.Game) saved.Kind {
	kind := saved.Kind{Mode: oneOf(wire.Modes(), g.Joined.Mode, "other"), Speed: paceName(g)}
	if kind.Mode != wire.World { // whose size changes with its population
		kind.Rows, kind.Cols = g.Board.Rows, g.Board.Cols
	}
	if kind.Mode != wire.Daily { // or each day would add one
		kind.Level, kind.Walls, kind.Goal = g.Joined.Level, g.Board.WallDigest(), g.Goal
	}
	if skill := oneOf(wire.Skills(), g.Joined.Skill, ""); skill != "" && kind.Speed == string(wire.Normal) {
		kind.Speed = string(skill) // a shared game has only the one speed
	}
	if kind.Mode == wire.World {
		kind.Level = wire.DashLevel
	}
	return kind
}

// levelKind is scoreKind for a solo game on l, with no speed.
func levelKind(l *level.Level) saved.Kind {
	rows, cols := l.Terrain.Size()
	return saved.Kind{Mode: wire.Solo, Rows: rows, Cols: cols, Level: model.Clean(l.Name), Walls: l.Terrain.Digest(), Goal: l.Goal}
}

// paceName returns the name of the game's speed. On a server with a pace of its own it
// returns the first delay, and also the least if that is not the original's.
func paceName(g *model.Game) string {
	speed := oneOf(wire.Speeds(), g.Joined.Speed, wire.Normal)
	first, usualLeast := g.FirstDelay, min(speed.Scale(usualMinDelay), g.FirstDelay)
	least := cmp.Or(g.MinDelay, usualLeast)
	shared := g.Shared || g.Joined.Mode.Shared() // and so at one steady pace
	switch {
	case shared && first == wire.SharedDelay, !shared && first == speed.Scale(wire.DefaultDelay) && least == usualLeast:
		return string(speed)
	case shared || least == min(usualMinDelay, first):
		return inMilliseconds(first)
	}
	return fmt.Sprintf("%d-%s", first.Milliseconds(), inMilliseconds(least))
}

func inMilliseconds(d time.Duration) string { return fmt.Sprintf("%dms", d.Milliseconds()) }
