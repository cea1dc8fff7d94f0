//go:build unix

package term

import (
	"os"

	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/term/vt"
)

// Traits returns what the environment says that the console can show.
func Traits() screen.Traits { return vt.Environment(os.Getenv).Traits() }
