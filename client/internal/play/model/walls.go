package model

import (
	"crypto/sha256"
	"encoding/hex"
)

// WallDigest identifies the walls of the board's level, and is empty if it has none. Best scores
// are stored under it. Frames do not give a level's start or size, so their walls get another digest.
func (b *Board) WallDigest() string {
	switch {
	case b.Terrain != nil:
		return b.Terrain.Digest()
	case !b.HasLevel:
		return ""
	}
	walls := make([]byte, len(b.Tiles))
	for i, tile := range b.Tiles {
		if tile == Wall {
			walls[i] = 1
		}
	}
	sum := sha256.Sum256(walls)
	return hex.EncodeToString(sum[:8])
}
