// Wrong step: mends only every other pair.
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int tests, n;
    if (std::scanf("%d", &tests) != 1) return 1;
    while (tests-- && std::scanf("%d", &n) == 1) {
        std::vector<int> a(n);
        for (int &value : a)
            if (std::scanf("%d", &value) != 1) return 1;
        for (int i = 0; i + 1 < n; i += 2)
            if ((a[i] > a[i + 1]) == (i % 2 == 0)) std::swap(a[i], a[i + 1]);
        for (int i = 0; i < n; i++) std::printf("%d%c", a[i], i + 1 < n ? ' ' : '\n');
    }
}
