package main

import (
	"cmp"
	"os"
	"runtime"

	"netsnake/client/internal/term/vt"
	"netsnake/client/internal/text"
)

// localeIsNotUTF8 reports whether text is typed in another charset. On Windows it comes as Unicode.
func localeIsNotUTF8() bool {
	return runtime.GOOS != "windows" && vt.Environment(os.Getenv).NotUTF8()
}

// languageChoice returns what the flags and the system say about the language.
func (o options) languageChoice() text.Choice {
	return text.Choice{Flag: text.Parse(o.lang), Locale: cmp.Or(text.FromEnv(os.Getenv), displayLanguage()), Traits: o.traits()}
}

// language returns the one for help and errors. It reads the saved option afresh, since the player may have just changed it.
func (o options) language() text.Language {
	lang, _ := o.languageChoice().Resolve(text.Language(o.state.Options().Language))
	return lang
}
