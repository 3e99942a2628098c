// Off by one: a remainder of exactly A is a win.
#include <cstdio>

int main() {
    long long n, a, b;
    if (scanf("%lld %lld %lld", &n, &a, &b) != 3) return 1;
    puts(n % (a + b) <= a ? "Bob" : "Alice");
}
