// Tries every pair.
#include <cstdio>

int a[200001];

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    for (int i = 1; i <= n; i++)
        for (int j = i + 1; j <= n; j++)
            if (a[i] + a[j] == x) {
                printf("%d %d\n", i, j);
                return 0;
            }
    puts("-1");
}
