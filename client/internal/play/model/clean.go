package model

import (
	"unicode"

	"golang.org/x/text/unicode/norm"

	"netsnake/wire"
)

// Clean makes a name from a server safe to print, whatever it holds, and composes its letters.
func Clean[T ~string](name T) T { return T(cleanText(string(name), wire.MaxName)) }

// CleanLine is Clean for a sentence.
func CleanLine(text string) string { return cleanText(text, wire.MaxNotice) }

func cleanText(text string, limit int) string {
	if len(text) <= limit && isPrintableASCII(text) {
		return text // a world's names are cleaned on every tick
	}
	var clean []rune
	for _, char := range norm.NFC.String(text) {
		allowed := wire.CheckName("a"+string(char)+"a") == nil // in the middle of a name
		if !allowed || len(clean) == 0 && unicode.IsMark(char) {
			char = '?'
		}
		clean = append(clean, char)
		if len(clean) == limit {
			break
		}
	}
	return string(clean)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
