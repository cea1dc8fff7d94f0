//go:build unix

package terminal

import (
	"os"

	"netsnake/client/internal/screen"
	"netsnake/client/internal/vt"
)

// Traits returns what the environment says that the console can show.
func Traits() screen.Traits { return vt.Environment(os.Getenv).Traits() }
