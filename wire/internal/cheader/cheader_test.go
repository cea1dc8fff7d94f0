package cheader

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"
	"unicode/utf16"
)

var errAbsent = errors.New("absent")

func valueOf(name, header string) (int32, error) {
	lines, err := scan("g.h", []byte(header), &budget{})
	if err != nil {
		return 0, err
	}
	d, err := preprocess(&budget{}, &file{lines: lines})
	if err != nil {
		return 0, err
	}
	if d.Place(name) == "" {
		return 0, errAbsent
	}
	return d.Int(name)
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

// Every one of these headers makes ROW 25.
var readable = map[string]string{
	"plain":                   "#define ROW 25\n",
	"no final line break":     "#define ROW 25",
	"spaces and tabs":         "  #\tdefine \t ROW\t25  \n",
	"CRLF":                    "#pragma once\r\n#define ROW 25\r\n",
	"CR":                      "// board\r#define ROW 25\r",
	"Ctrl-Z":                  "#define ROW 25\x1a",
	"pasted spaces":           "#define\u00a0ROW\u300025\n",
	"UTF-8 mark":              "\ufeff#define ROW 25\n",
	"UTF-8 mark, then GBK":    "\ufeff#define ROW 25 // \xd0\xd0\n",
	"UTF-16LE":                inUTF16("#define ROW 25 // 행 🐍\r\n", binary.LittleEndian),
	"UTF-16BE":                inUTF16("#define ROW 25 // 行\r\n", binary.BigEndian),
	"EUC-KR":                  "/* \xc7\xe0*/#define ROW 25 // \xbf\xad\r\n",
	"GBK ending in 5C":        "// \xd0\xd0\x95\x5c\r\n#define ROW 25\r\n",
	"GBK, then a backslash":   "#define ROW 25\n// \xd0\xd0\\\n#define ROW 9\n",
	"Latin-1":                 "/* caf\xe9*/#define ROW 25 // \xe9\n",
	"GBK macro names":         "#define \xd0\xd0\n#define \x95\x5c\n#if defined \xd0\xd0 && defined \x95\x5c\n#define ROW 25\n#endif\n",
	"GBK names that differ":   "#define \xd0\xd0\n#undef \xd0\x41\n#ifdef \xd0\xd0\n#define ROW 25\n#else\n#define ROW 9\n#endif\n",
	"pasted space, then GBK":  "#define ROW\u00a025 // \xd0\xd0\n",
	"unpaired surrogate":      "\xff\xfe/\x00/\x00\x3d\xd8" + inUTF16("\n#define ROW 25", binary.LittleEndian)[2:],
	"commented out":           "// #define ROW 9\n/*\n#define ROW 8\n*/\n#define ROW 25 /* was 7 */\n",
	"comment inside":          "#define ROW 20 /* one\ntwo */ + 5\n",
	"comment marks as text":   "char *a = \"/*\", q = '\"';\n#define ROW 25\nchar *b = \"*/\";\n",
	"escape codes as text":    "#define RED \"\x1b[31m\" // \x1b[0m\n#define ROW 25\n",
	"continued":               "#define ROW \\\r\n  2\\\n5\n",
	"similar names":           "#define ROWS 1\n#define ARROW 2\n#define ROW 25\n#define row 3\n",
	"later macros":            "#define ROW (HEIGHT / CELL)\n#define HEIGHT 500\n#define CELL 20\n",
	"replaced as text":        "#define A 5+10\n#define ROW A*2\n",
	"repeated":                "#define ROW (20+5)\n#define ROW (20 + 5)\n",
	"undefined first":         "#define ROW 9\n#undef ROW\n#define ROW 25\n",
	"include guard":           "#ifndef G_H\n#define G_H\n#include <stdio.h>\n#define ROW 25\n#endif\n",
	"guard after an include":  "#include \"graphics.h\"\n#ifndef G_H\n#define G_H\n#define ROW 25\n#endif\n",
	"guard with defined":      "#if !defined(G_H)\n#define G_H\n#if _MSC_VER > 1000\n#pragma once\n#endif\n#define ROW 25\n#endif\n",
	"default":                 "#ifndef ROW\n#define ROW 25\n#endif\n",
	"default not needed":      "#define ROW 25\n#ifndef ROW\n#define ROW 9\n#endif\n",
	"if 0":                    "#if 0\nit's old\n#if 1\n#define ROW 9\n#endif\n#else\n#define ROW 25\n#endif\n",
	"elif":                    "#define SIZE 2\n#if SIZE == 1\n#define ROW 9\n#elif SIZE >= 2\n#define ROW 25\n#elif 1\n#define ROW 8\n#else\n#define ROW 7\n#endif\n",
	"local undefined name":    "#undef BIG\n#if BIG\n#define ROW 99\n#else\n#define ROW 25\n#endif\n",
	"undefined if need be":    "#ifdef ROW\n#undef ROW\n#endif\n#define ROW 25\n",
	"a default, undone later": "#ifndef H\n#define H 25\n#endif\nenum { ROW = H };\n#undef H\n",
	"other macros unknown":    "#ifdef _WIN32\n#define CLEAR \"cls\"\n#endif\n#define MAX(a,b) a\n#define PI 3.14\n#define ROW 25\n",
	"unknown inside an if 0":  "#define ROW 25\n#if 0\n#ifdef _WIN32\n#define ROW 9\n#endif\n#endif\n",
}

func TestReadableHeaders(t *testing.T) {
	for name, header := range readable {
		if got, err := valueOf("ROW", header); got != 25 || err != nil {
			t.Errorf("%s: ROW = %d, %v", name, got, err)
		}
	}
}

// In each of these headers, ROW is 25 only if the scanner tells a backslash
// from the trail byte of a double-byte character.
var backslashes = map[string]string{
	"Shift-JIS comment":            "// \x88\xea\x97\x97\x95\x5c\n#define ROW 25\n",
	"Big5 comment, then spaces":    "// \xa6\xa8\xa5\x5c  \r#define ROW 25\r",
	"after an ASCII trail byte":    "// \x81\x41\x95\x5c\n#define ROW 25\n",
	"two such characters":          "// \x95\x5c\x95\x5c\n#define ROW 25\n",
	"end of a string":              "char *s = \"\x95\x5c\"; /*\n#define ROW 9\n*/\n#define ROW 25\n",
	"end of a character":           "int c = L'\x95\x5c'; /*\n#define ROW 9\n*/\n#define ROW 25\n",
	"then an escaped quote":        "char *s = \"\x95\x5c\\\"/*\";\n#define ROW 25\n",
	"then a continuation":          "#define ROW 25 // \x95\x5c\\\n#define ROW 9\n",
	"GBK after a UTF-8 mark":       "\ufeff// \x95\x5c\n#define ROW 25\n",
	"CP949, then a continuation":   "#define ROW 25 // \x8c\x63\xc7\xe0\\\n#define ROW 9\n",
	"UTF-16, then a continuation":  inUTF16("#define ROW 25 // 行\\\n#define ROW 9\n", binary.LittleEndian),
	"UTF-8, then an escaped quote": "char *s = \"行\\\"/*\";\n#define ROW 25\n",
	"UTF-8, then a continuation":   "#define ROW 25\n// \xe4\xb8\xad\\\n#define ROW 9\n",
	"the same line, in a GBK file": "// \xd0\xd0\n// \xe4\xb8\xad\\\n#define ROW 25\n",
}

func TestTrailBytesAreNotBackslashes(t *testing.T) {
	for name, header := range backslashes {
		if got, err := valueOf("ROW", header); got != 25 || err != nil {
			t.Errorf("%s: ROW = %d, %v", name, got, err)
		}
	}
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]int32{
		`'w'`: 119, `L'W'`: 87, `'5'`: 53, `' '`: 32, `'\''`: 39, `'\\'`: 92, `'\t'`: 9, `'\x48'`: 72, `'\110'`: 72, `'\0'`: 0,
		"0x4B": 75, "0X4d": 77, "020": 16, "0": 0, "0b101": 5, "20u": 20, "20UL": 20, "20ll": 20, "1'000": 1000,
		"((20))": 20, "2+3*4": 14, "(2+3)*4": 20, "20-5-3": 12, "-7/2": -3, "-7%4": -3, "+4 - -4": 8,
		"1<<2+1": 8, "64>>1>>1": 16, "1|2&4": 1, "6^3|1": 5, "4&4==4": 0, "~0": -1, "!5": 0, "'a'-32": 65,
		"1<2": 1, "2<=1": 0, "2>1": 1, "1!=1": 0, "1||0&&0": 1, "0?1:0?2:3": 3, "1?4:5": 4,
	} {
		if got, err := valueOf("X", "#define X "+text); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", text, got, err, want)
		}
	}
}

func exponentialMacros(levels int) string {
	header := "#define ROW M0\n"
	for i := range levels {
		header += fmt.Sprintf("#define M%d M%d M%[2]d\n", i, i+1)
	}
	return header + fmt.Sprintf("#define M%d\n", levels)
}

var unreadable = []struct{ header, want string }{
	{"\n#define ROW VK_UP", "g.h:2: cannot work out ROW: VK_UP has no #define"},
	{"/*\n*/ \\\n\n#define ROW", "g.h:4: cannot work out ROW: a value is missing"},
	{"#define ROW 20;", `unexpected ";"`},
	{"#define ROW = 20", `"=" is not an integer`},
	{"#define ROW 20.5", `"20.5" is not an integer`},
	{"#define ROW 08", `"08" is not an integer`},
	{"#define ROW 1_0", `"1_0" is not an integer`},
	{"#define ROW 'ab'", "is not an integer or an ASCII character"},
	{`#define ROW '\xe0'`, "is not an integer or an ASCII character"},
	{"#define ROW \"\x1b[2J\"", `\x1b[2J`},
	{"#define ROW (20", `a ")" is missing`},
	{"#define ROW 5--5", `unexpected "--"`},
	{"#define ROW 1/0", "divides by zero"},
	{"#define ROW 1<<-1", "shifts an int by -1"},
	{"#define ROW 4294967316", "overflows"},
	{"#define ROW 99999999999999999999", "overflows"},
	{"#define ROW 65536*65536+20", "overflows"},
	{"#define ROW (10u-50)/-2", "unsigned and negative"},
	{"#define ROW(n) 20", "macro with parameters"},
	{"#define ROW COL\n#define COL ROW", "in terms of itself"},
	{exponentialMacros(60), "over 1000 tokens"},
	{"#define ROW 20\n#define ROW 25", "g.h:2: cannot work out ROW: ROW is defined differently at g.h:1"},
	{"#ifdef BIG\n#define ROW 40\n#else\n#define ROW 20\n#endif", "g.h:4: cannot work out ROW: ROW depends on the condition at g.h:1"},
	{"#if 0\n#elif BIG\n#if 1\n#define H 4\n#endif\n#endif\n#define ROW H", "H depends on the condition at g.h:2"},
	{"#define ROW 20\n#ifdef BIG\n#undef ROW\n#endif", "depends on the condition at g.h:2"},
	{"#ifdef BIG\n#define ROW 40\n#endif\n#ifndef ROW\n#define ROW 20\n#endif", "depends on the condition"},
	{"#ifdef UNICODE\n#undef UNICODE\n#define ROW 20\n#endif", "ROW depends on the condition at g.h:1"},
	{"#if UNICODE\n#undef UNICODE\n#define UNICODE 0\n#define ROW 20\n#endif", "ROW depends on the condition at g.h:1"},
	{"#ifndef UNICODE\n#define ROW 20\n#endif\n#undef UNICODE", "ROW depends on the condition at g.h:1"},
	{"#ifndef UNICODE\n#define ROW 20\n#endif\n#define UNICODE", "ROW depends on the condition at g.h:1"},
	{"#undef ROW\n#include \"size.h\"\n#ifndef ROW\n#define ROW 20\n#endif", "ROW depends on the condition at g.h:3"},
	{"#include \"size.h\"\nint map[ROW][COL];", "g.h:2: cannot work out ROW: ROW has no #define"},
	{"#include \"size.h\"\n#ifndef ROW\n#define ROW 20\n#endif", "g.h:3: cannot work out ROW: ROW depends on the condition at g.h:2"},
	{"#define ROW 20\n#pragma pop_macro(\"ROW\")", "g.h:2: cannot work out ROW: \"ROW\" is set by a #pragma"},
	{"#define ROW 20\n/*/", "g.h:2: this comment is never closed"},
	{"\n#ifndef G_H\n#define ROW 20", "g.h:2: this #if has no #endif"},
	{"#endif", "g.h:1: #endif has no #if"},
	{inUTF16("#define ROW 20", binary.LittleEndian)[2:], "g.h:1: a NUL byte"},
	{"#define COL 30\n\x1b[35m#define\x1b[0m ROW 20", "g.h:2: an escape code"},
	{"const int \x1b[01;31m\x1b[KROW\x1b[m\x1b[K = 20;", "g.h:1: an escape code"},
	{"\xff\xfe\x00\x00#\x00\x00\x00", "UTF-32"},
	{strings.TrimSuffix(inUTF16("#define ROW 25", binary.LittleEndian), "\x00"), `g.h:1: cannot work out ROW: unexpected "\ufffd"`},
}

func TestUnreadableHeaders(t *testing.T) {
	for _, tt := range unreadable {
		if got, err := valueOf("ROW", tt.header); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.60q: got %d, %v; want an error with %q", tt.header, got, err, tt.want)
		}
	}
	if _, err := valueOf("ROW", "// #define ROW 20\n#if 0\nROW\n#endif"); !errors.Is(err, errAbsent) {
		t.Errorf("a name that is only in comments and skipped lines: %v", err)
	}
}

func TestReadFiles(t *testing.T) {
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "g.h")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	d, err := Read(write("#define ROW (SIZE+5)"), write("#define SIZE 20"))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := d.Int("ROW"); got != 25 || err != nil {
		t.Errorf("across two files, ROW = %d, %v", got, err)
	}
	if _, err := Read(write(strings.Repeat(" ", maxFileSize+1))); err == nil || !strings.Contains(err.Error(), "over 1 MiB") {
		t.Errorf("a huge file: %v", err)
	}
}

func TestIncludes(t *testing.T) {
	const fallback = "#ifndef ROW\n#define ROW 9\n#endif\n"
	for name, test := range map[string]struct{ main, size, want string }{
		"beside the header":     {"#include \"sub/size.h\"\n" + fallback, "#define ROW 25", "25 <nil>"},
		"with a backslash":      {"#include \"sub\\size.h\"\n" + fallback, "#define ROW 25", "25 <nil>"},
		"that includes it back": {"#include \"sub/size.h\"\n#define N 5", "#include \"../main.h\"\n#define ROW N*N", "25 <nil>"},
		"switched off":          {"#if 0\n#include \"sub/size.h\"\n#endif\n" + fallback, "#define ROW 25", "9 <nil>"},
		"perhaps switched off":  {"#ifdef BIG\n#include \"sub/size.h\"\n#endif\n", "#define ROW 25", "size.h:1: cannot work out ROW: ROW depends on"},
		"not text":              {"#include \"sub/size.h\"\n" + fallback, "\x00", "main.h:3: cannot work out ROW: ROW depends on"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, fstest.MapFS{"main.h": {Data: []byte(test.main)}, "sub/size.h": {Data: []byte(test.size)}}); err != nil {
				t.Fatal(err)
			}
			d, err := Read(filepath.Join(dir, "main.h"))
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(d.Int("ROW")); !strings.Contains(got, test.want) {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func FuzzHeader(f *testing.F) {
	for _, header := range readable {
		f.Add(header)
	}
	for _, header := range backslashes {
		f.Add(header)
	}
	for _, header := range readableConstants {
		f.Add(header)
	}
	for _, tt := range append(unreadable, doubtfulConstants...) {
		f.Add(tt.header)
	}
	located := regexp.MustCompile(`^g\.h:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, header string) {
		_, err := valueOf("ROW", header)
		if err == nil || errors.Is(err, errAbsent) {
			return
		}
		if !located.MatchString(err.Error()) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the error is not one clean line with a position: %q", err)
		}
	})
}
