// O(HW). A walk along a row is a function of what lies beyond it, and functions compose.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int NONE = 3;

int mex(int a, int b, int c = NONE) { return __builtin_ctz(~((1 << a | 1 << b | 1 << c) & 7)); }

vector<int> leftward(const string& row, const vector<int>& down) {
    int w = row.size();
    auto enter = [&](int at, int onward) { return row[at] == '#' ? NONE : mex(down[at], onward); };
    array<int, 4> after{0, 1, 2, 3}, before = after;
    vector<int> value(w);
    for (int at = w - 1; at >= 0; at--) {
        value[at] = after[NONE];
        auto old = after;
        for (int v = 0; v < 4; v++) after[v] = old[enter(at, v)];
    }
    for (int at = 0; at < w; at++) {
        value[at] = before[value[at]];
        for (int& v : before) v = enter(at, v);
    }
    return value;
}

int main() {
    int h, w, total = 0;
    cin >> h >> w;
    vector<string> grid(h);
    for (auto& row : grid) cin >> row;
    vector<int> down(w, NONE);
    for (int r = h - 1; r >= 0; r--) {
        const string& row = grid[r];
        auto left = leftward(row, down);
        auto right = leftward({row.rbegin(), row.rend()}, {down.rbegin(), down.rend()});
        for (int c = 0; c < w; c++) {
            int value = mex(down[c], left[c], right[w - 1 - c]);
            if (row[c] == 'B') total ^= value;
            down[c] = row[c] == '#' ? NONE : value;
        }
    }
    cout << (total ? "Alice" : "Bob") << '\n';
}
