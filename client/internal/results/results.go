// Package results owns the CSV file in which an organiser keeps the standings after each round.
//
// It knows nothing of screens or links. The file's words are English, so that a formula or a script can rely on them.
package results

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/game/i18n"
)

// byteOrderMark tells a spreadsheet that the file is UTF-8.
const byteOrderMark = "\uFEFF"

// maxSize is that of about 200,000 rows.
const maxSize = 16 << 20

var header = []string{"Time", "Room", "Round", "Rounds", "Place", "Name", "Points", "Total", "Team", "Team place", "Team total"}

var errOtherFile = errors.New("it exists, and is not a file of results")

// A File has a row for each person in each round, the latest round first. Rows are only ever added.
type File struct {
	path    string
	unsaved [][]string // those that could not be written, and are tried again with the next round
}

// Open finds out whether a file can be written, before a round is played for nothing. It keeps any results that are there.
func Open(path string) (*File, error) {
	f := &File{path: path}
	rows, err := f.read()
	if err == nil {
		err = f.write(rows)
	}
	return f, f.explain(err)
}

// Add puts a round at the top, and replaces the file in one step.
func (f *File) Add(round model.Round, now time.Time) error {
	added := rowsOf(round, now)
	old, err := f.read()
	rows := slices.Concat(f.unsaved, old)
	if round.Missed && sameLeader(rows, added) { // it was written before the player left and came back
		added = nil
	}
	f.unsaved = slices.Concat(added, f.unsaved)
	if err == nil {
		err = f.write(slices.Concat(added, rows))
	}
	if err == nil {
		f.unsaved = nil
	}
	return f.explain(err)
}

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	return i18n.Errorf("cannot keep the results in %s: %w", f.path, saved.WithoutPath(err))
}

// sameLeader reports whether two lists of rows start with the same round of a room, and the same leader and total.
// The rest of a round's standings changes as people come and go.
func sameLeader(a, b [][]string) bool {
	const room, round, name, total = 1, 2, 5, 7
	if len(a) == 0 || len(b) == 0 || len(a[0]) <= total {
		return false
	}
	return !slices.ContainsFunc([]int{room, round, name, total}, func(column int) bool { return a[0][column] != b[0][column] })
}

// read returns the rows beneath the header.
func (f *File) read() ([][]string, error) {
	switch stat, err := os.Stat(f.path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !stat.Mode().IsRegular():
		return nil, errOtherFile
	case stat.Size() > maxSize:
		return nil, i18n.Errorf("it has over %d MiB", maxSize>>20)
	}
	contents, err := os.ReadFile(f.path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(contents, []byte(byteOrderMark))))
	reader.FieldsPerRecord = -1 // the organiser may have added notes
	switch rows, err := reader.ReadAll(); {
	case err == nil && len(rows) == 0:
		return nil, nil
	case err != nil || !slices.EqualFunc(rows[0], header, strings.EqualFold):
		return nil, errOtherFile
	default:
		return rows[1:], nil
	}
}

func (f *File) write(rows [][]string) error {
	contents := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(contents)
	writer.UseCRLF = true
	if err := writer.WriteAll(slices.Concat([][]string{header}, rows)); err != nil {
		return err
	}
	return saved.Replace(f.path, contents.Bytes())
}

func rowsOf(round model.Round, now time.Time) (rows [][]string) {
	s := &round.Series
	teams := map[int][]string{0: {"", "", ""}}
	for i, team := range s.RankedTeams() {
		teams[team.Number] = []string{string(model.TeamName(team.Number)), strconv.Itoa(i + 1), strconv.Itoa(team.Points)}
	}
	when := []string{now.Format(time.DateTime), asText(round.Room), strconv.Itoa(round.Number), strconv.Itoa(s.Rounds)}
	for i, p := range s.People {
		who := []string{strconv.Itoa(i + 1), asText(p.Name), strconv.Itoa(p.Gained), strconv.Itoa(p.Points)}
		rows = append(rows, slices.Concat(when, who, teams[p.Team]))
	}
	return rows
}

// asText puts an apostrophe before a name that a spreadsheet would take for a formula.
func asText(name string) string {
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		return "'" + name
	}
	return name
}
