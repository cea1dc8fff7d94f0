package terminal

import "unicode"

// A Key is what a key press means.
type Key uint8

// The keys. Any other is None.
const (
	None Key = iota
	Up
	Left
	Down
	Right
	Again
	Quit
)

const ctrlC = 0x03

// letters has W, A, S, D, R and Q, and what the same keys type on Korean,
// Russian and Ukrainian layouts, with or without Shift.
var letters = map[rune]Key{
	'w': Up, 'ㅈ': Up, 'ㅉ': Up, 'ц': Up,
	'a': Left, 'ㅁ': Left, 'ф': Left,
	's': Down, 'ㄴ': Down, 'ы': Down, 'і': Down,
	'd': Right, 'ㅇ': Right, 'в': Right,
	'r': Again, 'ㄱ': Again, 'ㄲ': Again, 'к': Again,
	'q': Quit, 'ㅂ': Quit, 'ㅃ': Quit, 'й': Quit,
	ctrlC: Quit,
}

func keyFor(char rune) Key { return letters[unicode.ToLower(char)] }
