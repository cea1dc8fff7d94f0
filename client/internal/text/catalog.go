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
	"golang.org/x/text/message/catalog"
)

//go:embed languages/*.json
var folder embed.FS

// A file is one language. It is named after that language's code.
type file struct {
	Name     string // in the language itself
	Messages map[Message]string

	// Plurals has the messages whose wording depends on their first argument. Each
	// has a text for some of CLDR's forms: "zero", "one", "two", "few", "many" and "other".
	Plurals map[Message]map[string]string

	tag language.Tag
}

type library struct {
	files   map[Language]*file
	plurals *catalog.Builder
}

// languages panics on a faulty file, as any test would show.
var languages = sync.OnceValue(func() library {
	all := library{map[Language]*file{}, catalog.NewBuilder()}
	entries, _ := folder.ReadDir("languages") // it is embedded
	for _, entry := range entries {
		if err := all.add(strings.TrimSuffix(entry.Name(), ".json")); err != nil {
			panic(fmt.Sprintf("languages/%s: %v", entry.Name(), err))
		}
	}
	return all
})

func (all library) add(code string) error {
	f := &file{tag: language.Make(code)}
	data, _ := folder.ReadFile("languages/" + code + ".json")
	if err := json.Unmarshal(data, f); err != nil {
		return err
	}
	all.files[Language(code)] = f
	for m, forms := range f.Plurals {
		var cases []any
		for _, form := range []string{"zero", "one", "two", "few", "many", "other"} { // the first that matches wins
			if translation, ok := forms[form]; ok {
				cases = append(cases, form, translation)
			}
		}
		if err := all.plurals.Set(f.tag, string(m), plural.Selectf(1, "%d", cases...)); err != nil {
			return err
		}
	}
	return nil
}

func (l Language) file() *file { return cmp.Or(languages().files[l], languages().files[English]) }

// Languages returns those that have a file, in the order of their codes.
func Languages() []Language { return slices.Sorted(maps.Keys(languages().files)) }

// Name returns what l calls itself.
func (l Language) Name() string { return l.file().Name }
