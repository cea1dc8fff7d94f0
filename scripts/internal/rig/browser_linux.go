package rig

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

//go:embed testdata/screen.js
var screenScript string

// A Browser is one tab of a headless Chromium, which is driven by its DevTools protocol over two pipes.
type Browser struct {
	t        *testing.T
	commands *os.File
	answers  *os.File
	reader   *bufio.Reader
	lastID   int
	session  string
}

// browserInUse keeps tests to one Chromium at a time. Several that start together
// can starve a page for so long that the server gives up on its join.
var browserInUse sync.Mutex

// Chromium starts one that can reach only 127.0.0.1, once no other test has one.
func Chromium(t *testing.T) *Browser {
	t.Helper()
	Need(t, "chromium")
	browserInUse.Lock()
	t.Cleanup(browserInUse.Unlock)
	home := socketDir(t)
	cmd := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir="+home, "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--mute-audio",
		"--no-startup-window", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", // pages of its own, which would compete with the test's
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 { // it would refuse to start
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	itsInput, commands, err := os.Pipe()
	check(t, err)
	defer itsInput.Close()
	answers, itsOutput, err := os.Pipe()
	check(t, err)
	defer itsOutput.Close()
	cmd.ExtraFiles, cmd.Env = []*os.File{itsInput, itsOutput}, append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended
		_ = cmd.Wait()
		commands.Close()
		answers.Close()
	})

	b := &Browser{t: t, commands: commands, answers: answers, reader: bufio.NewReader(answers)}
	tab := b.Call("Target.createTarget", `{"url":"about:blank"}`).TargetID
	b.session = b.Call("Target.attachToTarget", fmt.Sprintf(`{"targetId":%q,"flatten":true}`, tab)).SessionID
	b.Call("Page.enable", `{}`)
	b.Call("Page.addScriptToEvaluateOnNewDocument", `{"source":`+quote(screenScript)+`}`)
	return b
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

// A BrowserAnswer has the fields that tests use, of the answers to all commands.
type BrowserAnswer struct {
	TargetID, SessionID string
	Data                []byte // of a screenshot
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

// Call sends a command with its parameters in JSON, and waits for its answer.
func (b *Browser) Call(method, params string) BrowserAnswer {
	b.t.Helper()
	b.lastID++
	_, err := fmt.Fprintf(b.commands, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`+"\x00", b.lastID, b.session, method, params)
	check(b.t, err)
	check(b.t, b.answers.SetReadDeadline(time.Now().Add(waitTimeout)))
	for {
		text, err := b.reader.ReadBytes(0)
		check(b.t, err)
		var message struct {
			ID     int
			Result BrowserAnswer
			Error  json.RawMessage
		}
		check(b.t, json.Unmarshal(text[:len(text)-1], &message))
		if message.Error != nil || message.Result.ExceptionDetails != nil {
			b.t.Fatalf("%s %s: %s", method, params, text)
		}
		if message.ID == b.lastID {
			return message.Result
		}
	}
}

// Run runs JavaScript, whose last value must be text or none, and returns that.
func (b *Browser) Run(script string) string {
	b.t.Helper()
	return b.Call("Runtime.evaluate", `{"expression":`+quote(script)+`}`).Result.Value
}

// Eval returns the value of a JavaScript expression, as text.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	return b.Run("String(" + expression + ")")
}

// BePhone gives it a touch screen of so many CSS pixels.
func (b *Browser) BePhone(width, height int) {
	b.t.Helper()
	b.Call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width":%d,"height":%d,"deviceScaleFactor":3,"mobile":true}`, width, height))
	b.Call("Emulation.setTouchEmulationEnabled", `{"enabled":true,"maxTouchPoints":5}`)
}

// Open goes to an address.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.Call("Page.navigate", `{"url":`+quote(url)+`}`)
}

// Screen returns the letters that the web client shows, and then each of its buttons in braces.
func (b *Browser) Screen() string {
	b.t.Helper()
	return b.Eval(`(window.screenText?.() ?? "") + [...document.querySelectorAll("button")].map((b) => "{" + b.textContent + "}").join("")`)
}

// WaitFor waits until the screen has a text, and returns it.
func (b *Browser) WaitFor(text string) (screen string) {
	b.t.Helper()
	if !poll(func() bool {
		screen = b.Screen()
		return strings.Contains(screen, text)
	}) {
		b.t.Fatalf("the browser shows no %q, but:\n%s\n%s", text, screen, b.Eval("document.body.innerText"))
	}
	return screen
}

// A Spot is a point of the window, in CSS pixels.
type Spot struct{ X, Y float64 }

// Stroke puts a finger down on the first spot, moves it through the others, and lifts it. With one spot that is a tap.
func (b *Browser) Stroke(spots ...Spot) {
	b.t.Helper()
	kind := "touchStart"
	for _, s := range spots {
		b.Call("Input.dispatchTouchEvent", fmt.Sprintf(`{"type":%q,"touchPoints":[{"x":%g,"y":%g}]}`, kind, s.X, s.Y))
		kind = "touchMove"
	}
	b.Call("Input.dispatchTouchEvent", `{"type":"touchEnd","touchPoints":[]}`)
}

// Find returns the middle of the element that a CSS selector finds, if there is one.
func (b *Browser) Find(selector string) (s Spot, found bool) {
	b.t.Helper()
	middle := `[document.querySelector(` + quote(selector) + `)?.getBoundingClientRect()].map((r) => r && r.x + r.width / 2 + " " + (r.y + r.height / 2))`
	_, err := fmt.Sscan(b.Eval(middle), &s.X, &s.Y)
	return s, err == nil
}

// TapOn taps that element, if there is one.
func (b *Browser) TapOn(selector string) {
	b.t.Helper()
	if s, found := b.Find(selector); found {
		b.Stroke(s)
	}
}

// Compose types as an input method does: it shows each draft in turn, and then commits the last.
func (b *Browser) Compose(drafts ...string) {
	b.t.Helper()
	for _, draft := range drafts {
		b.Call("Input.imeSetComposition", `{"text":`+quote(draft)+`,"selectionStart":1,"selectionEnd":1}`)
	}
	b.Call("Input.insertText", `{"text":`+quote(drafts[len(drafts)-1])+`}`)
}

// EnterButton finds the button that stands for Enter.
const EnterButton = `button[value="Enter"]`

// GiveName answers the web client's question for one.
func (b *Browser) GiveName(name string) {
	b.t.Helper()
	b.WaitFor("Your name")
	b.Compose(name)
	b.WaitFor(name + "_")
	b.TapOn(EnterButton)
}

// Downloaded returns the bytes that the page has cost so far, but for those of its WebSockets.
func (b *Browser) Downloaded() int {
	b.t.Helper()
	size, err := strconv.Atoi(b.Eval(`performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)`))
	check(b.t, err)
	return size
}
