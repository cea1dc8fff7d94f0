package saved

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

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
