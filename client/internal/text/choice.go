package text

import (
	"cmp"
	"slices"
	"strings"

	"netsnake/client/internal/term/screen"
)

// A Choice is what decides a player's language, apart from the saved option. The zero value means English.
type Choice struct {
	Flag   Language      // asked for this run; it wins over the saved option
	Locale Language      // the player's own, for when neither is set
	Traits screen.Traits // of the player's terminal
}

// Resolve returns the language to use. It is English, and not ok, if the terminal cannot show the one that is wanted.
func (c Choice) Resolve(saved Language) (_ Language, ok bool) {
	wanted := cmp.Or(c.Flag, Parse(string(saved)), c.Locale, English)
	for _, translation := range wanted.file().Messages {
		if !c.Traits.Shows(strings.ReplaceAll(translation, "\n", "")) {
			return English, false
		}
	}
	return wanted, true
}

// FromEnv returns the language of the locale in an environment, or "" if it has no file. The
// environment may be that of another machine's session, since no locale need be installed.
func FromEnv(getenv func(name string) string) Language {
	return Parse(cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")))
}

// Parse returns the language of a name such as ko, ko-KR or ko_KR.UTF-8, or "" if it has no file.
func Parse(locale string) Language {
	if end := strings.IndexAny(locale, "_-.@"); end >= 0 {
		locale = locale[:end]
	}
	if l := Language(strings.ToLower(locale)); slices.Contains(Languages(), l) {
		return l
	}
	return ""
}
