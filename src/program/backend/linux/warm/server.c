/* Linked into a compiled program, to fork it before any of its own code has run.
 * server.rs describes the messages.
 *
 * Programs define their own `read`, `fork` or `index`, which would replace the C library's here,
 * so this file calls nothing by an ordinary name. */

#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
#error "only glibc hands the arguments of main to a constructor"
#endif

enum { CHANNEL = 3 };

extern pid_t __fork(void);
/* std::locale::classic(), where the program has it: the dearest part of setting up iostreams. */
extern void *_ZNSt6locale7classicEv(void) __attribute__((weak));

static char command[(16 << 10) + 1];

/* Whether we were asked to serve. The request is removed, so that no child of the program sees it. */
static int take_request(char **environment) {
    for (; *environment; environment++) {
        const char *have = *environment, *want = "COUNTERPLAY_WARM=1";
        while (*want && *have == *want) have++, want++;
        if (*want) continue;
        for (; *environment; environment++) environment[0] = environment[1];
        return 1;
    }
    return 0;
}

static int64_t microseconds(struct timeval time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

static void answer(pid_t child) {
    struct rusage usage;
    int status;
    if (syscall(SYS_wait4, child, &status, 0, &usage) != child) _exit(1);
    int64_t numbers[4] = {
        status,
        microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
        usage.ru_maxrss,
        syscall(SYS_wait4, -1, (void *)0, WNOHANG, (void *)0) >= 0,
    };
    syscall(SYS_write, CHANNEL, numbers, sizeof numbers);
}

static void receive_pipes(int pipes[2]) {
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(2 * sizeof(int))];
    } control;
    char mark;
    struct iovec part = {&mark, 1};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    if (syscall(SYS_recvmsg, CHANNEL, &message, 0) != 1 || message.msg_flags & MSG_CTRUNC) _exit(1);
    __builtin_memcpy(pipes, CMSG_DATA(&control.header), 2 * sizeof(int));
}

/* Programs may use priorities from 101, so this runs before every initialiser of theirs. */
__attribute__((constructor(100))) static void serve(int count, char **words, char **environment) {
    if (!take_request(environment)) return;
    if (_ZNSt6locale7classicEv) _ZNSt6locale7classicEv();
    int64_t own = syscall(SYS_getpid);
    syscall(SYS_write, CHANNEL, &own, sizeof own);

    while (syscall(SYS_read, CHANNEL, command, sizeof command - 1) > 0) {
        int pipes[2], pipe_count = command[0] == '=' ? 2 : 0;
        if (pipe_count) receive_pipes(pipes);
        /* `main` will be handed this same array. */
        char *next = command + (pipe_count > 0);
        for (int i = 0; i < count; i++) {
            words[i] = next;
            while (*next++) {}
        }
        pid_t child = __fork();
        if (child < 0) break;
        for (int i = 0; i < pipe_count; i++) {
            if (child == 0) syscall(SYS_dup3, pipes[i], i, 0);
            syscall(SYS_close, pipes[i]);
        }
        if (child == 0) {
            syscall(SYS_close, CHANNEL);
            syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
            return;
        }
        answer(child);
    }
    _exit(0);
}
