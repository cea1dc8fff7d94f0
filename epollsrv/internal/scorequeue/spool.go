package scorequeue

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/natefinch/atomic"

	"netsnake/epollsrv/internal/store"
)

const (
	// Each process has a file of its own, since nodes on one machine may share a folder.
	lonePrefix, clusterPrefix, suffix = "waiting-scores-", "waiting-cluster-scores-", ".json"

	spoolFormat = 1

	// saveEvery bounds what a crash can lose while the store is away.
	saveEvery = time.Second
)

type spoolFile struct {
	Format int          `json:"format"`
	Games  []store.Game `json:"games"`
}

// A spool keeps waiting games in a file, for the next process. Storing one of them twice does no harm.
type spool struct {
	path string // empty if there is no folder

	mu      sync.Mutex
	files   []string // those that have games which may still be waiting
	savedAt time.Time
}

// open returns the games in a folder's files.
func (s *spool) open(dir string, forCluster bool) (games []store.Game, err error) {
	if dir == "" {
		return nil, nil
	}
	prefix := lonePrefix
	if forCluster {
		prefix = clusterPrefix
	}
	s.path = filepath.Join(dir, prefix+rand.Text()+suffix)
	names, _ := fs.Glob(os.DirFS(dir), prefix+"*"+suffix) // the pattern is sound
	for _, name := range names {
		path := filepath.Join(dir, name)
		file, err := readSpool(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the scores that are waiting in %s: %w (move it away to start without them)", path, err)
		}
		games, s.files = append(games, file.Games...), append(s.files, path)
	}
	return games, nil
}

func readSpool(path string) (file spoolFile, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &file)
	}
	if err == nil && file.Format != spoolFormat {
		err = fmt.Errorf("its format is %d, and this server reads %d", file.Format, spoolFormat)
	}
	return file, err
}

// saveIfDue is for each failure of the store.
func (s *spool) saveIfDue(waiting func() []store.Game) {
	s.mu.Lock()
	due := time.Since(s.savedAt) >= saveEvery
	s.mu.Unlock()
	if due {
		_, _ = s.save(waiting) // the games are still in memory, and Close reports a failure
	}
}

// trim takes the games that have been stored out of the files, so that a crash cannot bring back a long run of duels.
func (s *spool) trim(waiting func() []store.Game) {
	s.mu.Lock()
	inUse := len(s.files) > 0
	s.mu.Unlock()
	if inUse {
		_, _ = s.save(waiting) // as in saveIfDue
	}
}

// save replaces all the files with one that has the waiting games, if there are any. It returns how many there are.
func (s *spool) save(waiting func() []store.Game) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.savedAt = time.Now()
	games, kept := waiting(), []string{}
	if len(games) > 0 {
		if err := s.write(games); err != nil {
			return len(games), err
		}
		kept = []string{s.path}
	}
	for _, path := range s.files {
		if path != s.path || len(games) == 0 {
			_ = os.Remove(path) // if it stays, its games are stored again
		}
	}
	s.files = kept
	return len(games), nil
}

func (s *spool) write(games []store.Game) error {
	if s.path == "" {
		return errors.New("there is no folder to keep them in")
	}
	text, err := json.Marshal(spoolFile{spoolFormat, games})
	if err != nil {
		return err
	}
	return atomic.WriteFile(s.path, bytes.NewReader(text))
}
