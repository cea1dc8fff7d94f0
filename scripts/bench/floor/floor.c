/* The least that a server of this protocol can do: one thread that reads keys
 * and writes frames on time. It has no rules, limits or log. A snake is one
 * cell, and the food is out of its way.
 *
 * Usage: floor PORT DELAY_MS */
#define _GNU_SOURCE
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { ROWS = 20, COLS = 30, MAX_GAMES = 1 << 20, BATCH = 256, MILLISECOND = 1000000 };

static struct game {
    int64_t due;
    int8_t row, col, key;
} games[MAX_GAMES]; /* by descriptor */

/* Every game has the same delay, so a plain queue keeps them in order of deadline. */
static struct { int first, last, next[MAX_GAMES]; } queue;

static struct {
    int32_t length, map[ROWS][COLS], row, col, score, delay, ate;
} frame = {.length = sizeof frame - 4, .map[0][0] = 2};

static int64_t now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * INT64_C(1000) * MILLISECOND + t.tv_nsec;
}

/* Sends a game's frame, and queues it for the next. Closes it if the send fails. */
static void send_frame(int fd) {
    struct game *g = &games[fd];
    frame.row = g->row, frame.col = g->col;
    frame.map[g->row][g->col] += 1;
    ssize_t sent = send(fd, &frame, sizeof frame, MSG_NOSIGNAL);
    frame.map[g->row][g->col] -= 1;
    if (sent != sizeof frame) {
        close(fd);
        return;
    }
    g->due += (int64_t)frame.delay * MILLISECOND;
    queue.next[fd] = 0;
    *(queue.first ? &queue.next[queue.last] : &queue.first) = fd;
    queue.last = fd;
}

static void tick(int fd) {
    struct game *g = &games[fd];
    g->row = (g->row + ROWS + (g->key == 's') - (g->key == 'w')) % ROWS;
    g->col = (g->col + COLS + (g->key == 'd') - (g->key == 'a')) % COLS;
    send_frame(fd);
}

static void watch(int epoll, int fd) {
    epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN, .data.fd = fd});
}

static void accept_client(int epoll, int listener) {
    int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    if (fd < 0 || fd >= MAX_GAMES) perror("floor: accept"), exit(1);
    games[fd] = (struct game){.due = now(), .row = ROWS / 2, .col = COLS / 4 + 1, .key = 'd'};
    watch(epoll, fd);
    send_frame(fd);
}

static void read_keys(int epoll, int fd) {
    int32_t keys[16];
    ssize_t n = recv(fd, keys, sizeof keys, 0);
    if (n >= 4) games[fd].key = keys[n / 4 - 1];
    else epoll_ctl(epoll, EPOLL_CTL_DEL, fd, NULL);
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: floor PORT DELAY_MS\n", stderr), 2;
    frame.delay = atoi(argv[2]);

    int epoll = epoll_create1(0), listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in addr = {AF_INET, htons(atoi(argv[1])), {htonl(INADDR_LOOPBACK)}, {0}};
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&addr, sizeof addr) || listen(listener, SOMAXCONN)) return perror("floor: listen"), 1;
    watch(epoll, listener);

    for (int timeout = -1;;) {
        struct epoll_event events[BATCH];
        int n = epoll_wait(epoll, events, BATCH, timeout);
        for (int i = 0; i < n; i++) (events[i].data.fd == listener ? accept_client : read_keys)(epoll, events[i].data.fd);

        for (int64_t t = now(); queue.first && games[queue.first].due <= t;) {
            int fd = queue.first;
            queue.first = queue.next[fd];
            tick(fd);
        }
        int64_t wait = queue.first ? games[queue.first].due - now() : 0;
        timeout = !queue.first ? -1 : wait <= 0 ? 0 : (wait + MILLISECOND - 1) / MILLISECOND;
    }
}
