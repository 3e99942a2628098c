// Wrong on purpose: a spell that breaks starts anew, though its last days may belong to the next.
#include <algorithm>
#include <cstdio>

int main() {
    int n, k, best = 0, days = 0, low = 0, high = 0;
    std::scanf("%d %d", &n, &k);
    while (n--) {
        int a;
        std::scanf("%d", &a);
        if (days == 0 || std::max(high, a) - std::min(low, a) > k) {
            days = 0;
            low = high = a;
        }
        low = std::min(low, a);
        high = std::max(high, a);
        best = std::max(best, ++days);
    }
    std::printf("%d\n", best);
}
