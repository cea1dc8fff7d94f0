package status

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"sync"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

const (
	// renderEvery bounds the work that readers of a page can give the loops and the garbage collector.
	renderEvery = time.Second

	// topEntries is how much of a table the page shows unfolded.
	topEntries = 10
)

//go:embed front.html
var frontText string

var frontPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("front").Funcs(template.FuncMap{
		"rank":  func(above, i int) int { return above + i + 1 },
		"split": func(entries []wire.Entry) int { return min(len(entries), topEntries) },
	}).Parse(frontText))
})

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
	body := cached(func(w io.Writer) error {
		page := struct {
			epollsrv.Stats
			Playing []epollsrv.Player
			Kept    bool
			Tables  []wire.Scores
			Ratings []wire.Rating
		}{Stats: source.Stats(), Playing: source.Playing(), Kept: source.Tables != nil}
		if page.Kept {
			page.Tables, page.Ratings = source.Tables(), source.Ratings()
		}
		return frontPage().Execute(w, page)
	})
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
		_, _ = w.Write(body()) // fails only if the client has gone
	}
}

func scoresHandler(source Source) http.HandlerFunc {
	body := cached(func(w io.Writer) error {
		return json.NewEncoder(w).Encode(struct {
			Tables  []wire.Scores `json:"tables"`
			Ratings []wire.Rating `json:"ratings,omitempty"`
		}{append([]wire.Scores{}, source.Tables()...), source.Ratings()})
	})
	return func(w http.ResponseWriter, _ *http.Request) {
		if source.Tables == nil {
			http.Error(w, "this server keeps no scores", http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		_, _ = w.Write(body()) // fails only if the client has gone
	}
}
