// Overflow: adds A + B in an int.
#include <cstdio>

int main() {
    long long n, a, b;
    if (scanf("%lld %lld %lld", &n, &a, &b) != 3) return 1;
    int period = a + b;
    puts((period ? n % period : n) < a ? "Bob" : "Alice");
}
