// Narrow counter: the height wraps round after 255 crates.
#include <cstdio>

int least[200001];

int main() {
    int q, x;
    unsigned char height = 0;
    char op[8];
    std::scanf("%d", &q);
    while (q--) {
        std::scanf("%7s", op);
        if (op[1] == 'u') {
            std::scanf("%d", &x);
            least[height + 1] = height > 0 && least[height] < x ? least[height] : x;
            height++;
        } else if (op[1] == 'o') {
            height--;
        } else {
            std::printf("%d\n", least[height]);
        }
    }
}
