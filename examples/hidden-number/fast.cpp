// Halves the range with each question.
#include <iostream>
#include <string>

int main() {
    long long low = 1, high;
    std::cin >> high;
    while (low < high) {
        long long middle = (low + high + 1) / 2;
        std::cout << "? " << middle << std::endl;
        std::string reply;
        std::cin >> reply;
        if (reply == "<") high = middle - 1;
        else low = middle;
    }
    std::cout << "! " << low << std::endl;
}
