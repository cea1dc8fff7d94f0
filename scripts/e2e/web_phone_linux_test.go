package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func openPhone(t *testing.T, url string) *rig.Browser {
	t.Helper()
	phone := rig.Chromium(t)
	phone.BePhone(390, 844)
	phone.Open(url)
	return phone
}

// endlessOnPhone starts a solo game that cannot end, on a server behind netsnake-web and a relay.
func endlessOnPhone(t *testing.T) (*rig.Server, *rig.Relay, *rig.Browser) {
	t.Helper()
	rig.Need(t, "chromium")
	server := rig.Netsnaked(t, strings.Fields("--delay 120ms"+endlessListener+" --listen-proxy 127.0.0.1:0")...)
	proxyAddr := server.WaitLog(`(?s)listening.*listening addr=(\S+)`)[1]
	web := rig.Start(t, rig.WebCommand(t), "--listen", "127.0.0.1:0", "--server-proxy", proxyAddr)
	relay := rig.NewRelay(t, web.WaitLog(`msg=listening addr=(\S+)`)[1], 0, nil)
	phone := openPhone(t, "http://"+relay.Addr+"/?mode=wrap")
	phone.WaitFor("swipe steer")
	return server, relay, phone
}

// swipeUntil repeats a stroke until the screen has a head. It resumes a game that is paused.
func swipeUntil(t *testing.T, phone *rig.Browser, head string, stroke ...rig.Spot) {
	t.Helper()
	rig.WaitUntil(t, "the head "+head, func() bool {
		screen := phone.Screen()
		if strings.Contains(screen, "{resume}") {
			phone.TapOn(`button[value="p"]`)
			return false
		}
		if strings.Contains(screen, head) && strings.Contains(screen, "swipe steer") {
			return true
		}
		phone.Stroke(stroke...)
		return false
	})
}

func TestAPhonePlaysARoundWithNetsnakeAndTheCClient(t *testing.T) {
	t.Parallel()
	rig.Need(t, "tmux", "chromium")
	original := filepath.Join(rig.Originals(t), "client")
	server, web, roomPort := webClub(t)
	phone := openPhone(t, "about:blank") // first, since it is the slowest to start
	console := netsnake(t, server.Addr(), "--mode", "world", "--room", "club", "--name", "console", "--rounds", "1", "--round-time", "5s")
	console.WaitFor("ready")
	phone.Open("http://" + web.Addr() + "/?room=club")
	phone.GiveName("금별")
	phone.WaitFor("{ready}")
	rig.Start(t, original, "127.0.0.1", roomPort, "1")
	console.WaitFor("1 of 3")
	console.Press("Enter")
	phone.TapOn(rig.EnterButton)

	phone.WaitFor("{new series}")
	rig.WaitUntil(t, "all three in the standings", func() bool {
		podium := phone.Screen()
		return strings.Contains(podium, "금별") && strings.Contains(podium, "console") && strings.Contains(podium, "anonymous")
	})
	if !strings.Contains(console.WaitFor("new series"), "금별") {
		t.Error(console.Screen())
	}
}

func TestAPhoneSteersEitherWayUp(t *testing.T) {
	t.Parallel()
	_, _, phone := endlessOnPhone(t)
	phone.WaitFor(`\/`) // the board is rotated
	swipeUntil(t, phone, ":>", rig.Spot{X: 150, Y: 400}, rig.Spot{X: 200, Y: 400})

	phone.BePhone(844, 390)
	phone.WaitFor(`/\`)
	button, _ := phone.Find(`button[value="m"]`) // a swipe may begin there
	swipeUntil(t, phone, "<:", button, rig.Spot{X: button.X - 25, Y: button.Y})
	if got := phone.Eval("[document.documentElement.scrollWidth, document.documentElement.scrollHeight, visualViewport.scale]"); got != "844,390,1" {
		t.Errorf("the page's width, height and zoom are %s", got)
	}
}

func TestALockedPhonePausesAndResumes(t *testing.T) {
	t.Parallel()
	server, relay, phone := endlessOnPhone(t)
	phone.Call("Page.setWebLifecycleState", `{"state":"frozen"}`) // which hides it first
	relay.Reset()                                                 // as a sleeping phone's radio may
	server.WaitLog(`msg="link lost"`)
	phone.Call("Page.setWebLifecycleState", `{"state":"active"}`)
	phone.Call("Emulation.setFocusEmulationEnabled", `{"enabled":true}`) // which shows it again
	server.WaitLog("msg=resumed")
	phone.WaitFor("{resume}")
	swipeUntil(t, phone, ":>", rig.Spot{X: 150, Y: 400}, rig.Spot{X: 200, Y: 400})
}

// Chromium has no keyboard to show, so this shrinks the viewport as one would.
func TestAPhonesKeyboardLeavesTheButtonsInView(t *testing.T) {
	t.Parallel()
	rig.Need(t, "chromium")
	_, web, _ := webClub(t)
	phone := openPhone(t, "http://"+web.Addr()+"/?mode=world")
	phone.WaitFor("{join}")
	phone.Eval(`Object.defineProperty(visualViewport, "height", { value: 500 }).dispatchEvent(new Event("resize"))`)
	rig.WaitUntil(t, "the page to fit above the keyboard", func() bool {
		return phone.Eval(`cells.getBoundingClientRect().bottom <= buttons.offsetTop && buttons.getBoundingClientRect().bottom <= 500`) == "true"
	})
	phone.GiveName("ann")
	phone.WaitFor("{end game}")
}
