package cheader

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// A folder maps the names of files to their text. Reading starts at main.h.
type folder map[string]string

func (f folder) write(t testing.TB) (main string) {
	dir, files := t.TempDir(), fstest.MapFS{}
	for name, text := range f {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Skip(err) // names that differ only in case, on Windows
	}
	return filepath.Join(dir, "main.h")
}

// row returns the value of ROW, or why there is none.
func row(path string) string {
	d, err := Read(path)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(d.Int("ROW"))
}

func TestFindingIncludes(t *testing.T) {
	const fallback, size, found, refused = "\n#ifndef ROW\n#define ROW 9\n#endif\n", "#define ROW 25", "25 <nil>", "ROW depends on"
	for name, test := range map[string]struct {
		files folder
		want  string
	}{
		"in another case":      {folder{"main.h": `#include "config.h"`, "Config.h": size}, found},
		"and its folder too":   {folder{"main.h": `#include "INC\config.H"`, "inc/Config.h": size}, found},
		"the exact name first": {folder{"main.h": `#include "config.h"`, "Config.h": "#define ROW 9", "config.h": size}, found},
		"two that fit":         {folder{"main.h": `#include "config.h"` + fallback, "Config.h": size, "CONFIG.H": size}, refused},
		"in angle brackets":    {folder{"main.h": "#include <my-Config.h>" + fallback, "my-config.h": size}, found},
		"beside the first":     {folder{"main.h": `#include "inc/a.h"` + fallback, "inc/a.h": "#include <Config.h>", "Config.h": size}, found},
		"a system header":      {folder{"main.h": "#include <sys/types.h>" + fallback}, "9 <nil>"},
		"there, but not text":  {folder{"main.h": "#include <Config.h>" + fallback, "Config.h": "\x00"}, refused},
		"named by a macro":     {folder{"main.h": "#include CONFIG" + fallback}, refused},
	} {
		t.Run(name, func(t *testing.T) {
			if got := row(test.files.write(t)); !strings.Contains(got, test.want) {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

type costlyFolder struct {
	files folder
	want  string
}

func costlyFolders() map[string]costlyFolder {
	const size, tooMuch = "#define ROW 25\n", "too much to read"
	megabyte := func(unit string) string { return strings.Repeat(unit, 1e6/len(unit)) }
	numbered := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	many := folder{"main.h": size + numbered(31, "#include \"%[1]d.h\"\n")}
	for i := range 31 {
		many[fmt.Sprint(i, ".h")] = megabyte("int x;\n")
	}
	return map[string]costlyFolder{
		"a picture of 1 MB":     {folder{"main.h": size + "char picture[] = {" + megabyte("0x12, ") + "};"}, "25 <nil>"},
		"an unclosed comment":   {folder{"main.h": size + strings.Repeat("#include \"a.h\"\n", 300), "a.h": "/*" + megabyte("x")}, "25 <nil>"},
		"chained macros":        {folder{"main.h": size + numbered(990, "#define M%d M%d\n") + strings.Repeat("#if M0\n#endif\n", 7000)}, tooMuch},
		"31 includes":           {many, tooMuch},
		"missing includes":      {folder{"main.h": size + numbered(30000, "#include \"%d/%d.h\"\n")}, tooMuch},
		"a token on every line": {folder{"main.h": megabyte("x\n")}, tooMuch},
		"one dense line":        {folder{"main.h": size + strings.Repeat(";", 860_000)}, "main.h:2: " + tooMuch},
		"the densest that fits": {folder{"main.h": size + strings.Repeat(";", 460_000)}, "25 <nil>"},
		"a long enum":           {folder{"main.h": size + "enum {" + numbered(120000, "E%[1]d,") + "};"}, "25 <nil>"},
		"nested namespaces":     {folder{"main.h": size + numbered(30000, "namespace n{enum{E%[1]d};")}, "25 <nil>"},
		"a long number":         {folder{"main.h": size + "#define N " + megabyte("1") + strings.Repeat("\n#if N\n#endif", 300)}, tooMuch},
	}
}

func TestOneBudgetBoundsTheWork(t *testing.T) {
	for name, test := range costlyFolders() {
		if got := row(test.files.write(t)); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %.200s, want %s", name, got, test.want)
		}
	}
}

func BenchmarkCostlyHeaders(b *testing.B) {
	for name, test := range costlyFolders() {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for path := test.files.write(b); b.Loop(); {
				row(path)
			}
		})
	}
}

func TestUnreadIncludeNamesItsCause(t *testing.T) {
	for want, files := range map[string]folder{
		"main.h:1 could not be read":                {},
		"size.h:1: an escape code":                  {"size.h": "\x1b[35m#define\x1b[0m ROW 25"},
		"size.h:2: this comment is never closed":    {"size.h": "\n/*"},
		"several files differ from it only in case": {"Size.h": "", "SIZE.H": ""},
		"not a plain file":                          {"size.h/x": ""},
	} {
		t.Run(want, func(t *testing.T) {
			files["main.h"] = `#include "size.h"`
			if d, err := Read(files.write(t)); err != nil {
				t.Error(err)
			} else if !strings.Contains(d.Unread, want) {
				t.Errorf("got %q", d.Unread)
			}
		})
	}
}
