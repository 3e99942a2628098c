// Lost precision: a double holds k * phi only roughly, so some large lost positions are missed.
#include <cmath>
#include <cstdio>

int main() {
    const double phi = (1 + sqrt(5.0)) / 2;
    int t;
    scanf("%d", &t);
    while (t--) {
        long long a, b;
        scanf("%lld %lld", &a, &b);
        long long low = a < b ? a : b, k = a < b ? b - a : a - b;
        puts(low == (long long)(k * phi) ? "Bob" : "Alice");
    }
}
