package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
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

// keepUnknown merges three forms of one JSON value: as it is stored, as this version
// understood it, and as this version has changed it. It returns the changed form, with every
// field that was stored but not understood. newline starts a line at the value's indentation.
//
// An item of a list has no name to follow it by, so it keeps such fields until it is replaced.
func keepUnknown(stored, understood, changed []byte, newline string) []byte {
	was, known, now := members(stored), members(understood), members(changed)
	if len(was) == 0 || len(now) == 0 {
		return changed
	}
	var lines []string
	if changed[0] == '[' {
		for _, item := range now {
			if i := slices.IndexFunc(known, func(m member) bool { return bytes.Equal(m.value, item.value) }); i >= 0 && i < len(was) {
				item.value, known[i].value = was[i].value, nil
			}
			lines = append(lines, string(item.value))
		}
	} else {
		for _, field := range now {
			field.value = keepUnknown(valueOf(was, field.name), valueOf(known, field.name), field.value, newline+"\t")
			lines = append(lines, field.String())
		}
		for _, field := range was {
			if valueOf(known, field.name) == nil && valueOf(now, field.name) == nil {
				lines = append(lines, field.String())
			}
		}
	}
	indent := newline + "\t"
	return []byte(string(changed[:1]) + indent + strings.Join(lines, ","+indent) + newline + string(changed[len(changed)-1:]))
}

// A member is a field of an object, or an item of a list, which has no name.
type member struct {
	name  string
	value json.RawMessage
}

func (m member) String() string {
	name, _ := json.Marshal(m.name)
	return string(name) + ": " + string(m.value)
}

// members returns those of an object or a list, in their order, and nil for any other value.
func members(text []byte) (all []member) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	open, _ := decoder.Token()
	for decoder.More() {
		var m member
		if open == json.Delim('{') {
			name, _ := decoder.Token()
			m.name, _ = name.(string)
		}
		if decoder.Decode(&m.value) != nil {
			break
		}
		all = append(all, m)
	}
	return all
}

// valueOf finds a field as package json does: in any letter case, and the last of its name.
func valueOf(fields []member, name string) json.RawMessage {
	for _, field := range slices.Backward(fields) {
		if strings.EqualFold(field.name, name) {
			return field.value
		}
	}
	return nil
}
