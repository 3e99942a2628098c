// Missed case: a new letter wipes out the memory of an earlier repeat.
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
            repeated = last[text[at] - 'a'];
            last[text[at] - 'a'] = at;
        }
    }
    std::cout << count << '\n';
}
