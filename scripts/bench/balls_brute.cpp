// A contestant's brute force for `balls`.
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, a, b;
    cin >> n >> a >> b;
    vector<char> wins(n + 1);
    for (int left = 0; left <= n; left++)
        for (int take = a; take <= b && take <= left; take++) wins[left] |= !wins[left - take];
    cout << (wins[n] ? "Alice" : "Bob") << '\n';
}
