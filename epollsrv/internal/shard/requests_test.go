package shard

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/wire"
)

// transcript plays a script on a board of 5x7, and writes down what the server
// sends and when. A step is "greet", a key, a message's JSON, "tick", "stop",
// or a time to wait. After a step that ends in "&", the output is not yet taken.
func transcript(t *testing.T, mode wire.Mode, script ...string) string {
	c := config()
	c.Dialect.Rows, c.Dialect.Cols = 5, 7
	return playSteps(t, startIn(t, c, mode), script...)
}

func playSteps(t *testing.T, m *lone, script ...string) string {
	var now time.Duration
	var out strings.Builder
	for _, step := range script {
		step, held := strings.CutSuffix(step, "&")
		switch wait, notTime := time.ParseDuration(step); {
		case notTime == nil:
			now += wait
			m.shard.Tick(now)
		case step == "tick":
			now = m.deadline()
			m.shard.Tick(now)
		case step == "stop":
			m.end(wire.Stopping, "stopped")
		case step == "greet":
			m.input(words(wire.Greeting, 'd'), now, nil)
		case len(step) == 1:
			m.input(words(int32(step[0])), now, nil)
		default:
			m.input(append(words(int32(-len(step))), step...), now, nil)
		}
		if !held {
			describe(t, &out, now, m.output())
		}
	}
	return out.String()
}

func describe(t *testing.T, out io.Writer, now time.Duration, sent []byte) {
	for d := wire.NewDecoder(bytes.NewReader(sent)); ; {
		f, m, err := d.Receive()
		line := fmt.Sprintf("frame %d,%d %dms", f.HeadX, f.HeadY, f.Delay)
		switch _, welcome := m.(wire.Welcome); {
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, wire.ErrGameOver):
			_, _ = fmt.Fprintf(out, "\n%v 6", now)
			return
		case err != nil:
			t.Fatal(err)
		case welcome:
			line = "Welcome"
		case m != nil:
			line = brief(m)
		}
		_, _ = fmt.Fprintf(out, "\n%v %s", now, line)
	}
}

var jsonNoise = regexp.MustCompile(`"type":"\w+",?|"\w+":|"`)

// brief writes a message as its type and the values that it sends.
func brief(m wire.Message) string {
	values := jsonNoise.ReplaceAllString(string(wire.AppendMessage(nil, m)[4:]), "")
	if goodbye, ok := m.(wire.Goodbye); ok {
		return fmt.Sprintf("Goodbye{%s %s}", goodbye.Reason, goodbye.Text)
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", m), "wire.") + strings.ReplaceAll(values, ",", " ")
}

func TestSoloRequests(t *testing.T) {
	const join, pause, resume = `{"type":"join"}`, `{"type":"pause","paused":true}`, `{"type":"pause","paused":false}`
	const started = `
0s Welcome
0s Joined{solo normal 0}
0s frame 2,2 100ms
0s Countdown{3}`
	const moved = started + `
400ms Countdown{2}
800ms Countdown{1}
1.2s frame 2,3 100ms`
	start := []string{"greet", join, "tick", "tick", "tick"}

	for name, test := range map[string]struct {
		mode   wire.Mode
		script []string
		want   string
	}{
		"a whole game, whose fatal turn only the result shows": {wire.Solo, slices.Concat(start, strings.Fields("w tick tick d tick w tick")), moved + `
1.3s frame 1,3 100ms
1.4s frame 0,3 100ms
1.5s frame 0,4 100ms
1.6s Result{wall 10 4 0}
1.6s 6`},
		"a late greeting discards the classic game, and keys wait for the join": {wire.Solo,
			[]string{"0s", "tick", "greet", "w", pause, join, "tick&", "tick&", "tick"}, `
0s frame 2,2 100ms
100ms frame 2,3 100ms
100ms Welcome
100ms Joined{solo normal 0}
100ms frame 2,2 100ms
100ms Countdown{3}
1.3s frame 2,3 100ms`},
		"a turn in the countdown is the first move": {wire.Solo, []string{"greet", join, "s", "tick&", "tick&", "tick"}, started + `
1.2s frame 3,2 100ms`},
		"a second join is ignored": {wire.Solo, append(start, `{"type":"join","speed":"fast"}`, "tick"), moved + `
1.3s frame 2,4 100ms`},
		"a pause drops keys, and ends with a countdown": {wire.Solo, append(start, "w", pause, "s", "1m", resume, resume, "tick&", "tick&", "tick"), moved + `
1.2s Pause{true}
1m1.2s Pause{false}
1m1.2s Countdown{3}
1m1.2s Pause{false}
1m2.4s frame 2,4 100ms`},
		"asking again does not lengthen a pause": {wire.Solo, []string{"greet", join, pause, "9m", pause, "tick"}, started + `
0s Pause{true}
9m0s Pause{true}
10m0s Goodbye{idle the game was paused for 10 minutes}
10m0s 6`},
		"a flood of pauses has one answer": {wire.Solo, slices.Concat([]string{"greet", join}, slices.Repeat([]string{pause + "&", resume + "&"}, 500), []string{pause}), started + `
0s Pause{true}`},
		"no join": {wire.Solo, []string{"greet", "9s", "d", "tick"}, `
0s Welcome
10s Goodbye{idle no join came within 10 s}
10s 6`},
		"wrap, fast": {wire.Solo, []string{"greet", `{"type":"join","mode":"wrap","speed":"fast"}`, "w", "tick&", "tick&", "tick", "tick", "tick"}, `
0s Welcome
0s Joined{wrap fast 0}
0s frame 2,2 60ms
0s Countdown{3}
1.2s frame 1,2 60ms
1.26s frame 0,2 60ms
1.32s frame 4,2 60ms`},
		"the listener's mode, for a classic client": {wire.Wrap, strings.Fields("s tick tick tick stop"), `
0s frame 2,2 100ms
100ms frame 3,2 100ms
200ms frame 4,2 100ms
300ms frame 0,2 100ms
300ms 6`},
		"the listener's mode, for a join": {wire.Wrap, []string{"greet&", join + "&", "stop"}, `
0s Welcome
0s Joined{wrap normal 0}
0s frame 2,2 100ms
0s Goodbye{stopping stopped}
0s 6`},
		"an unknown mode": {wire.Solo, []string{"greet", `{"type":"join","mode":"\u001b[2J0123456789abcdefghij"}`, join}, `
0s Welcome
0s Goodbye{refused there is no mode "\x1b[2J0123456789abcdef" here}
0s 6`},
		"an unknown speed": {wire.Solo, []string{"greet", `{"type":"join","speed":"warp"}`}, `
0s Welcome
0s Goodbye{refused there is no speed "warp" here}
0s 6`},
		"a broken message": {wire.Solo, []string{"greet", join, `{"type":`}, started + `
0s Goodbye{invalid a message is not a JSON object with a type}
0s 6`},
		"messages without a greeting are keys": {wire.Solo, []string{"d", "greet", pause + "  ", "tick"}, `
0s frame 2,2 100ms
100ms frame 2,3 100ms`},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, transcript(t, test.mode, test.script...)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
