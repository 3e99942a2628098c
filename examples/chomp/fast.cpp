// Goes through the positions in order, and notes each lost one under the bites that can reach it.
#include <cstdio>

const int N = 101;
bool lost[N][N][N];
// Whether a lost position so far has these two rows.
bool with_ab[N][N], with_ac[N][N], with_bc[N][N];

int main() {
    // For a bite that cuts two rows: the least x with (a, x, x) lost, and with (x, x, c) lost.
    // A bite that cuts all three leaves a rectangle, and only the 1 by 1 rectangle is lost.
    int lower[N], upper[N];
    for (int i = 0; i < N; i++) lower[i] = upper[i] = N;
    for (int a = 1; a < N; a++)
        for (int b = 0; b <= a; b++)
            for (int c = 0; c <= b; c++) {
                if (with_ab[a][b] || with_ac[a][c] || with_bc[b][c]) continue;
                if (lower[a] < c || upper[c] < b) continue;
                lost[a][b][c] = with_ab[a][b] = with_ac[a][c] = with_bc[b][c] = true;
                if (b == c && b < lower[a]) lower[a] = b;
                if (a == b && a < upper[c]) upper[c] = a;
            }
    int t;
    scanf("%d", &t);
    while (t--) {
        int a, b, c;
        scanf("%d %d %d", &a, &b, &c);
        puts(lost[a][b][c] ? "Bob" : "Alice");
    }
}
