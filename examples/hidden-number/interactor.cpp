// In testlib's convention: the hidden input is the first argument, and exit status 1 rejects.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

[[noreturn]] void reject(const std::string &why) {
    std::cerr << why << '\n';
    std::exit(1);
}

int main(int, char **arguments) {
    long long n, x, y;
    std::ifstream(arguments[1]) >> n >> x;
    int questions = 0;
    while ((1LL << questions) < n) questions++;
    std::cout << n << std::endl;
    for (std::string kind; std::cin >> kind >> y;) {
        if (kind == "!") {
            if (y != x) reject("the number is " + std::to_string(x));
            return 0;
        }
        if (kind != "?" || y < 1 || y > n) reject("that is no question");
        if (questions-- == 0) reject("too many questions");
        std::cout << (x < y ? "<" : ">=") << std::endl;
    }
    reject("expected a question or an answer");
}
