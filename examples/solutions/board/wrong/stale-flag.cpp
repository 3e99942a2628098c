// Stale state: the flag is never cleared between tests.
#include <cstdio>

int main() {
    int t, n;
    if (scanf("%d", &t) != 1) return 1;
    bool alice = false;
    while (t-- && scanf("%d", &n) == 1) {
        if (n > 4) alice = true;
        puts(alice ? "Alice" : "Bob");
    }
}
