// The baseline for benches/board_search.rs: the memo that a contestant would write, over the same
// positions. Usage: board_memo [N]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sys/resource.h>
#include <vector>

using namespace std;

map<vector<int>, int> memo;

int grundy(const vector<int>& board) {
    auto known = memo.find(board);
    if (known != memo.end()) return known->second;
    vector<int> seen;
    for (size_t i = 0, j; i < board.size(); i = j) {
        for (j = i; j < board.size() && board[j] == board[i];) j++;
        for (size_t count = 2; count <= j - i; count++) {
            vector<int> next = board;
            next.erase(next.begin() + i, next.begin() + i + count);
            int sum = board[i] * count;
            next.insert(lower_bound(next.begin(), next.end(), sum), sum);
            seen.push_back(grundy(next));
        }
    }
    int mex = 0;
    while (find(seen.begin(), seen.end(), mex) != seen.end()) mex++;
    return memo[board] = mex;
}

int main(int argc, char** argv) {
    int n = argc > 1 ? atoi(argv[1]) : 52;
    auto started = chrono::steady_clock::now();
    int value = grundy(vector<int>(n, 1));
    chrono::duration<double> seconds = chrono::steady_clock::now() - started;
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("n=%d grundy=%d positions=%zu seconds=%.4f peak_kb=%ld\n", n, value, memo.size(),
           seconds.count(), usage.ru_maxrss);
}
