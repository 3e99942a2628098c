// Stale state: the memo is never cleared between tests.
#include <cstdio>

long long a[3000], memo[3000][3000];
bool known[3000][3000];

long long lead(int l, int r) {
    if (l == r) return a[l];
    if (known[l][r]) return memo[l][r];
    known[l][r] = true;
    long long first = a[l] - lead(l + 1, r), last = a[r] - lead(l, r - 1);
    return memo[l][r] = first > last ? first : last;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
        printf("%lld\n", lead(0, n - 1));
    }
}
