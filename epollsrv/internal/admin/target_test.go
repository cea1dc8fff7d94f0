package admin

import (
	"fmt"
	"strings"
	"testing"
)

const someKey = "O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik="

var targets = map[string]string{
	"Ann":                    "name ann 0",
	"name:1.2.3.4":           "name 1.2.3.4 0",
	someKey:                  "key " + someKey + " 0",
	"192.0.2.7":              "address 192.0.2.7 0",
	"[::ffff:192.0.2.7]:900": "address 192.0.2.7 900",
	"192.0.2.7/24":           "network 192.0.2.0/24 0",
	"::ffff:192.0.2.7/120":   "network 192.0.2.0/24 0",
	"2001:db8::1:7":          "network 2001:db8::/64 0",
	"192.0.2.300":            `"192.0.2.300" is no address or network`,
	"2001:db8::1/129":        `"2001:db8::1/129" is no address or network`,
	"2001:db8:7":             `"2001:db8:7" is no address or network`,
	"face":                   "name face 0",
	"Christopher (guest)":    "name christopher (guest) 0",
	someKey[1:]:              `"` + someKey[1:] + `" is no key, address or network`,
}

func TestParseTarget(t *testing.T) {
	for text, want := range targets {
		target, port, err := parseTarget(text)
		got := fmt.Sprint(Kind(target), " ", target, " ", port)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// What bans lists must be good for unban.
func FuzzParseTarget(f *testing.F) {
	for text := range targets {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		target, _, err := parseTarget(text)
		if err != nil || target.Name != "" {
			return
		}
		if again, _, err := parseTarget(target.String()); again != target {
			t.Errorf("%q is %v, which is %v: %v", text, target, again, err)
		}
	})
}
