// Missed special case: it counts the winning piles, as if no Grundy value were above 1.
#include <cstdio>

int main() {
    int n, l, r, total = 0;
    scanf("%d %d %d", &n, &l, &r);
    while (n--) {
        int a;
        scanf("%d", &a);
        total ^= a % (l + r) >= l;
    }
    puts(total ? "First" : "Second");
}
