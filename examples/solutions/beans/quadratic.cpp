// Right, and O(HW^2): it walks the row from every cell.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int NONE = 3;

int mex(int a, int b, int c = NONE) { return __builtin_ctz(~((1 << a | 1 << b | 1 << c) & 7)); }

int main() {
    int h, w, total = 0;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector<int> down(w, NONE), here(w);
    for (int r = h - 1; r >= 0; r--) {
        const string& row = grid[r];
        auto walk = [&](int from, int step) {
            int value = NONE;
            for (int far = w - 1; far > 0; far--) {
                int at = (from + step * far + w) % w;
                value = row[at] == '#' ? NONE : mex(down[at], value);
            }
            return value;
        };
        for (int c = 0; c < w; c++) {
            here[c] = row[c] == '#' ? NONE : mex(down[c], walk(c, 1), walk(c, -1));
            if (row[c] == 'B') total ^= here[c];
        }
        down = here;
    }
    cout << (total ? "Alice" : "Bob") << '\n';
}
