package app

import (
	"fmt"

	"netsnake/client/internal/play/model"
	"netsnake/wire"
)

// summary returns one line on a game that is over, for a script to read.
func summary(g *model.Game, reachedPodium bool) string {
	if reachedPodium {
		return podiumSummary(&g.Series)
	}
	life, end := g.OwnLife(), "other"
	switch o := life.Outcome; {
	case o.Left:
		end = "left"
	case model.IsCrash(o.Cause) || o.Cause == wire.Won || o.Cause == wire.Survived || o.Cause == wire.LostLink:
		end = string(o.Cause)
	}
	switch duel := life.Duel; {
	case duel.Cause == "":
	case duel.Winner.Name == "":
		end += " duel=draw"
	case life.Won:
		end += " duel=win"
	default:
		end += " duel=loss"
	}
	return fmt.Sprintf("score=%d length=%d seconds=%.1f end=%s", life.Score, life.Length, life.Elapsed.Seconds(), end)
}

// podiumSummary returns one line on a series that is over. The name comes last, since it may have spaces.
func podiumSummary(s *model.Series) string {
	own, place := s.Own()
	return fmt.Sprintf("place=%d points=%d rounds=%d winner=%s", place, own.Points, s.Rounds, s.Leader())
}
