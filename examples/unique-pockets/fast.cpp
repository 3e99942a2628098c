// A pocket counts if it opens after the latest letter that has come again since.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string text;
    std::cin >> text;
    std::vector<int> open, last(26, -1);
    int repeated = -1, count = 0;
    for (int at = 0; at < int(text.size()); at++) {
        if (text[at] == '(') {
            open.push_back(at);
        } else if (text[at] == ')') {
            count += open.back() > repeated;
            open.pop_back();
        } else {
            repeated = std::max(repeated, last[text[at] - 'a']);
            last[text[at] - 'a'] = at;
        }
    }
    std::cout << count << '\n';
}
