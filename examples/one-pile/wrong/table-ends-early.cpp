// Off by one: the table is filled for n < 10^6, and n = 10^6 is allowed.
#include <cstdio>

const int N = 1000000;
bool lost[N + 5];

int main() {
    lost[0] = true;
    for (int n = 4; n < N; n++) lost[n] = !lost[n - 1] && !lost[n - 2] && !lost[n - 3];
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        puts(lost[n] ? "Bob" : "Alice");
    }
}
