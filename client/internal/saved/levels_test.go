package saved

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"netsnake/game/level"
)

const yard = "name = Back yard\nstart\n#######\n#  @  #\n#     #\n#     #\n#######\nend\n"

func newFolder(t *testing.T, files map[string]string) LevelFolder {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return LevelFolder(dir)
}

func TestReadListsLevelsAndFaults(t *testing.T) {
	f := newFolder(t, map[string]string{"a.NSNAKE": yard, "b.nsnake.txt": "oops", "a.nsnake~": yard, "._a.nsnake": "\x00"})
	files := f.Read().Files
	if len(files) != 2 || files[0].Level.Name != "Back yard" || fmt.Sprintf("%.22v", files[1].Err) != `b.nsnake.txt:1: "oops"` {
		t.Errorf("got %+v", files)
	}
	if missing := (f + "/none").Read(); missing.Err != nil || missing.Files != nil {
		t.Errorf("a missing folder gave %+v", missing)
	}
}

func TestReadStopsAtItsLimit(t *testing.T) {
	files := map[string]string{}
	for i := range maxLevelFiles + 1 {
		files[fmt.Sprint(i, ".nsnake")] = yard
	}
	if listing := newFolder(t, files).Read(); len(listing.Files) != maxLevelFiles || listing.Err == nil {
		t.Errorf("got %d files, and %v", len(listing.Files), listing.Err)
	}
}

func TestOpen(t *testing.T) {
	f := newFolder(t, map[string]string{"mine.nsnake": yard})
	t.Chdir(t.TempDir())
	if err := os.Mkdir("pond", 0o700); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"back YARD": "Back yard", "mine": "Back yard", string(f) + "/mine.nsnake": "Back yard", "pond": "Pond", "2": "Doors"} {
		if l, err := f.Open(name); err != nil || l.Name != want {
			t.Errorf("%s: got %v, %v", name, l, err)
		}
	}
	if _, err := f.Open("nowhere"); !errors.Is(err, level.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestOpenFindsANameHoweverItIsComposed(t *testing.T) {
	const composed, decomposed = "뜰", "\u1104\u1173\u11af"
	for file, typed := range map[string]string{decomposed: composed, composed: decomposed} {
		if _, err := newFolder(t, map[string]string{file + ".nsnake": yard}).Open(typed); err != nil {
			t.Errorf("%+q: %v", file, err)
		}
	}
}
