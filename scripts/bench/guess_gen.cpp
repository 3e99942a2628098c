#include <cstdio>
#include <cstdlib>

int main(int, char **arguments) {
    std::srand(std::atoi(arguments[1]));
    int n = 513 + std::rand() % 512;
    std::printf("%d %d\n", n, 1 + std::rand() % n);
}
