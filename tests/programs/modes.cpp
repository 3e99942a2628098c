// One program for each way to misbehave, chosen by the first argument.
#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

static long long now() {
    timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}
long long clock_seed = now();
int runs;
char untouched[1 << 30];
volatile long long sink;

int descend(int depth) {
    volatile char frame[64];
    frame[0] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}
__attribute__((noinline)) int local_array() {
    volatile char array[20 << 20];
    for (int i = 0; i < 20 << 20; i += 4096) array[i] = 1;
    return array[4096];
}
void touch(long megabytes) {
    volatile char *block = new char[megabytes << 20];
    for (long i = 0; i < megabytes << 20; i += 4096) block[i] = 1;
}
void *spin(void *) { for (;;) sink = sink + 1; }
void hang() { for (;;) pause(); }

// Leaves a grandchild in a session of its own, and prints its id.
void escape() {
    if (fork() == 0) {
        setsid();
        if (int pid = fork()) printf("%d\n", pid), exit(0);
        hang();
    }
    wait(nullptr);
}

int main(int count, char **words) {
    auto is = [&](const char *mode) { return strcmp(words[1], mode) == 0; };
    if (is("sum")) {
        std::ios::sync_with_stdio(false);
        long long sum = 0, x;
        while (std::cin >> x) sum += x;
        std::cout << sum << '\n';
    }
    if (is("arguments")) for (int i = 2; i < count; i++) printf("[%s]", words[i]);
    if (is("fresh")) printf("%d %d %lld", runs++, !!getenv("COUNTERPLAY_WARM"), clock_seed);
#ifdef ONLINE_JUDGE
    if (is("judge")) printf("%ld", __cplusplus);
#endif
    if (is("loop")) spin(nullptr);
    if (is("crowded")) { // Computes for 100 ms, on the first processor that it may use.
        cpu_set_t allowed, one;
        sched_getaffinity(0, sizeof allowed, &allowed);
        int first = 0;
        while (!CPU_ISSET(first, &allowed)) first++;
        CPU_ZERO(&one);
        CPU_SET(first, &one);
        sched_setaffinity(0, sizeof one, &one);
        while (clock() < CLOCKS_PER_SEC / 10) {}
    }
    if (is("sleep")) hang();
    if (is("nap")) usleep(100000), puts("awake");
    if (is("wait-for-input")) while (getchar() != 'x') {}
    if (is("thread-loop")) {
        pthread_t thread;
        pthread_create(&thread, nullptr, spin, nullptr);
        pthread_join(thread, nullptr);
    }
    if (is("child-loop")) fork() ? (void)wait(nullptr) : (void)spin(nullptr);
    if (is("escape")) escape();
    if (is("escape-and-hang")) escape(), hang();
    if (is("kill-group")) kill(0, SIGKILL);
    if (is("flood")) for (;;) puts("0123456789012345678901234567890123456789");
    if (is("flood-stderr")) for (;;) fprintf(stderr, "%4000d\n", 1);
    if (is("flood-deaf")) for (signal(SIGXFSZ, SIG_IGN);;) puts("0123456789");
    if (is("debug")) {
        for (int i = 0; i < 5000; i++) fprintf(stderr, "line %d\n", i);
        puts("ok");
    }
    if (is("bytes")) printf("\xff\x1b[2J"), fprintf(stderr, "\xff\x1b[2J");
    if (is("status")) return puts("42"), 3;
    if (is("assert")) {
        fputs("std::bad_alloc\nMemoryError\n", stderr);
        assert(count == 99);
    }
    if (is("segv")) *(volatile int *)sink = 1;
    if (is("touch")) touch(atol(words[2]));
    if (is("hog")) for (;;) touch(1);
    if (is("huge")) sink = (long long)new char[sink + (1LL << 50)];
    if (is("hog-together")) fork(), fork(), touch(24), hang();
    if (is("share")) touch(40), fork() ? (void)wait(nullptr) : (void)usleep(100000);
    if (is("untouched")) untouched[sink] = 1, printf("%d", untouched[0]);
    if (is("recurse")) printf("%d", descend(atoi(words[2])));
    if (is("local-array")) printf("%d", local_array());
    if (is("write-first")) {
        for (int i = 0; i < 1 << 20; i++) putchar('x');
        fflush(stdout);
        long length = 0;
        while (getchar() != EOF) length++;
        printf("%ld", length);
    }
    if (is("litter")) printf("%d", access("litter", F_OK) == 0), fopen("litter", "w");
}
