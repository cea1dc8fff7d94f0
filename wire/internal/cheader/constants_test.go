package cheader

import (
	"strings"
	"testing"
)

// Every one of these headers makes ROW 25.
var readableConstants = []string{
	"const int ROW = 25;",
	"static const unsigned short int ROW = 5 * 5;",
	"int const static\n\tROW\n\t= 25;",
	"constexpr auto ROW = 25;",
	"[[maybe_unused]] inline constexpr std::size_t ROW{25};",
	"const long ROW(25);",
	"const int ROW = {25};",
	"const int COL = (1 + 2), SIZES[] = {1, 2}, *P = 0, ROW{COL + 22}, Z(4);",
	"extern const int ROW;\nextern const int ROW = 25;",
	"const BYTE A = 200; const uint8_t B = 175; const DWORD ROW = A - B;",
	"enum { ROW = 25 };",
	"#define MORE B, C\nenum { A = 22, MORE, ROW };",
	"struct Cell { int ROW; }; const int ROW = 25;",
	"struct Game { static const int ROW; }; const int Game::ROW = 25;",
	"enum Size { A, B = A + 23, C, ROW, };",
	"typedef enum { A = -1, B = 24 - A } Size; const int ROW = B;",
	"enum class Size : unsigned char { ROW = 25 };",
	"enum {\n\tROW = 25,\n#define ROW ROW\n};",
	"namespace game::board { const int H = 25; const int ROW = H; }",
	"class Game : public Base {\npublic:\n\tGame() : n{1} { go(); }\n\tint f() const { return 1; }\nprivate:\n\tstatic const int ROW = 25;\n};",
	"struct Board { enum { ROW = 25 }; };",
	"#ifdef __cplusplus\nextern \"C\" {\n#endif\nconst int ROW = 25;\n#ifdef __cplusplus\n}\n#endif",
	"inline void f() { const int ROW = 9; }\nconst int ROW = 25;",
	"const int A = 2 + 3; const int ROW = A * 5;",
	"const int H = 500;\n#define ROW (H / 20)",
	"#define N 25\nconst int ROW = N;\n#undef N\n#define N 9",
	"const int ROW = 9;\n#ifndef ROW\n#define ROW 25\n#endif",
	"#if 0\nconst int ROW = 9;\n#else\nconst int ROW = 25;\n#endif",
	"namespace a { const int ROW = 25; } namespace b { const int ROW = 25; }",
}

func TestConstants(t *testing.T) {
	for _, header := range readableConstants {
		if got, err := valueOf("ROW", header); got != 25 || err != nil {
			t.Errorf("%q: ROW = %d, %v", header, got, err)
		}
	}
}

var doubtfulConstants = []struct{ header, want string }{
	{"\nint ROW = 20;", "g.h:2: cannot work out ROW: ROW is not a constant"},
	{"struct Game { const int ROW = 20; };", "ROW has no #define or constant"},
	{"extern const int ROW;", "ROW has no #define or constant"},
	{"void f() { const int ROW = 20; }", "ROW has no #define or constant"},
	{"const int N = 9; template <int N> struct A { static const int ROW = N; };", "ROW has no #define or constant"},
	{"const double H = 25; const int ROW = H / 2 * 2;", `"double" is not known as an integer type`},
	{"const Side ROW = 20;", `"Side" is not known as an integer type`},
	{"const unsigned char ROW = 276;", "276 does not fit"},
	{"const char H = 200; const int ROW = H / 10;", "200 does not fit"},
	{"const unsigned A = 10; const int ROW = (A - 50) / -2;", "unsigned and negative"},
	{"constexpr auto A = 10u; const int ROW = (A - 50) / -2;", "unsigned and negative"},
	{"const int ROW = rows();", "rows has no #define or constant"},
	{"const int H = 9; const int ROW = Other::H;", "a name in Other:: cannot be looked up"},
	{"typedef unsigned char u8; const u8 ROW = 25;", `"u8" is not known as an integer type`},
	{"const int ROW = (int)25;", "it has a cast"},
	{"const int ROW = static_cast<int>(25);", "it has a cast"},
	{"namespace a { const unsigned H = 10; } namespace b { const int H = 10; } namespace a { const int ROW = (H - 50) / -2; }", "H is defined differently"},
	{"namespace a { const int ROW = 9; }\nconst int ROW = 20;", "g.h:2: cannot work out ROW: ROW is defined differently at g.h:1"},
	{"namespace a { const int ROW = 9; } int ROW = 20;", "ROW is not a constant"},
	{"#ifdef BIG\nconst int ROW = 40;\n#endif", "it depends on the condition at g.h:1"},
	{"enum { A = 20,\n#ifdef BIG\nB,\n#endif\nROW };", "it depends on the condition at g.h:2"},
	{"enum { A = VK_UP, ROW };", "VK_UP has no #define or constant"},
	{"enum { A = 20, LIST(X), ROW };", `cannot count the enum past "LIST"`},
	{"enum { A = 20,\n#include <more.h>\nB, ROW };", "cannot count the enum"},
	{"const int BIG = 1;\n#if BIG\n#define ROW 40\n#endif", "depends on the condition"},
}

func TestDoubtfulConstantsAreRefused(t *testing.T) {
	for _, tt := range doubtfulConstants {
		if got, err := valueOf("ROW", tt.header); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q: got %d, %v; want an error with %q", tt.header, got, err, tt.want)
		}
	}
}
