//go:build !linux && !windows

package sound

var devices []device
