package vt

import (
	"cmp"
	"regexp"

	"netsnake/client/internal/term/screen"
)

var (
	richTerminal = regexp.MustCompile(`256|direct|kitty|alacritty|foot|wezterm|ghostty`)
	utf8Locale   = regexp.MustCompile(`(?i)utf-?8`)

	// mayBeUTF8 also matches C, POSIX and no locale, which say nothing of the terminal.
	mayBeUTF8 = regexp.MustCompile(`(?i)utf-?8|^(C|POSIX|)$`)

	// Terminals for these languages may draw lines and blocks two columns wide.
	wideLocale = regexp.MustCompile(`^(ja|ko|zh)([_.]|$)`)
)

// An Environment returns a variable's value, as os.Getenv does.
type Environment func(name string) string

func (env Environment) locale() string { return cmp.Or(env("LC_ALL"), env("LC_CTYPE"), env("LANG")) }

// Traits returns what the terminal can show.
func (env Environment) Traits() screen.Traits {
	utf8 := utf8Locale.MatchString(env.locale())
	traits := screen.Traits{Depth: screen.Colors16, ASCII: !utf8 || wideLocale.MatchString(env.locale()), Wide: utf8}
	if env("TERM") == "linux" { // the kernel's console has no font with wide letters
		traits.Wide = false
	}
	if depth := env("COLORTERM"); depth == "truecolor" || depth == "24bit" || richTerminal.MatchString(env("TERM")) {
		traits.Depth = screen.Colors256
	}
	return traits
}

// NotUTF8 reports whether text is typed in another charset.
func (env Environment) NotUTF8() bool { return !mayBeUTF8.MatchString(env.locale()) }
