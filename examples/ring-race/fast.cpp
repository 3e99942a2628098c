// Works back from cell 0. Whatever is never settled is a draw.
#include <cstdio>

enum { DRAW, WIN, LOSE };
int count[2], step[2][2000], result[2][2000], winning_for_other[2][2000], queue[4000];

int main() {
    int n, s, head = 0, tail = 0;
    scanf("%d %d", &n, &s);
    for (int player = 0; player < 2; player++) {
        scanf("%d", &count[player]);
        for (int i = 0; i < count[player]; i++) scanf("%d", &step[player][i]);
        result[player][0] = LOSE;
        queue[tail++] = player;
    }
    while (head < tail) {
        int cell = queue[head] / 2, player = queue[head] % 2, mover = 1 - player;
        head++;
        for (int i = 0; i < count[mover]; i++) {
            int from = (cell - step[mover][i] + n) % n;
            if (result[mover][from] != DRAW) continue;
            if (result[player][cell] == LOSE) result[mover][from] = WIN;
            else if (++winning_for_other[mover][from] == count[mover]) result[mover][from] = LOSE;
            else continue;
            queue[tail++] = 2 * from + mover;
        }
    }
    puts(result[0][s] == WIN ? "Alice" : result[0][s] == LOSE ? "Bob" : "Draw");
}
