// Off by one: the two pointers stop before they are neighbours.
#include <algorithm>
#include <cstdio>
#include <utility>

std::pair<int, int> a[200000];

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    for (int i = 0; i < n; i++) scanf("%d", &a[i].first), a[i].second = i + 1;
    std::sort(a, a + n);
    int low = 0, high = n - 1;
    while (high - low > 1 && a[low].first + a[high].first != x) {
        if (a[low].first + a[high].first < x) low++;
        else high--;
    }
    if (high - low > 1) printf("%d %d\n", a[low].second, a[high].second);
    else puts("-1");
}
