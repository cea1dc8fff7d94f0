package gateway

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"netsnake/client/internal/saved"
)

const (
	playersFolder = "players"

	// maxBests keeps a player's file under 32 KiB. All else in it is small and fixed.
	maxBests = 150

	// recountInterval is how soon the gateway notices that the host has deleted files.
	recountInterval = time.Minute

	// A session may write its file saveBurst times at once, and then once in each saveInterval.
	saveBurst, saveInterval = 8, 500 * time.Millisecond
)

// These name no path, since they are for the player.
var (
	errNoSpace    = errors.New("this host has no space for another player's options and progress, so they last only for this session")
	errStoreFault = errors.New("this host has a fault in keeping your options and progress")
)

// players is the folder with a file for each key. Once it is full, new keys get none: keys
// cost nothing, so if old files made way, anybody could wipe everybody's progress.
type players struct {
	dir   string
	limit int

	mu        sync.Mutex
	count     int
	countedAt time.Time
}

// reserve reports whether there is space for one more file, and counts it.
func (p *players) reserve() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.countedAt) >= recountInterval {
		entries, _ := os.ReadDir(p.dir) // if that fails, so does the write
		p.count, p.countedAt = 0, time.Now()
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".json") {
				p.count++
			}
		}
	}
	if p.count >= p.limit {
		return false
	}
	p.count++
	return true
}

// A playerStore is one session's saved.Store.
type playerStore struct {
	players  *players
	file     saved.File
	reserved bool
	writes   *rate.Limiter
	log      *slog.Logger
}

// store names the file after the SHA-256 of an SSH key, which is its fingerprint.
func (p *players) store(sshKey []byte, log *slog.Logger) *playerStore {
	sum := sha256.Sum256(sshKey)
	file := saved.File(filepath.Join(p.dir, hex.EncodeToString(sum[:])+".json"))
	return &playerStore{players: p, file: file, writes: rate.NewLimiter(rate.Every(saveInterval), saveBurst), log: log}
}

func (s *playerStore) Load() saved.Report { return s.withoutPaths(s.file.Load()) }

func (s *playerStore) Update(changes ...saved.Change) saved.Report {
	_ = s.writes.Wait(context.Background()) // which never ends
	if _, err := os.Stat(string(s.file)); err != nil && !s.reserved {
		s.reserved = s.players.reserve()
		if !s.reserved {
			return saved.Report{Warning: errNoSpace}
		}
	}
	return s.withoutPaths(s.file.Update(func(state *saved.State) {
		for _, change := range changes {
			change(state)
		}
		state.Bests = state.Bests[:min(len(state.Bests), maxBests)]
	}))
}

// withoutPaths gives a warning to the host's log, and the player another.
func (s *playerStore) withoutPaths(r saved.Report) saved.Report {
	if r.Warning != nil {
		s.log.Warn("a player's file has a fault", "error", r.Warning)
		r.Warning = errStoreFault
	}
	return r
}
