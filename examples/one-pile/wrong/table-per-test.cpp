// Too slow: the table is filled again for every test, and nothing bounds the sum of n.
#include <cstdio>

bool wins[1000001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        for (int pile = 1; pile <= n; pile++) {
            wins[pile] = false;
            for (int take = 1; take <= 3 && take <= pile; take++)
                if (!wins[pile - take]) wins[pile] = true;
        }
        puts(wins[n] ? "Alice" : "Bob");
    }
}
