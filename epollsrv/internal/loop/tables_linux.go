package loop

import (
	"slices"
	"time"

	"netsnake/wire"
)

// encodedTables are the tables for this server's board and level, as messages.
type encodedTables struct {
	lasting []byte
	daily   map[string][]byte // by date
	ratings []byte
}

// publish encodes the tables here, so that a loop has only to copy them.
func (w *scoreWriter) publish() {
	encoded, games, served := &encodedTables{daily: map[string][]byte{}}, w.server.games, ""
	if games.Level != nil {
		served = games.Level.Name
	}
	rows, cols, _ := games.Dialect.Board()
	for _, scores := range w.board.Tables() {
		switch {
		case scores.Rows != rows || scores.Cols != cols:
		case scores.Mode == wire.Daily:
			encoded.daily[scores.Level] = wire.AppendMessage(nil, scores)
		case scores.Level == served || scores.Mode == wire.World:
			encoded.lasting = wire.AppendMessage(encoded.lasting, scores)
		}
	}
	if s := w.server.store; s != nil && len(s.Summary().Ratings) > 0 {
		encoded.ratings = wire.AppendMessage(nil, wire.Ratings{Entries: s.Summary().TopRatings()})
	}
	w.encoded.Store(encoded)
}

func (w *scoreWriter) messages() []byte {
	encoded := w.encoded.Load()
	return slices.Concat(encoded.lasting, encoded.daily[time.Now().UTC().Format(time.DateOnly)], encoded.ratings)
}
