package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// version must rise with every new field. An older client then leaves the file
// alone, where it would otherwise take it for damaged.
const version = 1

var errNewer = errors.New("it is from a newer netsnake")

type document struct {
	Version int `json:"version"`
	State
}

func encode(s State) []byte {
	text, _ := json.MarshalIndent(document{version, s}, "", "\t") // plain data cannot fail
	return append(text, '\n')
}

// decode refuses a field that it does not know, since saving would lose it.
func decode(text []byte) (State, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff")) // as Notepad may leave it
	var head struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return State{}, explainJSON(err)
	case head.Version > version:
		return State{}, errNewer
	case head.Version < 1:
		return State{}, errors.New("it has no version")
	}
	var doc document
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&doc); err != nil {
		return State{}, explainJSON(err)
	}
	return doc.State, nil
}

// explainJSON rewords an error for the player: with a position, and without Go's types.
func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the %s that ends at byte %d is out of place", wrong.Value, wrong.Offset)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return err
}
