// A pile's Grundy value is (a mod (l + r)) / l.
#include <cstdio>

int main() {
    int n;
    long long l, r, total = 0;
    scanf("%d %lld %lld", &n, &l, &r);
    while (n--) {
        long long a;
        scanf("%lld", &a);
        total ^= a % (l + r) / l;
    }
    puts(total ? "First" : "Second");
}
