// A tree is outside if it is to the right of any side, and else on the fence if in line with one.
#include <cstdio>

long long x[100000], y[100000];

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) std::scanf("%lld %lld", &x[i], &y[i]);
    while (m--) {
        long long a, b;
        std::scanf("%lld %lld", &a, &b);
        bool right = false, in_line = false;
        for (int i = 0; i < n; i++) {
            int j = (i + 1) % n;
            long long side = (x[j] - x[i]) * (b - y[i]) - (y[j] - y[i]) * (a - x[i]);
            right |= side < 0;
            in_line |= side == 0;
        }
        std::puts(right ? "outside" : in_line ? "on" : "inside");
    }
}
