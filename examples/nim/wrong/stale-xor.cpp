// Stale state: the xor is not reset between tests.
#include <cstdio>

int t, n, a, total;

int main() {
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        while (n--) {
            scanf("%d", &a);
            total ^= a;
        }
        puts(total ? "Alice" : "Bob");
    }
}
