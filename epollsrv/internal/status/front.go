package status

import (
	_ "embed"
	"encoding/json"
	"html/template"
	"net/http"
	"sync"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

const (
	// listEvery bounds the work that readers of the page can give the loops.
	listEvery = time.Second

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

// A front serves the pages that are for players.
type front struct {
	Source

	mu      sync.Mutex
	listed  time.Time
	players []epollsrv.Player
}

func (f *front) playing() []epollsrv.Player {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.listed) >= listEvery {
		f.players = f.Playing()
		f.listed = time.Now()
	}
	return f.players
}

func (f *front) servePage(w http.ResponseWriter, _ *http.Request) {
	page := struct {
		epollsrv.Stats
		Playing []epollsrv.Player
		Kept    bool
		Tables  []wire.Scores
	}{Stats: f.Stats(), Playing: f.playing(), Kept: f.Tables != nil}
	if page.Kept {
		page.Tables = f.Tables()
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	_ = frontPage().Execute(w, page) // fails only if the client has gone
}

func (f *front) serveScores(w http.ResponseWriter, _ *http.Request) {
	if f.Tables == nil {
		http.Error(w, "this server keeps no scores", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_ = json.NewEncoder(w).Encode(map[string][]wire.Scores{"tables": f.Tables()}) // fails only if the client has gone
}
