package level

import (
	"bytes"
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"netsnake/game/i18n"
)

//go:embed campaign/*.nsnake
var files embed.FS

// Campaign returns the built-in levels, the easiest first. All are 20x30, the default board. A
// later version may add more, but keeps each name. The caller must not change the slice.
func Campaign() []*Level { return campaign() }

var campaign = sync.OnceValue(func() (levels []*Level) {
	entries, _ := files.ReadDir("campaign")
	for _, entry := range entries {
		text, _ := files.ReadFile("campaign/" + entry.Name())
		l, err := Parse(entry.Name(), bytes.NewReader(text))
		if err != nil {
			panic(err)
		}
		levels = append(levels, l)
	}
	return levels
})

// Find returns the built-in level that has a name, in any letter case, or a number from 1.
func Find(name string) (*Level, error) {
	levels := Campaign()
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(levels) {
		return levels[n-1], nil
	}
	if i := slices.IndexFunc(levels, func(l *Level) bool { return strings.EqualFold(l.Name, name) }); i >= 0 {
		return levels[i], nil
	}
	return nil, i18n.Errorf("there is no built-in level %.20q", name)
}
