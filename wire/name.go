package wire

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"netsnake/game/i18n"
)

// MaxName is the most characters in the name of a player or a room.
const MaxName = 16

// Anonymous is the name of every player who gives none, as classic clients cannot.
const Anonymous = "anonymous"

// HiddenName stands in a [Roster] for that of a rival in a duel that may be rated, until the snakes move.
const HiddenName = "?"

// GuestMark ends the name that others see for a guest: see [NameStatus.Guest].
const GuestMark = " (guest)"

// CheckName reports why a server would refuse the name of a player or a room, or
// nil. A name is 1 to 16 printable characters of any script, with no space at
// either end and no combining mark first.
func CheckName(name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case name == "" || utf8.RuneCountInString(name) > MaxName:
		return i18n.Errorf("a name has 1 to %d characters", MaxName)
	case strings.ContainsRune(name, utf8.RuneError):
		return errors.New("a name must be valid UTF-8")
	case strings.Trim(name, " ") != name:
		return errors.New("a name cannot start or end with a space")
	case unicode.IsMark(first):
		return i18n.Errorf("a name cannot start with the combining mark %U", first)
	}
	for _, char := range name {
		if !visible(char) {
			return i18n.Errorf("a name cannot have the unprintable character %U", char)
		}
	}
	return nil
}

// NameKey returns the form in which names are compared, so that those which read the
// same, such as "Den" and "den", have one key. It is the PRECIS Nickname profile of RFC 8266.
// A name with a character that the profile forbids, such as "ㅋ", goes through the profile's mappings all the same.
func NameKey(name string) string {
	key, err := precis.Nickname.CompareKey(name)
	if err != nil {
		key = norm.NFKC.String(strings.ToLower(norm.NFKC.String(name)))
		key = strings.Join(strings.Fields(key), " ")
	}
	return strings.ReplaceAll(key, "ς", "σ") // every Σ is lowered to σ, even at the end of a word
}

// visible is false for control and direction characters, and for the letters and
// symbols that show nothing, such as the Hangul filler.
func visible(char rune) bool {
	const blankBraille, nullNotehead = '\u2800', '\U0001D159'
	return unicode.IsPrint(char) && char != blankBraille && char != nullNotehead &&
		!unicode.In(char, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
