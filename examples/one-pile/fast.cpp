// From a multiple of 4, the second player can always get back to one.
#include <cstdio>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        puts(n % 4 ? "Alice" : "Bob");
    }
}
