/* Linked into a generator, after common.c: its random numbers come from a script on stdin.
 * draws/script.rs says what a script means, and has both layouts. */

#include <sys/mman.h>

enum { MOST_SITES = 256, MOST_RECORDED = 1 << 20, STATES = 509 };
/* Enough to get out of testlib or a distribution, and the author's own helper. */
enum { FRAMES = 6 };

struct site {
    word id, base, width, count;
    const word *values;
    word taken;
};

static struct site sites[MOST_SITES];
static word site_count, usual_width, patience, most_draws, most_recorded;
static word draws, replays;
static word report[4 + 3 * MOST_RECORDED];

extern char __executable_start[], __etext[];
extern void *__libc_stack_end;

/* After the fork server, which has priority 100. */
__attribute__((constructor(101))) static void read_script(void) {
    long size = syscall(SYS_lseek, 0, 0L, SEEK_END);
    const word *next = (const word *)syscall(SYS_mmap, 0L, size, PROT_READ, MAP_PRIVATE, 0, 0L);
    if (next == MAP_FAILED) _exit(1);
    seed = *next++;
    usual_width = *next++;
    patience = *next++;
    most_draws = *next++;
    most_recorded = *next < MOST_RECORDED ? *next : MOST_RECORDED;
    next++;
    for (word left = *next++; left && site_count < MOST_SITES; left--) {
        sites[site_count++] = (struct site){next[0], next[1], next[2], next[3], next + 4};
        next += 4 + next[3];
    }
}

__attribute__((destructor(101))) static void report_draws(void) {
    report[2] = draws;
    report[3] = replays;
    send_report(report, 2 + 3 * (draws < most_recorded ? draws : most_recorded));
}

/* Code from a library keeps no frame pointer, so the walk ends at what cannot be one. */
static word hash_of_callers(void **frame) {
    word id = 0;
    for (int depth = 0; depth < FRAMES; depth++) {
        char *caller = frame[1];
        if (caller < __executable_start || caller >= __etext) break;
        id = mixed(id + (caller - __executable_start));
        void **outer = frame[0];
        if (outer <= frame || outer + 2 > (void **)__libc_stack_end) break;
        if ((word)outer - (word)frame > (64 << 20) || (word)outer % sizeof(void *)) break;
        frame = outer;
    }
    return id;
}

static struct site *find_site(word id) {
    for (word at = 0; at < site_count; at++) {
        if (sites[at].id == id) return &sites[at];
    }
    if (site_count < MOST_SITES) sites[site_count++] = (struct site){id, 0, usual_width};
    return &sites[site_count - 1];
}

static word next_value(struct site *site, word most) {
    word at = site->taken++;
    if (at < site->count) return site->values[at] < most ? site->values[at] : most;
    word value = next_random(), doublings = (at - site->count) / patience;
    if (site->width && doublings < __builtin_clzll(site->width)) {
        value = site->base + value % (site->width << doublings);
        if ((int64_t)value < 0 && most != UINT64_MAX) return most - ~value % (most + 1);
    }
    return most == UINT64_MAX ? value : value % (most + 1);
}

/* A number from 0 to `most`. */
__attribute__((noinline)) word counterplay_draw(word most) {
    if (draws == most_draws) _exit(1);
    struct site *site = find_site(hash_of_callers(__builtin_frame_address(0)));
    word value = next_value(site, most);
    if (draws < most_recorded) {
        word *entry = report + 4 + 3 * draws;
        entry[0] = site->id, entry[1] = value, entry[2] = most;
    }
    draws++;
    return value;
}

static word device_draws, states[STATES];

/* An engine that is in the same state twice is expected to repeat itself, which a script does not. */
void counterplay_note_state(word start, word steps) {
    word state = mixed(mixed(mixed(start) + device_draws) + steps) | 1;
    replays |= states[state % STATES] == state;
    if (steps < 2 || !states[state % STATES] || state % 4 == 1) states[state % STATES] = state;
}

static word rand_seed = 1, rand_steps;

void __wrap_srand(unsigned value) {
    rand_seed = value, rand_steps = 0;
}

int __wrap_rand(void) {
    counterplay_note_state(rand_seed, rand_steps++);
    return counterplay_draw(INT32_MAX);
}

unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
    device_draws++;
    return counterplay_draw(UINT32_MAX);
}

/* testlib's `random_t::next` for int and long long, and `nextBits`. These replace its own, which are
 * weak symbols where nothing is inlined. */
long long _ZN8random_t4nextEx(void *self, long long count) {
    if (count <= 0) _exit(1);
    return counterplay_draw(count - 1);
}

int _ZN8random_t4nextEi(void *self, int count) {
    return _ZN8random_t4nextEx(self, count);
}

long long _ZN8random_t8nextBitsEi(void *self, int bits) {
    return counterplay_draw(((word)1 << bits) - 1);
}
