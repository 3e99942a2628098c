// Missed special case: a bite in the second row never goes further left than the third row's end.
#include <algorithm>
#include <cstdio>

signed char memo[101][101][101];

bool wins(int a, int b, int c) {
    signed char &known = memo[a][b][c];
    if (known) return known > 0;
    bool win = false;
    for (int x = 0; x < c && !win; x++) win = !wins(a, b, x);
    for (int x = c; x < b && !win; x++) win = !wins(a, x, c);
    for (int x = 1; x < a && !win; x++) win = !wins(x, std::min(b, x), std::min(c, x));
    known = win ? 1 : -1;
    return win;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int a, b, c;
        scanf("%d %d %d", &a, &b, &c);
        puts(wins(a, b, c) ? "Alice" : "Bob");
    }
}
