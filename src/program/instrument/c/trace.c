/* Linked into the second build of a solution, after common.c. The compiler calls these functions,
 * and assembly.rs has sorted its calls into the author's and the libraries'. trace.rs has the
 * layout of the report. */

/* The limit on steps is for an interpreter. Ours are this many bits cheaper. */
enum { SPEED_BITS = 5, LIMIT_BYTES = 32 };
/* A power of two, with room for twice the blocks and comparisons of a long solution. */
enum { SLOTS = 1 << 12, MOST_USED = SLOTS * 3 / 4 };
enum { LESS = 1, EQUAL = 2, GREATER = 4, REAL = 8 };

/* A block or a comparison, known by where its call returns to. */
struct place {
    uint32_t offset;
    uint32_t outcomes;
    word count, left, right;
    double distance;
};

/* A page that is touched costs a fault after each fork, so the table itself is small. */
static uint16_t slots[SLOTS];
static struct place places[MOST_USED + 1];
static word used, steps, most_steps;
static word report[5 + 4 * MOST_USED];

extern char __executable_start[];
extern char *const counterplay_blocks[];

static uint16_t *slot_of(uint32_t offset) {
    word at = offset * 2654435761u >> 20;
    while (slots[at] && places[slots[at]].offset != offset) at = (at + 1) % SLOTS;
    return &slots[at];
}

static void report_trace(word is_whole) {
    word *next = report + 5, blocks = 0;
    for (word block = 0; counterplay_blocks[block]; block++) {
        uint16_t at = *slot_of(counterplay_blocks[block] - __executable_start);
        if (at) *next++ = block, *next++ = places[at].count, blocks++;
    }
    for (struct place *place = places + 1; place <= places + used; place++) {
        if (!place->outcomes) continue;
        *next++ = place->offset, *next++ = place->outcomes;
        *next++ = place->left, *next++ = place->right;
    }
    report[2] = steps, report[3] = is_whole, report[4] = blocks;
    send_report(report, next - report - 2);
    _exit(0);
}

/* After the fork server, which has priority 100. */
__attribute__((constructor(101))) static void read_limit(void) {
    char blanks[LIMIT_BYTES] = {0};
    syscall(SYS_read, 0, blanks, sizeof blanks);
    most_steps = 1 << SPEED_BITS;
    for (int at = 0; at < LIMIT_BYTES; at++) most_steps <<= blanks[at] == '\t';
}

__attribute__((destructor(101))) static void report_whole(void) {
    report_trace(1);
}

static struct place *place_of(void *caller) {
    uint32_t offset = (char *)caller - __executable_start;
    uint16_t *slot = slot_of(offset);
    if (!*slot) {
        if (used == MOST_USED) report_trace(0);
        *slot = ++used;
        places[used].offset = offset;
    }
    return &places[*slot];
}

void counterplay_step(void) {
    if (++steps == most_steps) report_trace(0);
}

void __sanitizer_cov_trace_pc(void) {
    place_of(__builtin_return_address(0))->count++;
    counterplay_step();
}

/* Keeps the two sides that were nearest without being equal. */
static void compare(void *caller, int outcome, double distance, word left, word right) {
    struct place *place = place_of(caller);
    if (!place->distance || (distance && distance < place->distance)) {
        place->distance = distance, place->left = left, place->right = right;
    }
    place->outcomes |= outcome;
}

static void compare_integers(void *caller, int64_t left, int64_t right) {
    int outcome = left < right ? LESS : left == right ? EQUAL : GREATER;
    word distance = left < right ? (word)right - (word)left : (word)left - (word)right;
    compare(caller, outcome, distance, left, right);
}

static void compare_reals(void *caller, double left, double right) {
    union { double real; word bits; } sides[] = {{left}, {right}};
    int outcome = left < right ? LESS : left == right ? EQUAL : GREATER;
    compare(caller, outcome | REAL, __builtin_fabs(left - right), sides[0].bits, sides[1].bits);
}

#define CALLER __builtin_return_address(0)
#define INTEGERS(bytes, Type)                                         \
    void __sanitizer_cov_trace_cmp##bytes(Type left, Type right) {       \
        compare_integers(CALLER, left, right);                        \
    }                                                                 \
    void __sanitizer_cov_trace_const_cmp##bytes(Type left, Type right) { \
        compare_integers(CALLER, right, left);                        \
    }

INTEGERS(1, uint8_t)
INTEGERS(2, uint16_t)
INTEGERS(4, int32_t)
INTEGERS(8, int64_t)

void __sanitizer_cov_trace_cmpf(float left, float right) {
    compare_reals(CALLER, left, right);
}

void __sanitizer_cov_trace_cmpd(double left, double right) {
    compare_reals(CALLER, left, right);
}

/* `cases` has their number, their width, and then their values. */
void __sanitizer_cov_trace_switch(word value, word *cases) {
    for (word at = 0; at < cases[0]; at++) compare_integers(CALLER, value, cases[2 + at]);
}

unsigned __wrap__ZNSt13random_device9_M_getvalEv(void *device) {
    return next_random();
}
