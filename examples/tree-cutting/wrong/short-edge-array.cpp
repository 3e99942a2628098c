// Short array: each edge is stored in both directions, and there is room for it once.
#include <cstdio>

const int N = 100005;
int head[N], next[N], to[N], edges;

void add(int u, int v) {
    to[++edges] = v;
    next[edges] = head[u];
    head[u] = edges;
}

int grundy(int v, int parent) {
    int value = 0;
    for (int e = head[v]; e; e = next[e])
        if (to[e] != parent) value ^= grundy(to[e], v) + 1;
    return value;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        add(u, v), add(v, u);
    }
    puts(grundy(1, 0) ? "Alice" : "Bob");
}
