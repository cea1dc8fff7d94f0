package text

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

//go:embed languages/*.json
var folder embed.FS

// A file is one language. It is named after that language's code.
type file struct {
	Name     string // in the language itself
	Messages map[Message]string

	// Plurals has the messages whose wording depends on their first argument, an int. Each
	// has a text for some of CLDR's forms: "zero", "one", "two", "few", "many" and "other".
	Plurals map[Message]map[string]string

	tag language.Tag
}

// languages panics on a faulty file, as any test would show.
var languages = sync.OnceValue(func() map[Language]*file {
	all := map[Language]*file{}
	entries, _ := folder.ReadDir("languages") // it is embedded
	for _, entry := range entries {
		code := strings.TrimSuffix(entry.Name(), ".json")
		f := &file{tag: language.Make(code)}
		data, _ := folder.ReadFile("languages/" + entry.Name())
		if err := json.Unmarshal(data, f); err != nil {
			panic(fmt.Sprintf("languages/%s: %v", entry.Name(), err))
		}
		all[Language(code)] = f
	}
	return all
})

var formNames = [...]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other"}

// format returns the translation of a message, in the form that its arguments call for.
func (f *file) format(m Message, args []any) string {
	forms := f.Plurals[m]
	if forms == nil || len(args) == 0 {
		return cmp.Or(f.Messages[m], string(m))
	}
	count, _ := args[0].(int)
	form := plural.Cardinal.MatchPlural(f.tag, max(count, -count), 0, 0, 0, 0)
	return cmp.Or(forms[formNames[form]], forms["other"], string(m))
}

func (l Language) file() *file { return cmp.Or(languages()[l], languages()[English]) }

// Languages returns those that have a file, in the order of their codes.
func Languages() []Language { return slices.Sorted(maps.Keys(languages())) }

// Name returns what l calls itself.
func (l Language) Name() string { return l.file().Name }
