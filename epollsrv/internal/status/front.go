package status

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// renderEvery bounds the work that readers of a page can give the loops and the garbage collector.
const renderEvery = time.Second

// scores are the leaderboard as the pages show it.
type scores struct {
	Tables  []store.Table `json:"tables"`
	Ratings []wire.Rating `json:"ratings,omitempty"`
}

func scoresOf(summary func() *store.Summary) scores {
	all := summary()
	s := scores{Tables: append([]store.Table{}, all.Tables...), Ratings: all.TopRatings()}
	for i := range s.Tables {
		s.Tables[i].Level = printable(s.Tables[i].Level)
	}
	return s
}

// printable replaces control and direction characters. The name of a level, unlike a player's, may have any.
func printable(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsGraphic(char) {
			return char
		}
		return unicode.ReplacementChar
	}, name)
}

// cached returns a function that calls render no more than once in renderEvery.
func cached(render func(io.Writer) error) func() []byte {
	var mu sync.Mutex
	var rendered time.Time
	var page []byte
	return func() []byte {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(rendered) >= renderEvery {
			var b bytes.Buffer // a new one, since the last may still be going out
			_ = render(&b)     // plain data cannot fail
			page, rendered = b.Bytes(), time.Now()
		}
		return page
	}
}

func frontHandler(source Source) http.HandlerFunc {
	body := cached(func(w io.Writer) error { return frontPage(source).Render(w) })
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
		_, _ = w.Write(body()) // fails only if the client has gone
	}
}

func scoresHandler(source Source) http.HandlerFunc {
	body := cached(func(w io.Writer) error { return json.NewEncoder(w).Encode(scoresOf(source.Store)) })
	return func(w http.ResponseWriter, _ *http.Request) {
		if source.Store == nil {
			http.Error(w, "this server keeps no scores", http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(body()) // fails only if the client has gone
	}
}
