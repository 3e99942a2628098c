// A contestant's generator for `balls`. With no seed, as online-judge-tools runs it, it draws one.
#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

int main(int argc, char** argv) {
    mt19937 random(argc > 1 ? atoi(argv[1]) : random_device()());
    int n = random() % 1000, a = 1 + random() % 30, b = a + random() % 30;
    cout << n << ' ' << a << ' ' << b << '\n';
}
