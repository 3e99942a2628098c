// Missed case: a tree on a diagonal of the fan is taken to be on the fence.
#include <cstdio>

using Product = long long;

int n, m;
long long x[100000], y[100000], a, b;

// Positive where the tree is to the left of the line from post i to post j.
Product side(int i, int j) {
    return Product(x[j] - x[i]) * Product(b - y[i]) - Product(y[j] - y[i]) * Product(a - x[i]);
}

const char* place() {
    if (side(0, 1) < 0 || side(n - 1, 0) < 0) return "outside";
    int low = 1, high = n - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        (side(0, middle) >= 0 ? low : high) = middle;
    }
    if (side(low, high) < 0) return "outside";
    return side(low, high) == 0 || side(0, low) == 0 || side(high, 0) == 0 ? "on" : "inside";
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) std::scanf("%lld %lld", &x[i], &y[i]);
    while (m--) {
        std::scanf("%lld %lld", &a, &b);
        std::puts(place());
    }
}
