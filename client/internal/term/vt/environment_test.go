package vt

import (
	"strings"
	"testing"

	"netsnake/client/internal/term/screen"
)

func TestTraits(t *testing.T) {
	for env, want := range map[string]screen.Traits{
		"":                                     {Depth: screen.Colors16, ASCII: true},
		"TERM=linux LANG=en_GB.UTF-8":          {Depth: screen.Colors16},
		"TERM=tmux-256color LANG=kok_IN.utf8":  {Depth: screen.Colors256, Wide: true},
		"COLORTERM=truecolor LANG=ko_KR.UTF-8": {Depth: screen.Colors256, ASCII: true, Wide: true},
		"LANG=C.UTF-8 LC_ALL=C":                {Depth: screen.Colors16, ASCII: true},
	} {
		values := map[string]string{}
		for setting := range strings.FieldsSeq(env) {
			name, value, _ := strings.Cut(setting, "=")
			values[name] = value
		}
		if got := Environment(func(name string) string { return values[name] }).Traits(); got != want {
			t.Errorf("with %s: got %+v, want %+v", env, got, want)
		}
	}
}
