package screen

// Controls are what a finger can use. Only pages that are drawn for a touch screen have buttons and rows.
type Controls struct {
	Buttons []Button // the terminal finds room for them, outside the cells
	Rows    []Row
	Typed   string // all the text of the field that has the Caret
}

// A Button stands for a key.
type Button struct {
	Key   string // its name, as a hint has it in English
	Label string
}

// A Row is a line of a menu, or a part of one, which a tap selects. Where two overlap, the first counts.
type Row struct {
	X, Y, Width int
	Below       int  // how many rows it is below the selected one; negative if it is above
	Steps       int  // a tap then steps through so many of the row's choices; backwards if it is negative
	Opens       bool // a tap then presses Enter
}

// A Need is the least that a page wants of a terminal whose cells can have any size.
type Need struct {
	Columns, Lines int
	Board          bool // a cell must be twice as tall as it is wide
}
