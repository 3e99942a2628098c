// Missed special case: it takes the first vertex of each edge for the parent, as in the sample.
#include <cstdio>
#include <vector>

std::vector<int> children[100001];

int grundy(int v) {
    int value = 0;
    for (int child : children[v]) value ^= grundy(child) + 1;
    return value;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        children[u].push_back(v);
    }
    puts(grundy(1) ? "Alice" : "Bob");
}
