// What a contestant would write: uniformly random small inputs. Usage: uniform PROBLEM SEED
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>
using namespace std;

mt19937 source;

int draw(int least, int most) { return least + source() % (most - least + 1); }

int print(int least, int most, char after = '\n') {
    int value = draw(least, most);
    cout << value << after;
    return value;
}

void list(int n) {
    for (int i = 1; i <= n; i++) print(1, 20, i < n ? ' ' : '\n');
}

void test(const string& problem) {
    if (problem == "beans") {
        int h = print(1, 8, ' '), w = print(1, 8);
        for (int cell = 1; cell <= h * w; cell++) cout << ".#B"[draw(0, 2)] << (cell % w ? "" : "\n");
    } else if (problem == "balls") {
        print(0, 100, ' ');
        print(print(1, 20, ' '), 20);
    } else if (problem == "board" || problem == "one-pile") {
        print(2, 100);
    } else if (problem == "chomp") {
        print(0, print(0, print(1, 8, ' '), ' '));
    } else if (problem == "wythoff") {
        print(0, 20, ' ');
        print(0, 20);
    } else if (problem == "pair-sum") {
        int n = print(1, 8, ' ');
        print(1, 40);
        list(n);
    } else if (problem == "lowest-crate") {
        for (int q = print(2, 20), height = 0; q--;) {
            int kind = q == 0 ? 2 : draw(0, height == 0 || height + q == 2 ? 0 : 2);
            height += kind == 0 ? 1 : kind == 1 ? -1 : 0;
            cout << (kind == 0 ? "push " : kind == 1 ? "pop\n" : "min\n");
            if (kind == 0) print(1, 20);
        }
    } else if (problem == "fence") {
        // Any points of a parabola are a convex polygon.
        vector<int> posts = {-4, -3, -2, -1, 0, 1, 2, 3, 4};
        shuffle(posts.begin(), posts.end(), source);
        posts.resize(print(3, 8, ' '));
        sort(posts.begin(), posts.end());
        int m = print(1, 8);
        for (int x : posts) cout << x << ' ' << x * x << '\n';
        for (int a = -4; m--; a++) cout << a << ' ' << draw(0, 16) << '\n';
    } else if (problem == "unique-pockets") {
        int open = 0;
        for (int left = draw(1, 20); left--;) {
            char next = "(abc)"[draw(0, open ? 4 : 3)];
            open += (next == '(') - (next == ')');
            cout << next;
        }
        cout << string(open, ')') << '\n';
    } else if (problem == "take-range") {
        int n = print(1, 8, ' ');
        print(print(1, 20, ' '), 20);
        list(n);
    } else if (problem == "tree-cutting") {
        for (int n = print(2, 8), child = 2; child <= n; child++) cout << draw(1, child - 1) << ' ' << child << '\n';
    } else if (problem == "ring-race") {
        int n = print(2, 8, ' ');
        print(1, n - 1);
        vector<int> steps(n - 1);
        iota(steps.begin(), steps.end(), 1);
        for (int player = 0; player < 2; player++) {
            shuffle(steps.begin(), steps.end(), source);
            for (int k = print(1, n - 1, ' '); k--;) cout << steps[k] << (k ? ' ' : '\n');
        }
    } else {
        list(print(1, 8));
    }
}

int main(int, char** argv) {
    string problem = argv[1], several = "board chomp kayles nim one-pile row-ends wythoff";
    source.seed(atoi(argv[2]));
    for (int t = several.find(problem) != string::npos ? print(1, 5) : 1; t--;) test(problem);
}
