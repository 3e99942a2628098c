// The Grundy values have period 12 from a row of 71 on.
#include <cstdio>

int grundy[84];

int main() {
    for (int row = 1; row < 84; row++) {
        bool seen[64] = {};
        for (int hit = 1; hit <= 2; hit++)
            for (int left = 0; left + hit <= row; left++)
                seen[grundy[left] ^ grundy[row - hit - left]] = true;
        while (seen[grundy[row]]) grundy[row]++;
    }
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, total = 0;
        scanf("%d", &n);
        while (n--) {
            int a;
            scanf("%d", &a);
            total ^= grundy[a < 72 ? a : 72 + a % 12];
        }
        puts(total ? "Alice" : "Bob");
    }
}
