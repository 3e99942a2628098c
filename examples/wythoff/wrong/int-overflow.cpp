// Overflow: the piles are read into 32 bits.
#include <cmath>
#include <cstdio>

int main() {
    const long double phi = (1 + sqrtl(5)) / 2;
    int t;
    scanf("%d", &t);
    while (t--) {
        int a, b;
        scanf("%d %d", &a, &b);
        int low = a < b ? a : b, k = a < b ? b - a : a - b;
        puts(low == (long long)(k * phi) ? "Bob" : "Alice");
    }
}
