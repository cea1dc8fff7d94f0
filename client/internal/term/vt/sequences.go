package vt

import (
	"cmp"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/term/key"
)

// These match what follows ESC. Each form may have modifiers, as a number.
var (
	// In application mode the keypad's Enter, signs and digits end in their own character plus 0x40.
	keypadSequence = regexp.MustCompile(`^(O[0-9;]*[Mj-y]|\[1;\d+[Mj-y])$`)

	// rxvt sends Shift and an arrow in lower case. An event type of 3 would be a release.
	arrowSequence = regexp.MustCompile(`^[\[O][0-9;]*(:[12])?[A-Da-d]$`)

	// kitty's CSI u is code:shifted:base;modifiers:event;text, where all but the code is optional.
	csiUSequence = regexp.MustCompile(`^\[(\d+)(?::(\d*))?(?::\d*)?(?:;(\d*)(?::[12])?(?:;[0-9:]*)?)?u$`)

	// xterm's modifyOtherKeys is 27;modifiers;code.
	otherKeySequence = regexp.MustCompile(`^\[27;(\d+);(\d+)~$`)
)

var arrows = map[rune]key.Key{'A': key.Up, 'B': key.Down, 'C': key.Right, 'D': key.Left}

// CSI u gives the keypad's keys codes in Unicode's private use area.
const keypadZero = 57399

var keypadKeys = map[rune]key.Key{57414: key.Enter, 57417: key.Left, 57418: key.Right, 57419: key.Up, 57420: key.Down}

// keyForSequence returns the key that sends ESC and then sequence, or None.
func keyForSequence(sequence string) key.Key {
	switch final := rune(sequence[len(sequence)-1]); {
	case keypadSequence.MatchString(sequence):
		return key.For(final - 0x40)
	case arrowSequence.MatchString(sequence):
		return arrows[unicode.ToUpper(final)]
	}
	if m := csiUSequence.FindStringSubmatch(sequence); m != nil {
		return keyForCode(cmp.Or(m[2], m[1]), m[3])
	}
	if m := otherKeySequence.FindStringSubmatch(sequence); m != nil {
		return keyForCode(m[2], m[1])
	}
	return key.None
}

// keyForCode takes a code point, and one more than the modifiers' bits, both in decimal.
func keyForCode(code, modifiers string) key.Key {
	const ctrl = 4
	number, _ := strconv.ParseInt(code, 10, 32) // too many digits give a number that is no character
	bits, _ := strconv.Atoi(cmp.Or(modifiers, "1"))
	switch char := rune(number); {
	case char >= keypadZero && char <= keypadZero+9:
		return key.Key('0' + char - keypadZero)
	case unicode.Is(unicode.Co, char) || !utf8.ValidRune(char):
		return keypadKeys[char]
	case (bits-1)&ctrl != 0 && char < utf8.RuneSelf && unicode.IsLetter(char):
		return key.For(char & 0x1f)
	default:
		return key.For(char)
	}
}
