#ifndef SNAKE_H
#define SNAKE_H

/* The window, in pixels. */
#define WIDTH  800
#define HEIGHT 500
#define CELL   20

//#define ROW 20
#define ROW (HEIGHT / CELL)
#define COL (WIDTH / CELL)

#define UP_KEY    'i'  // north
#define DOWN_KEY  0x6B
#define LEFT_KEY  0152
#define RIGHT_KEY (DOWN_KEY + 1)

#endif
