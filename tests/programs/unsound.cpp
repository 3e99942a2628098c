// Each mode is wrong in a way that usually goes unnoticed without a sanitizer.
#include <cstdio>
#include <vector>

int main(int count, char **words) {
    std::vector<int> cells(count);
    cells.reserve(10);
    int *leaked = new int[count]();
    if (words[1][0] == 'h') printf("%d", leaked[count]);
    if (words[1][0] == 'o') printf("%d", 2147483647 + count);
    if (words[1][0] == 'v') printf("%d", cells[count]);
}
