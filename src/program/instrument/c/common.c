/* The start of both runtimes: the report, and a clock that makes runs repeat.
 * mod.rs describes the report.
 *
 * Programs define their own `write` or `index`, so nothing here is called by an ordinary name. */

#define _GNU_SOURCE
#include <stdint.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

typedef uint64_t word;

#define MARK 0xF5C0F7E9C1A7FBFEull

/* A copy of stdout, which a program that writes to a file may reopen and close. */
static int report_file = 1;

__attribute__((constructor(101))) static void keep_stdout(void) {
    report_file = syscall(SYS_dup, 1);
}

/* `report` has two free words, and then `count` that are filled. */
static void send_report(word *report, word count) {
    report[0] = MARK;
    report[1] = count;
    syscall(SYS_write, report_file, report, (count + 2) * sizeof(word));
}

/* The output function of SplitMix64. */
static word mixed(word bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ull;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBull;
    return bits ^ bits >> 31;
}

static word seed, random_count;

static word next_random(void) {
    return mixed(mixed(seed) + ++random_count * 0x9E3779B97F4A7C15ull);
}

/* Each look at the clock moves it on by a millisecond, so a loop that waits for it ends. */
static word milliseconds;

static int64_t nanoseconds(void) {
    return seed * 1000000007 + ++milliseconds * 1000000;
}

time_t __wrap_time(time_t *place) {
    time_t now = seed + ++milliseconds / 1000;
    if (place) *place = now;
    return now;
}

clock_t __wrap_clock(void) {
    return ++milliseconds * (CLOCKS_PER_SEC / 1000);
}

int __wrap_gettimeofday(struct timeval *place, void *zone) {
    int64_t now = nanoseconds() / 1000;
    place->tv_sec = now / 1000000;
    place->tv_usec = now % 1000000;
    return 0;
}

int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv(void) {
    return nanoseconds();
}

int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void) {
    return nanoseconds();
}
