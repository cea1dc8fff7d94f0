package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// allowsOrigin reports whether the page that opens a WebSocket is this server's own.
func (s *server) allowsOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" { // it is no browser, and could have claimed any
		return true
	}
	origin, err := url.Parse(header)
	if err != nil {
		return false
	}
	sameHost := strings.EqualFold(origin.Host, r.Host)
	if s.URL == "" {
		return sameHost
	}
	if page, err := url.Parse(s.URL); err == nil && originOf(page) == originOf(origin) {
		return true
	}
	// Another site can point its own name at this server (DNS rebinding), but not an IP address or localhost.
	_, err = netip.ParseAddr(origin.Hostname())
	return sameHost && (err == nil || origin.Hostname() == "localhost")
}

// originOf spells a URL's origin as a browser does: in lower case, and without its scheme's usual port.
func originOf(u *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}
