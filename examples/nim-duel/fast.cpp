// Always moves to a position whose xor is zero.
#include <iostream>
#include <vector>

int main() {
    int n, stones = 0, x = 0;
    std::cin >> n;
    std::vector<int> piles(n);
    for (int &pile : piles) std::cin >> pile, stones += pile, x ^= pile;
    bool is_my_turn = x != 0;
    std::cout << (is_my_turn ? 1 : 2) << std::endl;
    for (; stones > 0; is_my_turn = !is_my_turn) {
        int i = 0, taken;
        if (is_my_turn) {
            while ((piles[i] ^ x) > piles[i]) i++;
            taken = piles[i] - (piles[i] ^ x);
            std::cout << i + 1 << ' ' << taken << std::endl;
        } else {
            std::cin >> i >> taken;
            i--;
        }
        x ^= piles[i] ^ (piles[i] - taken);
        piles[i] -= taken;
        stones -= taken;
    }
}
