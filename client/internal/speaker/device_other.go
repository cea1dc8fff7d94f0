//go:build !linux && !windows

package speaker

import "netsnake/client/internal/sound"

var devices []sound.Device
