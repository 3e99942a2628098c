// Bob wins exactly when n <= 4.
#include <cstdio>

int main() {
    int t, n;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- && scanf("%d", &n) == 1) puts(n <= 4 ? "Bob" : "Alice");
}
