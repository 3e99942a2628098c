#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int q;
    std::cin >> q;
    std::vector<int> crates;
    while (q--) {
        std::string op;
        std::cin >> op;
        if (op == "push") {
            std::cin >> crates.emplace_back();
        } else if (op == "pop") {
            crates.pop_back();
        } else {
            std::cout << *std::min_element(crates.begin(), crates.end()) << '\n';
        }
    }
}
