// Too slow: takes off one period at a time.
#include <cstdio>

int main() {
    long long n, a, b;
    if (scanf("%lld %lld %lld", &n, &a, &b) != 3) return 1;
    volatile long long left = n;
    while (left >= a + b) left = left - (a + b);
    puts(left < a ? "Bob" : "Alice");
}
