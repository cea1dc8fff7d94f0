package status

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

func get(h http.Handler, path string) *httptest.ResponseRecorder {
	page := httptest.NewRecorder()
	h.ServeHTTP(page, httptest.NewRequest(http.MethodGet, path, nil))
	return page
}

func TestNamesStayText(t *testing.T) {
	const name = `<i>"뱀"&</i>`
	var table store.Table
	table.Table = wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30}
	for i := range 12 {
		table.Entries = append(table.Entries, wire.Entry{Name: name, Score: 120 - 10*i, Date: "2026-12-25"})
	}
	pages := routes(Source{
		Stats:   stats,
		Playing: func() []epollsrv.Player { return []epollsrv.Player{{Name: name, Mode: wire.Arena, Bot: true}} },
		Store: func() *store.Summary {
			return &store.Summary{Tables: []store.Table{table}, Ratings: []wire.Rating{{Name: name, Points: 1662, Duels: 1}}}
		},
	}, false)

	page := get(pages, "/").Body.String()
	if strings.Count(page, "<bdi>&lt;i&gt;&#34;뱀&#34;&amp;&lt;/i&gt;</bdi>") != 14 || !strings.Contains(page, "1662") || !strings.Contains(page, `"rank">12<`) || !strings.Contains(page, "arena, bot") {
		t.Error(page)
	}
	const want = `{"tables":[{"mode":"duel","speed":"normal","rows":20,"cols":30,"entries":[{"name":"\u003ci\u003e\"뱀\"\u0026\u003c/i\u003e","score":120,"date":"2026-12-25"},`
	if got := get(pages, "/scores.json"); !strings.HasPrefix(got.Body.String(), want) || got.Header().Get("Content-Type") != "application/json" {
		t.Errorf("got %v and %s", got.Header(), got.Body)
	}
}

func TestReadersDoNotKeepTheLoopsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked := 0
		pages := routes(Source{Stats: stats, Playing: func() []epollsrv.Player { asked++; return nil }}, false)
		for range 25 {
			get(pages, "/")
			time.Sleep(100 * time.Millisecond)
		}
		page := get(pages, "/").Body.String()
		if got := fmt.Sprint(asked, get(pages, "/scores.json").Code, get(pages, "/other").Code, strings.Contains(page, "keeps no scores")); got != "3 404 404 true" {
			t.Error(got)
		}
	})
}

func TestPagesAreRenderedOnceASecond(t *testing.T) {
	for _, path := range []string{"/", "/scores.json"} {
		synctest.Test(t, func(t *testing.T) {
			renders := 0
			pages := routes(Source{
				Stats: stats, Playing: func() []epollsrv.Player { return nil },
				Store: func() *store.Summary { renders++; return new(store.Summary) },
			}, false)
			for range 250 {
				if page := get(pages, path); page.Code != http.StatusOK || page.Body.Len() == 0 {
					t.Fatalf("%s: got %+v", path, page)
				}
				time.Sleep(10 * time.Millisecond)
			}
			if renders != 3 {
				t.Errorf("%s was rendered %d times in 2.5 s", path, renders)
			}
		})
	}
}

func TestALevelsNameStaysText(t *testing.T) {
	var table store.Table
	table.Level, table.Entries = "a\x1b[2Jb\u202ec", []wire.Entry{{Name: "ann", Score: 10}}
	pages := routes(Source{
		Stats:   stats,
		Playing: func() []epollsrv.Player { return nil },
		Store:   func() *store.Summary { return &store.Summary{Tables: []store.Table{table}} },
	}, false)
	for _, path := range []string{"/", "/scores.json"} {
		if page := get(pages, path).Body.String(); !strings.Contains(page, "a\ufffd[2Jb\ufffdc") {
			t.Errorf("%s is %q", path, page)
		}
	}
}
