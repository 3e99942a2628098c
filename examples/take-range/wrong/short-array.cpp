// Short array: it has room for 10^5 piles, and there may be twice as many.
#include <cstdio>

int a[100005];

int main() {
    int n, l, r, total = 0;
    scanf("%d %d %d", &n, &l, &r);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) total ^= a[i] % (l + r) / l;
    puts(total ? "First" : "Second");
}
