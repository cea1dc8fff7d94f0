package game_test

import (
	"fmt"
	"log"
	"time"

	"netsnake/game"
)

func Example() {
	g, err := game.New(game.Config{Rows: 5, Cols: 8, Delay: time.Second, MinDelay: time.Second}, 1)
	if err != nil {
		log.Fatal(err)
	}
	// Two quick turns: each takes a tick of its own.
	g.Turn(0, game.Up)
	g.Turn(0, game.Left)
	for !g.Over() {
		g.Step()
		s := g.Snake(0)
		fmt.Println(s.Heading, s.Head, s.Fate)
	}
	// Output:
	// up {1 3} playing
	// left {1 2} playing
	// left {1 1} playing
	// left {1 0} playing
	// left {1 0} hit a wall
}

func ExampleGame_Replica() {
	g, _ := game.New(game.Config{Rows: 5, Cols: 9, Delay: time.Second, MinDelay: time.Second}, 1)
	g.Record()
	replica := g.Replica() // a server would marshal this, and send it

	g.Turn(0, game.Up)
	g.Step()
	for _, e := range g.TakeEvents(nil) {
		if err := replica.Apply(e); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(replica.Tick(), replica.Snake(0).Heading)
	// Output: 1 up
}
