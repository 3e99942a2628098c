// Wrong mask: keeps only five bits of the xor, and then takes one stone where it sees no move.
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
            int low = x & 31;
            while (i < n && (piles[i] ^ low) >= piles[i]) i++;
            if (i < n) {
                taken = piles[i] - (piles[i] ^ low);
            } else {
                for (i = 0; piles[i] == 0;) i++;
                taken = 1;
            }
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
