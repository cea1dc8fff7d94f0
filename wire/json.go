package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// AppendMessage appends m to b as it goes on the wire: the word -n, and then n
// bytes of JSON. Only a connection that has had a [Welcome] may carry one.
// It does not check n, which may be up to 1 KiB towards a server and 64 KiB
// towards a client.
func AppendMessage(b []byte, m Message) []byte {
	fields, _ := json.Marshal(m) // plain data cannot fail
	head, rest := `{"type":"`+m.kind()+`",`, fields[1:]
	if len(fields) == len("{}") {
		head = strings.TrimSuffix(head, ",")
	}
	return append(append(AppendWord(b, int32(-len(head)-len(rest))), head...), rest...)
}

var parsers = map[string]func([]byte) (Message, error){
	Welcome{}.kind():   parseAs[Welcome],
	Handshake{}.kind(): parseAs[Handshake],
	Devices{}.kind():   parseAs[Devices],
	Join{}.kind():      parseAs[Join],
	Watch{}.kind():     parseAs[Watch],
	Roster{}.kind():    parseAs[Roster],
	Scores{}.kind():    parseAs[Scores],
	Joined{}.kind():    parseAs[Joined],
	Countdown{}.kind(): parseAs[Countdown],
	Pause{}.kind():     parseAs[Pause],
	Result{}.kind():    parseAs[Result],
	Resume{}.kind():    parseAs[Resume],
	Leave{}.kind():     parseAs[Leave],
	Ready{}.kind():     parseAs[Ready],
	Host{}.kind():      parseAs[Host],
	Choose{}.kind():    parseAs[Choose],
	Standings{}.kind(): parseAs[Standings],
	Rooms{}.kind():     parseAs[Rooms],
	Ratings{}.kind():   parseAs[Ratings],
	Notice{}.kind():    parseAs[Notice],
	Goodbye{}.kind():   parseAs[Goodbye],
}

func parseAs[M Message](text []byte) (Message, error) {
	var m M
	if err := json.Unmarshal(text, &m); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("a %s message has the wrong kind of value for %s", m.kind(), wrong.Field)
		}
		return nil, err
	}
	return m, nil
}

// parseMessage returns nil for a type that it does not know. It reads the type
// first, since such a message may use any field's name in a way of its own.
func parseMessage(text []byte) (Message, error) {
	var head struct {
		Type string `json:"type"`
	}
	if json.Unmarshal(text, &head) != nil || head.Type == "" {
		return nil, errors.New("a message is not a JSON object with a type")
	}
	if parse, known := parsers[head.Type]; known {
		return parse(text)
	}
	return nil, nil
}
