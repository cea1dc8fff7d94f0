package gateway

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"netsnake/client/internal/app"
	"netsnake/client/internal/audio"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/term/vt"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui"
	"netsnake/wire"
)

// run carries out the client's command.
func (s *session) run(ctx context.Context) (err error) {
	defer func() {
		if failed := s.recovered(recover()); failed != nil {
			err = failed
		}
	}()
	action, request, err := parseCommand(s.request.command)
	if err != nil {
		return err
	}
	request.Stated.Dialect = wire.DefaultDialect()
	request.NoLead, request.Proxied = true, true
	name, out := s.gateway.Name, s.printer(s.channel)
	if action == showMenu || action == playNow {
		setup := ui.Setup{Request: request, OnlyServer: name, JoinCommand: s.joinCommand}
		if action == playNow {
			setup.Addr = name
		}
		return s.play(ctx, setup)
	}

	switch action {
	case printScores:
		return app.PrintScores(ctx, s.dial, name, request, out)
	case printRooms:
		return app.PrintRooms(ctx, s.dial, name, request, out, s.warn)
	}
	_, err = fmt.Fprintln(out, s.language().T(help))
	return err
}

// play runs the scenes.
func (s *session) play(ctx context.Context, setup ui.Setup) error {
	if !s.request.pty {
		return errNoTerminal
	}
	setup.Language, setup.NotUTF8 = s.languageChoice(), vt.Environment(s.request.getenv).NotUTF8()
	setup.NoSound, setup.DefaultName = true, defaultName(s.user)
	s.terminal.traits = setup.Language.Traits
	config := app.Config{Setup: setup, Terminal: s.terminal, Dial: s.dial, Audio: silence{}, Panics: s.panics, Warn: s.warn}
	if s.key != nil {
		config.Store, config.Setup.Request.Identity = s.store, s.gateway.identity(s.key)
	}
	return app.Run(ctx, config)
}

// languageChoice returns the locale and the traits that the client's environment gives.
func (s *session) languageChoice() text.Choice {
	env := vt.Environment(s.request.getenv)
	choice := text.Choice{Locale: text.FromEnv(env), Traits: env.Traits()}
	if env("NO_COLOR") != "" {
		choice.Traits.Depth = screen.NoColor
	}
	return choice
}

// language returns the one for help and errors. It reads the saved option afresh, since the player may have just changed it.
func (s *session) language() text.Language {
	var option text.Language
	if s.store != nil {
		option = text.Language(s.store.file.Options().Language)
	}
	language, _ := s.languageChoice().Resolve(option)
	return language
}

// defaultName returns as much of an SSH user name as a player's name holds, or "" if that is not a valid one.
func defaultName(user string) string {
	name := strings.TrimSpace(fmt.Sprintf("%.*s", wire.MaxName, user))
	if wire.CheckName(name) != nil {
		return ""
	}
	return name
}

// silence is the app.Audio of a session, since SSH carries no sound.
type silence struct{}

func (silence) Set(audio.Level)   {}
func (silence) Play(audio.Effect) {}

// printer returns a writer for lines of text. A client with a pty has made its terminal raw.
func (s *session) printer(w io.Writer) io.Writer {
	if s.request.pty {
		return crlfWriter{w}
	}
	return w
}

type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(b []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(b), nil
}
