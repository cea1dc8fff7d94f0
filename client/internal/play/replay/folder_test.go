package replay

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func scoring(score int) Recording { return Recording{Info: Info{Score: score}} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// plant makes a file that is so many hours old.
func (f Folder) plant(t *testing.T, name string, size int64, hours int) {
	path, at := filepath.Join(string(f), name), time.Now().Add(-time.Duration(hours)*time.Hour)
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Truncate(path, size))
	must(t, os.Chtimes(path, at, at))
}

func (f Folder) names() (names []string) {
	files, _ := f.newestFirst()
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func TestListHasTheLastGameFirstAndSaysWhatIsUnreadable(t *testing.T) {
	f := Folder(filepath.Join(t.TempDir(), "new"))
	if list, err := f.List(); list != nil || err != nil {
		t.Errorf("before any game: %v, %v", list, err)
	}
	must(t, f.Save(Last, scoring(10)))
	must(t, f.Save(Best("solo", "../x"), scoring(20)))
	f.plant(t, "friend.replay", 5, 1)
	f.plant(t, "notes.txt", 5, 1)
	list, err := f.List()
	if err != nil || len(list) != 3 || list[0].Score != 10 || list[1].Score != 20 || !IsBest(list[1].Name) || list[2].Name != "friend" || list[2].Err == nil {
		t.Errorf("%+v, %v", list, err)
	}
}

func TestOnlyABetterRunReplacesABest(t *testing.T) {
	old, best := Info{Score: 20, Seconds: 60}, Best("solo")
	for _, c := range []struct {
		name     string
		next     Info
		replaces bool
	}{
		{Last, Info{Score: 10}, true}, {best, Info{Score: 10}, false}, {best, Info{Score: 30, Seconds: 99}, true},
		{best, Info{Score: 20, Seconds: 59}, true}, {best, Info{Score: 20, Seconds: 61}, false},
		{DailyBest, Info{Score: 10, Level: "2026-12-26"}, true}, {best, Info{Score: 10, Level: "Renamed"}, false},
	} {
		f := Folder(t.TempDir())
		must(t, f.Save(c.name, Recording{Info: old}))
		must(t, f.Save(c.name, Recording{Info: c.next}))
		if r, err := f.Load(c.name); (r.Info == c.next) != c.replaces || err != nil {
			t.Errorf("%+v: it has %+v, and %v", c, r.Info, err)
		}
	}
}

func TestOldestBestsMakeRoomAndOtherFilesStay(t *testing.T) {
	f := Folder(t.TempDir())
	f.plant(t, "best-new.replay", maxBestsSize/2+1, 1)
	f.plant(t, "best-old.replay", maxBestsSize/2, 2)
	f.plant(t, "mine.replay", maxBestsSize, 4)
	f.prune()
	if got := f.names(); !slices.Equal(got, []string{"best-new.replay", "mine.replay"}) {
		t.Error(got)
	}

	f = Folder(t.TempDir())
	for n := range maxBests {
		f.plant(t, Best(strconv.Itoa(n))+extension, 1, 1+n)
	}
	must(t, f.Save(Best("today"), scoring(1)))
	if got := f.names(); len(got) != maxBests || got[0] != "best-today.replay" || got[maxBests-1] != Best(strconv.Itoa(maxBests-2))+extension {
		t.Error(got)
	}
}

func TestOnlyAReplayOrAnEmptyFileMayBeReplaced(t *testing.T) {
	dir := Folder(t.TempDir())
	dir.plant(t, "empty.replay", 0, 0)
	dir.plant(t, "essay.replay", 100, 0)
	must(t, dir.Save("old", scoring(1)))
	for file, want := range map[File]string{
		dir.file("new"): "", dir.file("empty"): "", dir.file("old"): "", dir.file("essay"): "is not a replay", File(dir): "not a regular file",
	} {
		if err := file.CheckWritable(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", file, err)
		}
	}
	if err := dir.file("nowhere/new").CheckWritable(); !os.IsNotExist(err) || len(dir.names()) != 3 {
		t.Errorf("%v, and the folder has %v", err, dir.names())
	}
}

func TestSaveThatFailsNamesOnlyItsFileAndTheCause(t *testing.T) {
	file := Folder(t.TempDir()).file("nowhere/new")
	_, cause := os.Open(string(file))
	if err := file.Save(scoring(1)); err == nil || err.Error() != "cannot save the replay "+string(file)+": "+errors.Unwrap(cause).Error() {
		t.Errorf("got %v", err)
	}
}
