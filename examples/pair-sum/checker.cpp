// Run as `checker INPUT OUTPUT ANSWER`, with testlib's exit statuses.
#include <cstdio>
#include <cstdlib>

enum { ACCEPTED = 0, WRONG = 1, JURY_BROKEN = 3 };
int n, x, a[200001];

void quit(int status, const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(status);
}

// Whether the file names a pair. It quits with `status` unless the file is -1 or a right pair.
bool read_pair(const char *path, int status) {
    FILE *file = fopen(path, "r");
    long long i, j;
    char extra;
    if (fscanf(file, "%lld", &i) != 1) quit(status, "expected a position or -1");
    if (i != -1) {
        if (fscanf(file, "%lld", &j) != 1) quit(status, "expected a second position");
        if (i < 1 || i > n || j < 1 || j > n) quit(status, "a position is out of range");
        if (i == j) quit(status, "the two positions are the same");
        if (a[i] + a[j] != x) quit(status, "the numbers do not add up to x");
    }
    if (fscanf(file, " %c", &extra) == 1) quit(status, "more output follows the answer");
    return i != -1;
}

int main(int, char **paths) {
    FILE *input = fopen(paths[1], "r");
    fscanf(input, "%d %d", &n, &x);
    for (int i = 1; i <= n; i++) fscanf(input, "%d", &a[i]);
    bool jury = read_pair(paths[3], JURY_BROKEN), output = read_pair(paths[2], WRONG);
    if (jury && !output) quit(WRONG, "there is a pair");
    if (output && !jury) quit(JURY_BROKEN, "the jury missed a pair");
    return ACCEPTED;
}
