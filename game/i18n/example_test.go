package i18n_test

import (
	"errors"
	"fmt"
	"io"

	"netsnake/game/i18n"
)

func ExampleErrorf() {
	err := i18n.Errorf("line %d: %w", 7, io.EOF)
	fmt.Println(err, errors.Is(err, io.EOF))

	if e, ok := errors.AsType[*i18n.Error](err); ok {
		translations := map[string]string{"line %d: %w": "%d번째 줄: %w"}
		fmt.Println(fmt.Errorf(translations[e.Format], e.Args...))
	}
	// Output:
	// line 7: EOF true
	// 7번째 줄: EOF
}
