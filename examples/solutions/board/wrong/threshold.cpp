// Off by one: Bob wins at n = 4 too.
#include <cstdio>

int main() {
    int t, n;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d", &n) == 1) puts(n < 4 ? "Bob" : "Alice");
}
