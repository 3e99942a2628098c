// Off by one: `<` for `<=` loses the move that knocks down a whole row.
#include <cstdio>

int grundy[240];

int main() {
    for (int row = 1; row < 240; row++) {
        bool seen[256] = {};
        for (int hit = 1; hit <= 2; hit++)
            for (int left = 0; left + hit < row; left++)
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
            total ^= grundy[a < 228 ? a : 228 + a % 12];
        }
        puts(total ? "Alice" : "Bob");
    }
}
