package level

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"netsnake/game"
	"netsnake/game/i18n"
)

const (
	// maxFileSize is about twice the largest map in UTF-16.
	maxFileSize = 64 << 10

	// maxText is where a name, an author or a comment is cut off, in characters.
	maxText = 100
)

// An Error is a fault in a level's file.
type Error struct {
	File  string
	Line  int // from 1; 0 if it is no one line's fault
	Cause error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

// ErrNotFound is what [Open] wraps for a name that leads nowhere.
var ErrNotFound = errors.New("neither a file nor a built-in level")

// Open returns the level in a file, or if there is no such file, the built-in one of that name.
func Open(fileOrName string) (*Level, error) {
	builtIn, notBuiltIn := Find(fileOrName)
	switch info, err := os.Stat(fileOrName); {
	case notBuiltIn == nil && (err != nil || info.IsDir()):
		return builtIn, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, i18n.Errorf("%q is %w", fileOrName, ErrNotFound)
	}
	return ReadFile(fileOrName)
}

// ReadFile is [Parse] for the file at a path.
func ReadFile(path string) (*Level, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for a writer
		return nil, &Error{File: path, Cause: errors.New("it is not an ordinary file")}
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Parse(path, f)
}

// Parse reads a level in UTF-8, or in UTF-16 with a byte-order mark. A fault in it gives an
// [*Error] that names the file. A level with no name of its own takes the file's.
func Parse(file string, r io.Reader) (*Level, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, &Error{File: file, Cause: i18n.Errorf("a level's file has at most %d KiB", maxFileSize>>10)}
	}
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data)) // it replaces what it cannot decode
	var p parser
	if err := p.parse(strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")); err != nil {
		return nil, &Error{File: file, Line: p.line, Cause: err}
	}
	p.level.Name = cmp.Or(p.level.Name, shorten(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))))
	return &p.level, nil
}

type parser struct {
	level Level
	line  int // the one that a fault is on

	mapLine, endLine, goalLine int // 0 until they are found
	rows                       []string
}

func (p *parser) parse(lines []string) (err error) {
	for i := 0; i < len(lines) && err == nil; i++ {
		p.line = i + 1
		switch trimmed := strings.TrimSpace(lines[i]); {
		case p.mapLine == 0 || p.endLine != 0:
			err = p.outsideMap(trimmed)
		case strings.EqualFold(trimmed, "end"):
			p.endLine = p.line
		default:
			p.rows = append(p.rows, strings.Trim(lines[i], "\t"))
		}
	}
	switch {
	case err != nil:
		return err
	case p.mapLine == 0:
		p.line = 0
		return errors.New(`it has no map: that goes between a line "start" and a line "end"`)
	case p.endLine == 0:
		p.line = p.mapLine
		return errors.New(`the map that starts here has no line "end"`)
	}
	if err := p.makeTerrain(); err != nil {
		return err
	}
	return p.checkGoal()
}

func (p *parser) outsideMap(line string) (err error) {
	key, value, isSetting := strings.Cut(line, "=")
	key, value = strings.ToLower(strings.TrimSpace(key)), shorten(strings.TrimSpace(value))
	switch {
	case line == "" || line[0] == ';' || line[0] == '#': // nSnake takes both for comments
	case strings.EqualFold(line, "start") && p.mapLine != 0:
		return i18n.Errorf("a level has one map, and that started on line %d", p.mapLine)
	case strings.EqualFold(line, "start"):
		p.mapLine = p.line
	case !isSetting:
		return i18n.Errorf(`%.40q is not "key = value", "start", or a comment after ";"`, line)
	case key == "name":
		p.level.Name = value
	case key == "author":
		p.level.Author = value
	case key == "comment":
		p.level.Comment = value
	case key == "goal":
		number, _, _ := strings.Cut(value, ";")
		p.goalLine = p.line
		p.level.Goal, err = strconv.Atoi(strings.TrimSpace(number))
		if err != nil || p.level.Goal < 0 {
			return i18n.Errorf("the goal %.20q is not a number of meals", value)
		}
	}
	return nil
}

// shorten first composes text, since a Mac names files with the parts of each letter.
func shorten(text string) string {
	letters := []rune(norm.NFC.String(text))
	return string(letters[:min(len(letters), maxText)])
}

func (p *parser) checkGoal() error {
	rows, cols := p.level.Terrain.Size()
	most := -game.StartLength
	for i := range rows * cols {
		if p.level.Terrain.Fertile(game.Point{Row: i / cols, Col: i % cols}) {
			most++
		}
	}
	p.line = p.goalLine
	if p.level.Goal > most {
		return i18n.Errorf("the goal is %d meals, and the map has room for %d", p.level.Goal, most)
	}
	return nil
}
