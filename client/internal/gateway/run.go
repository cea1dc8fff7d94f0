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
	request.Proxied, request.Trust = true, s.gateway.trust
	if action != showMenu {
		request.Addr = s.gateway.Name
	}
	config := app.Config{Terminal: s.terminal, Dial: s.dial, Audio: silence{}, Panics: s.panics, Warn: s.warn}
	config.Request, config.ProbeTrust, config.DeviceLabel = request, s.gateway.trust, "SSH"
	switch out := s.printer(s.channel); action {
	case printScores:
		return config.PrintScores(ctx, out)
	case printRooms:
		return config.PrintRooms(ctx, out)
	case printHelp:
		_, err = fmt.Fprintln(out, s.language().T(help))
		return err
	}
	return s.play(ctx, config)
}

// play shows the pages.
func (s *session) play(ctx context.Context, c app.Config) error {
	if !s.request.pty {
		return errNoTerminal
	}
	c.OnlyServer, c.JoinCommand = s.gateway.Name, s.joinCommand
	c.Language, c.NotUTF8 = s.languageChoice(), vt.Environment(s.request.getenv).NotUTF8()
	c.NoSound, c.DefaultName = true, defaultName(s.user)
	s.terminal.traits = c.Language.Traits
	if s.key != nil {
		c.Store, c.Request.Identity = s.store, s.gateway.identity(s.key)
	}
	return c.Run(ctx)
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
