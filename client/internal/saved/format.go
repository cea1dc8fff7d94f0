package saved

import (
	"encoding/json"
	"errors"
	"unicode/utf8"

	"netsnake/game/i18n"
)

// Every reader keeps the fields that it does not know, so only a change to what an old
// field means needs a higher version. In version 3 a level's name no longer identifies a best score.
const firstVersion, latestVersion = 1, 3

var (
	errNewer   = errors.New("it is from a newer netsnake")
	errNotUTF8 = errors.New("it is not in UTF-8 (save it as UTF-8, or remove it)")
)

type document struct {
	Version int `json:"version"`
	State
}

func (d document) marshal() []byte {
	text, _ := json.MarshalIndent(d, "", "\t") // plain data cannot fail
	return text
}

// encode returns the text of a file that holds s, and the unknown fields of the file that
// it replaces. old is that file's text, which decode has accepted, or nil.
func encode(s State, old []byte) []byte {
	var before document
	_ = json.Unmarshal(old, &before)
	text := document{latestVersion, s}.marshal()
	if old != nil {
		text = keepUnknown(old, before.marshal(), text, "\n")
	}
	return append(text, '\n')
}

func decode(text []byte) (State, error) {
	var head struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return State{}, explainJSON(err)
	case !utf8.Valid(text): // package json would put U+FFFD in place of the bytes
		return State{}, errNotUTF8
	case head.Version > latestVersion:
		return State{}, errNewer
	case head.Version < firstVersion:
		return State{}, errors.New("it has no version")
	}
	var doc document
	if err := json.Unmarshal(text, &doc); err != nil {
		return State{}, explainJSON(err)
	}
	return doc.State, nil
}

// explainJSON rewords an error for the player: with a position, and without Go's types.
func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return i18n.Errorf("the %s that ends at byte %d is out of place", wrong.Value, wrong.Offset)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return i18n.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return err
}
