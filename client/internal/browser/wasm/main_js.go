// Wasm is the client in a browser: the same pages as netsnake's, on a terminal that is a web page.
// go generate builds it into package web, whose page.js starts it.
package main

import (
	"cmp"
	"context"
	"runtime/debug"
	"syscall/js"

	"netsnake/client/internal/app"
	"netsnake/client/internal/browser"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

var (
	window   = js.Global()
	document = window.Get("document")
	page     = window.Get("page") // see page.js

	uint8Array = window.Get("Uint8Array")

	server  = window.Get("location").Get("host").String()
	pageURL = window.Get("URL").New(".", window.Get("location")).Get("href").String()

	traits = screen.Traits{Depth: screen.Colors256, Wide: true}
)

// gcPercent trades a few megabytes for fewer collections, each of which holds up a draw on the one thread.
const gcPercent = 400

// main remembers no server's key, since whoever could pose as the server could also send another page.
func main() {
	debug.SetGCPercent(gcPercent)
	storage := saved.Storage{
		Get: func(name string) string { return page.Call("load", name).String() },
		Set: func(name, text string) bool { return page.Call("save", name, text).Bool() },
	}
	c := app.Config{Dial: dial, Store: storage, DeviceLabel: "browser", Panics: panics.NewCatcher(), Warn: func(error) {}}
	c.OnlyServer, c.PageURL = server, pageURL
	c.Touch = window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	c.Language = text.Choice{Locale: text.Parse(window.Get("navigator").Get("language").String()), Traits: traits}
	c.Audio = newPageAudio(c.Panics) // first, so that it has heard of an event by the time the app does
	c.Terminal, c.NeverStalls = newTerminal(c.Touch), true

	identity, keyErr := storage.Key()
	request, linkErr := browser.ParseLink(server, window.Get("location").Get("search").String())
	c.Warning = cmp.Or(linkErr, keyErr)
	for { // a failure leads to the menu, which tells of it
		request.Identity, request.OneNode, request.Stated.Dialect = identity, true, wire.DefaultDialect()
		c.Request = request
		c.Warning = c.Run(context.Background())
		request = play.Request{}
	}
}

// listen has handle called with each event of a kind, until release is. It must not block.
func listen(target js.Value, kind string, handle func(event js.Value)) (release func()) {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", kind, f)
	return func() {
		target.Call("removeEventListener", kind, f)
		f.Release()
	}
}

func element(id string) js.Value { return document.Call("getElementById", id) }

func copyToJS(b []byte) js.Value {
	array := uint8Array.New(len(b))
	js.CopyBytesToJS(array, b)
	return array
}
