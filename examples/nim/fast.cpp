// The first player loses exactly when the xor of the piles is 0.
#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, total = 0;
        scanf("%d", &n);
        while (n--) {
            int a;
            scanf("%d", &a);
            total ^= a;
        }
        puts(total ? "Alice" : "Bob");
    }
}
