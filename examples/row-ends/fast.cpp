// After the round for a length, lead[i] is the mover's lead on the stretch that starts at i.
#include <cstdio>

long long a[3000], lead[3001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%lld", &a[i]), lead[i] = a[i];
        for (int length = 2; length <= n; length++)
            for (int i = 0; i + length <= n; i++) {
                long long first = a[i] - lead[i + 1], last = a[i + length - 1] - lead[i];
                lead[i] = first > last ? first : last;
            }
        printf("%lld\n", lead[0]);
    }
}
