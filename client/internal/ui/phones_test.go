package ui

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/browser"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/wire"
)

func onPhone() *rig {
	return newRig(Setup{OnlyServer: serverAddr, PageURL: "https://snake.example/", Touch: true}, saved.Report{}).do("40x21")
}

// tap taps a button, or else the text on the screen.
func (r *rig) tap(t *testing.T, text string) *rig {
	t.Helper()
	x, y, _ := r.find(text)
	keys, buttons := browser.Tap(r.screen.Controls.Rows, x, y), r.screen.Controls.Buttons
	if i := slices.IndexFunc(buttons, func(b screen.Button) bool { return b.Label == text }); i >= 0 {
		keys = append(keys[:0], browser.KeyNamed(buttons[i].Key))
	} else if x < 0 {
		t.Fatalf("there is no %s in\n%s%v", text, r.text(), buttons)
	}
	for _, k := range keys {
		r.Touch(k, r.clock)
	}
	return r
}

func TestMenusTakeTaps(t *testing.T) {
	r := onPhone().tap(t, "Options").tap(t, "Theme").tap(t, "Theme").tap(t, "Speed").tap(t, "Name").do("Mina")
	if r.screen.Controls.Typed != "Mina" {
		t.Errorf("the field has %q", r.screen.Controls.Typed)
	}
	r.tap(t, "keep").tap(t, "back").tap(t, "Play here").do("solo 64x60 >").wantText(t, "swipe steer", true).tap(t, "pause").wantAsked(t, `"paused":true`)
	if o := r.disk.Options; o.Theme != "ember" || o.Speed != wire.Fast || o.Name != "Mina" {
		t.Errorf("saved %+v", o)
	}
}

// byLink returns a phone whose page's address has a query.
func byLink(query string) *rig {
	request, _ := browser.ParseLink(serverAddr, query)
	return newRig(Setup{Request: request, OnlyServer: serverAddr, PageURL: "https://snake.example/", Touch: true}, saved.Report{}).do("40x21")
}

// touched puts a scene on a touch screen.
func (r *rig) touched() *rig {
	r.setup.Touch, r.prefs.Touch = true, true
	if m := r.match(); m != nil {
		m.Touch = true
	}
	return r
}

// upright gives a rig the cells that a phone of 390x844 has for its page.
func (r *rig) upright() *rig { return r.uprightOf(1170, 2208) }

func (r *rig) uprightOf(width, height int) *rig {
	grid := browser.Fit(width, height, r.Need(true))
	r.screen.Width, r.screen.Height, r.screen.Upright = grid.Columns, grid.Lines, true
	r.draw()
	return r
}

func TestArrowsAndTabsTakeTaps(t *testing.T) {
	r := onPhone().tap(t, "« ").wantText(t, "[daily]", true).do("80x21").tap(t, "duel").wantText(t, "[duel]", true)
	r.tap(t, "Options").tap(t, "< normal").wantText(t, "< slow", true).tap(t, " >").wantText(t, "< arena", true)
}

func TestALinkToAPublicGameAsksForAName(t *testing.T) {
	byLink("?mode=world").wantText(t, "Your name", true).do("Mina").tap(t, "join").do("classic").welcome().wantAsked(t, `"name":"Mina"`)
	byLink("?mode=solo").wantText(t, "Your name", false)
}

func TestAfterALinkToARoomTheMenuPlaysWhatItSays(t *testing.T) {
	for item, inRoom := range map[string]bool{"Play here": false, "Back to the room": true} {
		r := byLink("?room=den").do("Mina").tap(t, "join").tap(t, "cancel").wantText(t, "[solo]", true)
		if asked := r.tap(t, item).do("classic").welcome().asked(); strings.Contains(asked, `"room":"den"`) != inRoom || !strings.Contains(asked, "Mina") {
			t.Errorf("%s asks for %s", item, asked)
		}
	}
}

func TestAnUprightPhoneShowsTheBoardRotated(t *testing.T) {
	checkGolden(t, "upright-arena", inArena().touched().upright().text())
	checkGolden(t, "upright-crash", scenes["over"]().touched().upright().text())

	r := onPhone().tap(t, "Play here").do("64x24 solo countdown").upright().wantText(t, `\/`, true)
	r.Touch(key.Right, r.clock)
	r.do("3s 400ms").wantText(t, ":>", true)
	if !slices.Contains(r.calls, "w") {
		t.Errorf("a swipe to the right sent %q, want a turn up", r.calls)
	}
}

func TestANarrowScreenKeepsItsButtons(t *testing.T) {
	buttons := func(r *rig) (labels []string) {
		for _, b := range r.screen.Controls.Buttons {
			labels = append(labels, b.Label)
		}
		return slices.Sorted(slices.Values(labels))
	}
	r := onlooker(wire.Playing, 3).touched()
	if wide, narrow := buttons(r.do("200x30")), buttons(r.do("45x24")); !slices.Contains(wide, "leave") || !slices.Equal(wide, narrow) {
		t.Errorf("the buttons are %v, and then %v", wide, narrow)
	}
}

func TestAnUprightPhoneHasOneClockAndWholeLines(t *testing.T) {
	r := scenes["teams-world"]().touched()
	series := &r.match().game.Series
	series.Clock, series.TimeLeft = 7000, 7*time.Second
	for _, text := range []string{r.text(), r.upright().text()} {
		if strings.Count(text, "0:07") != 1 {
			t.Error(text)
		}
	}
	member(wire.Podium, 3, 0).touched().do("2s").upright().wantText(t, "of 3 ready", true)
}

func TestAPageAtLocalhostShowsNoQRCodeForThat(t *testing.T) {
	for web, want := range map[string]string{"http://192.0.2.7:8080": "http://192.0.2.7:8080/?room=den", ":8080": "", "": ""} {
		r := inClub(play.Request{Watch: true}, clubStandings(wire.Gathering, 2, -1), -1).rig
		r.setup.PageURL, r.match().game.Web = "http://localhost:8080/", web
		r.do("2s 200x55").wantText(t, "localhost", false).wantText(t, "For a QR code", want == "")
		if r.qrCode.link != want {
			t.Errorf("%s: the code has %s", web, r.qrCode.link)
		}
	}
}

func TestATouchScreenNamesNoKey(t *testing.T) {
	quits := func(b screen.Button) bool { return b.Label == "quit" }
	keyName := regexp.MustCompile(`\b(Enter|Esc|Space|arrows|Ctrl|Controls)\b`)
	for _, name := range []string{"menu", "help", "options", "playing", "paused", "quit", "over", "no-game", "password", "teams", "teams-world", "host", "open-room-watch"} {
		r := scenes[name]().touched()
		if text := r.text(); keyName.MatchString(text) || r.screen.Controls.Buttons == nil || slices.ContainsFunc(r.screen.Controls.Buttons, quits) {
			t.Errorf("%s has the buttons %v, and\n%s", name, r.screen.Controls.Buttons, text)
		}
	}
}

func TestAQRCodeLeadsIntoTheRoom(t *testing.T) {
	for web, want := range map[string]string{
		":8625":                     "http://192.0.2.7:8625/?room=den",
		"https://snake.example/fun": "https://snake.example/fun/?room=den",
		"javascript:alert(1)":       "",
		"":                          "",
	} {
		r := inClub(play.Request{Watch: true, Join: wire.Join{Password: "sesame"}}, clubStandings(wire.Gathering, 2, -1), -1).rig
		r.match().request.Addr, r.match().game.Web, r.setup.LANHost = "localhost:7625", web, "192.0.2.7"
		for _, script := range []string{"2s 80x24", "200x55", "80x24 o"} {
			r.do(script).wantText(t, "Scan to play", want != "")
			if r.qrCode.link != want {
				t.Errorf("%s: the code has %s", web, r.qrCode.link)
			}
		}
		r.do("40x12").wantText(t, "Scan to play", false).do("200x55").plainly().wantText(t, "Scan to play", false)
	}
}

func TestTheHostIsShownAQRCodeOrHowToGetOne(t *testing.T) {
	r := onLAN("")
	r.server.Web = ":8625"
	checkGolden(t, "hosting-phones", r.do("Down Down Enter").list(clubRooms...).text())
	if !r.screen.Caret.Shown {
		t.Error("the name has no caret beside the code")
	}

	r = onLAN("")
	r.server.NoWeb = errors.New("run go generate")
	if text := r.do("Down Down Enter").text(); !strings.Contains(text, "Run go generate") || strings.Contains(text, "Scan") {
		t.Error(text)
	}
}

func TestAGlideThatIsLeftFromAWorldDoesNotUpsetAnUprightArena(t *testing.T) {
	r := inArena().touched()
	r.glides = true
	m := r.match()
	window := model.NewBoard(30, 50)
	window.Corner, window.Tiles[0] = game.Point{Row: 200, Col: 300}, model.Rival
	m.motion.from.Rivals, m.motion.rivalsUntil = window, r.clock.Add(time.Second)
	r.upright().wantText(t, "you:ann", true)
}

func TestAShortUprightScreenKeepsTheNames(t *testing.T) {
	inArena().touched().uprightOf(1170, 1668).wantText(t, "you:ann", true).wantText(t, "anonymous", true).wantText(t, "swipe steer", true)
}

func TestALeaderboardsArrowsTakeTaps(t *testing.T) {
	r := onPhone().tap(t, "Leaderboard").scores()
	wasDuel := strings.Contains(r.text(), "duel, 20x30")
	r.tap(t, " »").wantText(t, "duel, 20x30", !wasDuel).tap(t, "« ").wantText(t, "duel, 20x30", wasDuel)
}

func TestAGameThatBeginsInAHiddenTabPauses(t *testing.T) {
	r := onPhone().tap(t, "Play here")
	r.screen.Hidden = true
	r.draw()
	r.do("solo 64x60").wantAsked(t, `"paused":true`)
}

func TestQuittingInABrowserLeadsToTheMenu(t *testing.T) {
	r := byLink("?room=den").do("Mina").tap(t, "join").do("q").wantText(t, "Back to the room", true)
	if done, _ := r.Done(); done {
		t.Error("it is done")
	}
}

func TestABrowserListsRoomsWithoutAskingForAName(t *testing.T) {
	onPhone().tap(t, "« ").tap(t, "« ").wantText(t, "[world]", true).tap(t, "Rooms").wantText(t, "Your name", false)
}
