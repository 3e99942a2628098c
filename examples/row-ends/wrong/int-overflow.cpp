// Overflow: each number fits in 32 bits, and the lead does not.
#include <cstdio>

int a[3000], lead[3001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]), lead[i] = a[i];
        for (int length = 2; length <= n; length++)
            for (int i = 0; i + length <= n; i++) {
                int first = a[i] - lead[i + 1], last = a[i + length - 1] - lead[i];
                lead[i] = first > last ? first : last;
            }
        printf("%d\n", lead[0]);
    }
}
