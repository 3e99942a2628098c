// Stale state: a position on the search's path counts as a draw, and that guess stays in the memo.
#include <cstdio>

enum { UNSEEN, DRAW, WIN, LOSE };
int n, count[2], step[2][2000], memo[2][2000];

int solve(int player, int cell) {
    if (cell == 0) return LOSE;
    if (memo[player][cell] != UNSEEN) return memo[player][cell];
    memo[player][cell] = DRAW;
    int best = LOSE;
    for (int i = 0; i < count[player] && best != WIN; i++) {
        int reply = solve(1 - player, (cell + step[player][i]) % n);
        if (reply != WIN) best = reply == LOSE ? WIN : DRAW;
    }
    return memo[player][cell] = best;
}

int main() {
    int s;
    scanf("%d %d", &n, &s);
    for (int player = 0; player < 2; player++) {
        scanf("%d", &count[player]);
        for (int i = 0; i < count[player]; i++) scanf("%d", &step[player][i]);
    }
    int result = solve(0, s);
    puts(result == WIN ? "Alice" : result == LOSE ? "Bob" : "Draw");
}
