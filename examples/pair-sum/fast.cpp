// Sorts the positions by their numbers, and closes in from both ends.
#include <algorithm>
#include <cstdio>

int a[200001], order[200000];

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]), order[i - 1] = i;
    std::sort(order, order + n, [](int i, int j) { return a[i] < a[j]; });
    for (int low = 0, high = n - 1; low < high;) {
        int sum = a[order[low]] + a[order[high]];
        if (sum == x) {
            printf("%d %d\n", order[low], order[high]);
            return 0;
        }
        sum < x ? low++ : high--;
    }
    puts("-1");
}
