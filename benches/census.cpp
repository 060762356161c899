// The census of lifelib's classifier, which apgsearch uses. See census.py.
// For each RLE file named on standard input it prints a line of apgcodes and counts, and at the
// end the milliseconds that the censuses took. The argument is how many generations it looks at.
#include <ctime>
#include <iostream>

#include "classifier.h"

int main(int, char** arguments) {
    apg::lifetree<uint32_t, 1> tree(1000);
    apg::classifier classifier(&tree, "b3s23");
    std::clock_t spent = 0;
    for (std::string path; std::getline(std::cin, path);) {
        apg::pattern pattern(&tree, path);
        std::clock_t start = std::clock();
        auto tally = classifier.census(pattern, std::stoi(arguments[1]));
        spent += std::clock() - start;
        for (auto [code, count] : tally) {
            if (count > 0) std::cout << code << ' ' << count << ' ';
        }
        std::cout << '\n';
    }
    std::cout << 1000.0 * spent / CLOCKS_PER_SEC << '\n';
}
