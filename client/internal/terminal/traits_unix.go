//go:build unix

package terminal

import (
	"cmp"
	"os"
	"regexp"

	"netsnake/client/internal/screen"
)

var (
	richTerminal = regexp.MustCompile(`256|direct|kitty|alacritty|foot|wezterm|ghostty`)
	utf8Locale   = regexp.MustCompile(`(?i)utf-?8`)

	// Terminals for these languages may draw lines and blocks two columns wide.
	wideLocale = regexp.MustCompile(`^(ja|ko|zh)([_.]|$)`)
)

// Traits returns what the environment says that the console can show.
func Traits() screen.Traits {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	utf8 := utf8Locale.MatchString(locale)
	traits := screen.Traits{Depth: screen.Colors16, ASCII: !utf8 || wideLocale.MatchString(locale), Wide: utf8}
	if os.Getenv("TERM") == "linux" { // the kernel's console has no font with wide letters
		traits.Wide = false
	}
	if depth := os.Getenv("COLORTERM"); depth == "truecolor" || depth == "24bit" || richTerminal.MatchString(os.Getenv("TERM")) {
		traits.Depth = screen.Colors256
	}
	return traits
}
