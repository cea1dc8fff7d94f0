package dialectflag_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const (
	sizeDefines = "#define ROW 25\n#define COL 40\n"
	keyDefines  = "#define UP_KEY 1\n#define DOWN_KEY 3\n#define LEFT_KEY 2\n#define RIGHT_KEY 4\n"
)

// resolve runs a server's command line in a folder that holds a.h and b.h.
func resolve(t *testing.T, args string, headers ...string) (dialectflag.Choice, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i, text := range headers {
		if err := os.WriteFile(fmt.Sprintf("%c.h", 'a'+i), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	set := pflag.NewFlagSet("test", pflag.ContinueOnError)
	flags := dialectflag.AddServer(set)
	if err := set.Parse(strings.Fields(args)); err != nil {
		return dialectflag.Choice{}, err
	}
	return flags.Resolve()
}

func TestResolve(t *testing.T) {
	tests := []struct {
		args          string
		headers       []string
		want, warning string
	}{
		{args: "", want: "--rows 20 --cols 30 --cells snake=1,head=1"},
		{args: "--cols 128 --rows=5 --transpose", want: "--rows 5 --cols 128 --cells snake=1,head=1 --transpose"},
		{args: "--rows 010", want: "--rows 10 --cols 30 --cells snake=1,head=1"},
		{args: "--cols 020 --cells snake=010 --keys 072,075,080,077", want: "--rows 20 --cols 20 --cells snake=10,head=10"},
		{args: "--header a.h --keys w,a,s,d", headers: []string{"const int ROW = 12;\nconst int COL = 14;"}, want: "--rows 12 --cols 14 --cells snake=1,head=1"},
		{args: "--cells snake=7", want: "--rows 20 --cols 30 --cells snake=7,head=7"},
		{args: "--cells head=3,snake=7 --cells wall=0", want: "--rows 20 --cols 30 --cells snake=7,head=3,wall=0"},
		{args: "--keys i,j,k,l --keys 8,4,2,6", want: "--rows 20 --cols 30 --cells snake=1,head=1 --keys 105,106,107,108 --keys 8,4,2,6"},
		{args: "--header a.h --header b.h", headers: []string{sizeDefines, keyDefines},
			want: "--rows 25 --cols 40 --cells snake=1,head=1 --keys 1,2,3,4"},
		{args: "--rows 9 --header a.h --keys 5,6,7,8", headers: []string{"#define ROW ?\n#define COL 40\n#define UP_KEY VK_UP"},
			want: "--rows 9 --cols 40 --cells snake=1,head=1 --keys 5,6,7,8"},
		{args: "--header a.h", headers: []string{sizeDefines},
			want: "--rows 25 --cols 40 --cells snake=1,head=1", warning: "a.h: no key codes"},
		{args: "--header a.h", headers: []string{keyDefines},
			want: "--rows 20 --cols 30 --cells snake=1,head=1 --keys 1,2,3,4", warning: "a.h: no ROW and COL"},
	}
	for _, tt := range tests {
		c, err := resolve(t, tt.args, tt.headers...)
		warning, _, _ := strings.Cut(strings.Join(c.Warnings, ""), " here")
		if got := dialectflag.Format(c.Dialect); err != nil || got != tt.want || warning != tt.warning {
			t.Errorf("%s: got %s, warning %q, error %v; want %s, warning %q", tt.args, got, warning, err, tt.want, tt.warning)
		}
		if again, err := resolve(t, tt.want); err != nil || dialectflag.Format(again.Dialect) != tt.want {
			t.Errorf("%s reads back as %+v, %v", tt.want, again.Dialect, err)
		}
	}
}

func TestKeysPrecedeTheDefaults(t *testing.T) {
	c, err := resolve(t, "--keys s,1,w,2")
	if err != nil {
		t.Fatal(err)
	}
	for code, want := range map[int32]int{'s': 0, 'w': 2, 'a': 1, 'W': 0, 77: 3} {
		if got, ok := c.Dialect.Direction(code); !ok || got != want {
			t.Errorf("code %d is direction %d, %v; want %d", code, got, ok, want)
		}
	}
	if c, _ := resolve(t, "--keys 72,75,80,77"); c.Dialect.Keys[0] != (wire.KeySet{72, 75, 80, 77}) {
		t.Errorf("a client would send %v", c.Dialect.Keys[0])
	}
}

func TestChoiceRecordsWhatWasSet(t *testing.T) {
	for args, want := range map[string][3]bool{
		"":                  {},
		"--rows 20":         {true, false, false},
		"--transpose=false": {false, false, true},
		"--header a.h":      {true, true, false},
	} {
		c, err := resolve(t, args, sizeDefines)
		if got := [3]bool{c.HasRows, c.HasCols, c.HasTranspose}; err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", args, got, err, want)
		}
	}
}

func TestErrorsNameTheCauseAndTheFix(t *testing.T) {
	for _, tt := range []struct{ args, header, want string }{
		{"--rows 4", "", `"--rows" flag: must be a number from 5 to 128`},
		{"--cols many", "", `"--cols" flag: must be a number from 5 to 128`},
		{"--keys w,a,s", "", "want 4 keys"},
		{"--keys w,a,s,up", "", `"up" is neither`},
		{"--keys w,a,s,", "", `"" is neither`},
		{"--keys 1,2,3,4294967300", "", `"4294967300" is neither`},
		{"--keys 1,2,3,-4", "", "-4 is negative"},
		{"--keys w,a,s,119", "", "119 is given for two directions"},
		{"--keys 1,2,3,4 --keys 4,5,6,7", "", "gives key code 4 to another direction"},
		{"--cells snake=0", "", "--cells snake=0,head=0: neither may be"},
		{"--cells head=2", "", "--cells snake=1,head=2: neither may be"},
		{"--cells wall=2", "", "--cells wall=2: that value means food"},
		{"--cells food=3", "", `--cells "food=3": want snake=N`},
		{"--cells wall", "", `--cells "wall": want snake=N`},
		{"--header no.h", "", "open no.h: "},
		{"--header a.h", "int x;", "a.h: no #define or constant for any of ROW, COL, UP_KEY, LEFT_KEY, DOWN_KEY, RIGHT_KEY (use --rows, --cols and --keys instead)"},
		{"--header a.h", "#define ROW 20\n#define COL W\n" + keyDefines, "a.h:2: cannot work out COL: W has no #define or constant in the headers that could be read (use --cols instead)"},
		{"--header a.h", "\n#define COL 20\n" + keyDefines, "a.h:2: this needs ROW to go with it (use --rows instead)"},
		{"--header a.h", "#define ROW 480\n#define COL 30\n" + keyDefines, "a.h:1: ROW is 480, and must be a number from 5 to 128 (use --rows instead)"},
		{"--header a.h", sizeDefines + "#define UP_KEY 'w'", "a.h:3: this needs LEFT_KEY, DOWN_KEY and RIGHT_KEY to go with it (use --keys UP,LEFT,DOWN,RIGHT instead)"},
		{"--header a.h", strings.Replace(keyDefines, "4", "1", 1) + sizeDefines, "a.h:1: among the four keys, key code 1 is given for two directions (use --keys"},
		{"--header a.h", "int ROW = 9;\nenum { COL = 2, UP_KEY, DOWN_KEY };", "a.h:1: cannot work out ROW: ROW is not a constant; " +
			"a.h:2: COL is 2, and must be a number from 5 to 128; a.h:2: this needs LEFT_KEY and RIGHT_KEY to go with it " +
			"(use --rows, --cols and --keys UP,LEFT,DOWN,RIGHT instead)"},
		{"--header a.h", "#define ROW 20", "a.h:1: this needs COL to go with it (use --cols instead); a.h: no key codes here"},
		{"--header a.h", "#include \"gone.h\"", "RIGHT_KEY; the #include at a.h:1 could not be read"},
		{"--rows 0x14", "", "must be a number from 5 to 128"},
	} {
		if _, err := resolve(t, tt.args, tt.header); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %s", tt.args, err, tt.want)
		}
	}
}

func Example() {
	set := pflag.NewFlagSet("mybot", pflag.ExitOnError)
	flags := dialectflag.AddClient(set)
	if err := set.Parse([]string{"--header", "testdata/Snake.h"}); err != nil {
		log.Fatal(err)
	}
	choice, err := flags.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dialectflag.Format(choice.Dialect))
	// Output: --rows 25 --cols 40 --cells snake=1,head=1 --keys 105,106,107,108
}
