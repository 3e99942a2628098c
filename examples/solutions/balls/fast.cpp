// Bob wins exactly when N mod (A + B) < A.
#include <cstdio>

int main() {
    long long n, a, b;
    if (scanf("%lld %lld %lld", &n, &a, &b) != 3) return 1;
    puts(n % (a + b) < a ? "Bob" : "Alice");
}
