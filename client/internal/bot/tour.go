package bot

// newTour numbers the cells of a board, row by row, in the order of a closed
// tour: to and fro across all columns but the first, and back up that one.
//
// With an odd number of cells there is no such tour. The last two rows are then
// taken in zigzags, and the bottom right corner shares its number with the cell
// diagonally inside it, so that each lap can visit either.
func newTour(rows, cols int) (place []int, length int) {
	place = make([]int, rows*cols)
	index := func(row, col int) int { return row*cols + col }
	height, width := rows, cols
	if rows%2 == 1 && cols%2 == 0 {
		height, width = cols, rows
		index = func(row, col int) int { return col*cols + row }
	}
	visit := func(row, col int) {
		place[index(row, col)] = length
		length++
	}

	straight := height - height%2*2
	for row := range straight {
		for i := 1; i < width; i++ {
			visit(row, []int{i, width - i}[row%2])
		}
	}
	if straight < height {
		upper, lower := height-2, height-1
		visit(upper, width-1)
		place[index(lower, width-1)] = length
		for col := width - 2; col > 0; col-- {
			visit([]int{lower, upper}[col%2], col)
			visit([]int{upper, lower}[col%2], col)
		}
	}
	for row := height - 1; row >= 0; row-- {
		visit(row, 0)
	}
	return place, length
}
