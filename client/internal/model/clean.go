package model

import (
	"unicode"

	"netsnake/wire"
)

// Clean makes a name from a server safe to print, whatever it holds.
func Clean[T ~string](name T) T {
	var clean []rune
	for _, char := range name {
		allowed := wire.CheckName("a"+string(char)+"a") == nil // in the middle of a name
		if !allowed || len(clean) == 0 && unicode.IsMark(char) {
			char = '?'
		}
		if clean = append(clean, char); len(clean) == wire.MaxName {
			break
		}
	}
	return T(string(clean))
}
