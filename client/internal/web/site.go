package web

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

//go:generate go run netsnake/scripts/packaging/wasm

// builtIn has the page, and after go generate also the client.
//
//go:embed page
var builtIn embed.FS

// clientPath has the only large file.
const clientPath = "/netsnake.wasm"

var errNotGenerated = errors.New("this build has no web client (run go generate ./client/... and build again)")

// A Site has the files that a browser is sent, by their paths.
type Site map[string]file

type file struct {
	contentType, etag string
	contents          []byte
	gzipped           bool
}

// BuiltInSite returns this program's own. Its error tells a player how to get one.
func BuiltInSite() (Site, error) {
	folder, _ := fs.Sub(builtIn, "page") // the name is valid
	return readSite(folder)
}

func readSite(folder fs.FS) (Site, error) {
	site := Site{}
	for _, f := range []struct{ path, name, contentType string }{
		{"/", "index.html", "text/html; charset=utf-8"},
		{"/page.css", "page.css", "text/css"},
		{"/page.js", "page.js", "text/javascript"},
		{"/wasm_exec.js", "wasm_exec.js.gz", "text/javascript"},
		{clientPath, "netsnake.wasm.gz", "application/wasm"},
	} {
		contents, err := fs.ReadFile(folder, f.name)
		if err != nil {
			return nil, errNotGenerated
		}
		sum := sha256.Sum256(contents)
		site[f.path] = file{f.contentType, fmt.Sprintf(`"%x"`, sum[:8]), contents, strings.HasSuffix(f.name, ".gz")}
	}
	return site, nil
}

// serveFile lets a browser keep each file, but has it ask whether that is current. So a page never meets a server of another version.
func (s *server) serveFile(w http.ResponseWriter, r *http.Request, client netip.AddrPort) {
	f, found := s.Site[r.URL.Path]
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("Vary", "Accept-Encoding")
	switch {
	case !found:
		http.NotFound(w, r)
	case f.gzipped && !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip"):
		http.Error(w, "this file comes only in gzip (for curl, add --compressed)", http.StatusNotAcceptable) // every browser takes that
	case strings.Contains(r.Header.Get("If-None-Match"), f.etag):
		header.Set("Etag", f.etag)
		w.WriteHeader(http.StatusNotModified)
	case r.URL.Path == clientPath && r.Method == http.MethodGet && !s.downloads.take(client.Addr(), time.Now()):
		s.refuse(w, client, http.StatusTooManyRequests, "too many downloads from one address")
	default:
		f.send(w)
	}
}

func (f file) send(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Type", f.contentType)
	header.Set("Content-Length", strconv.Itoa(len(f.contents)))
	header.Set("Etag", f.etag)
	if f.gzipped {
		header.Set("Content-Encoding", "gzip")
	}
	_, _ = w.Write(f.contents) // the browser may have gone
}
