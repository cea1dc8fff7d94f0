/* Usage: viewer PORT [KEY]
 *
 * Prints the frames of one game on 127.0.0.1, after pressing KEY if given. It
 * reads each straight into a struct, so the C compiler judges the layout.
 * Compile it with -DROW and -DCOL. */
#include <arpa/inet.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { GAME_OVER = 6 };

struct frame {
    int map[ROW][COL];
    int head_x, head_y, score, delay;
    bool ate;
};

static void require(bool ok, const char *complaint) {
    if (!ok) {
        fprintf(stderr, "viewer: %s\n", complaint);
        exit(1);
    }
}

static void print(const struct frame *f) {
    printf("head %d,%d score %d delay %d ate %d\n", f->head_x, f->head_y, f->score, f->delay, f->ate);
    for (int x = 0; x < ROW; x++) {
        for (int y = 0; y < COL; y++) printf("%d", f->map[x][y]);
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    require(argc > 1, "no port");
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(atoi(argv[1])), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(fd, (struct sockaddr *)&to, sizeof to) == 0, "cannot connect");
    if (argc > 2) {
        int key = argv[2][0];
        require(send(fd, &key, sizeof key, 0) == sizeof key, "cannot send");
    }

    for (;;) {
        int length;
        struct frame f;
        require(recv(fd, &length, sizeof length, 0) == sizeof length, "the length did not come whole");
        if (length == GAME_OVER) break;
        require(length == sizeof f, "the length is not the struct's size");
        require(recv(fd, &f, sizeof f, MSG_WAITALL) == sizeof f, "a frame was cut short");
        print(&f);
    }
    char extra;
    require(recv(fd, &extra, 1, 0) == 0, "no clean close after game over");
    puts("game over");
}
