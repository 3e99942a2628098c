// A vertex's Grundy value is the xor of (value + 1) over its children. Leaves are peeled off one
// by one, and the xor of a leaf's remaining neighbours is its parent.
#include <cstdio>

int degree[100001], neighbours[100001], grundy[100001];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        degree[u]++, degree[v]++;
        neighbours[u] ^= v, neighbours[v] ^= u;
    }
    for (int first = 2; first <= n; first++)
        for (int leaf = first; leaf != 1 && degree[leaf] == 1; leaf = neighbours[leaf]) {
            int parent = neighbours[leaf];
            grundy[parent] ^= grundy[leaf] + 1;
            neighbours[parent] ^= leaf;
            degree[leaf]--, degree[parent]--;
        }
    puts(grundy[1] ? "Alice" : "Bob");
}
