package game

// RemoveFood keeps the snake at its present length for ever.
func RemoveFood(g *Game) {
	g.grid.release(g.foods[0])
	g.foods = nil
}
