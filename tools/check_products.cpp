// Checks the tile kernel against plain loops, with no Python, so that it can run under an emulator.
// Small integers make every sum exact.
#include <cstdio>
#include <random>
#include <vector>

#include "kernels/product/product.h"

using namespace hr;

template <class T>
static std::vector<T> whole_numbers(Size count) {
    static std::minstd_rand random;
    std::vector<T> values(count);
    for (T &value : values) value = T(int(random() % 9) - 4);
    return values;
}

// A square image, with a bias, a residual and a clamp. With one tap it is a matrix product.
template <class T>
static bool agrees(Size side, Size channels, Size width, Size taps, bool depthwise, bool packs) {
    constexpr Size ITEM = sizeof(T);
    const Size inner = depthwise ? 1 : channels, depth = taps * taps * inner, rows = side * side;
    auto image = whole_numbers<T>(rows * channels), weights = whole_numbers<T>(depth * width);
    auto bias = whole_numbers<T>(width), residual = whole_numbers<T>(rows * width);
    std::vector<T> out(rows * width), packed(packed_size<T>(depth, width, depthwise));

    const PatchAxis axis{side, taps, 1, 1, taps / 2, side};
    const Patches patches{{}, axis, axis, channels, channels};
    Product p;
    p.rows = rows, p.depth = depth, p.width = width, p.depthwise = depthwise, p.packed = packs;
    p.a = {(char *)image.data(), channels * ITEM}, p.out = {(char *)out.data(), width * ITEM};
    p.b = {(char *)weights.data(), width * ITEM, ITEM};
    p.patches = taps > 1 ? &patches : nullptr;
    p.bias = (char *)bias.data(), p.residual = (char *)residual.data(), p.low = -40, p.high = 50;
    if (packs) {
        pack<T>(p.b, depth, width, depthwise, nullptr, (char *)packed.data());
        p.b.data = (char *)packed.data();
    }
    Multiplier<T>(p, 1).run_here();

    for (Size i = 0; i < rows * width; ++i) {
        const Size row = i / width, column = i % width;
        T sum = bias[column] + residual[i];
        for (Size k = 0; k < depth; ++k) {
            const Size y = axis.pixel(row / side, k / inner / taps);
            const Size x = axis.pixel(row % side, k / inner % taps);
            if (std::min(y, x) < 0 || std::max(y, x) >= side) continue;
            const Size channel = depthwise ? column : k % inner;
            sum += image[(y * side + x) * channels + channel] * weights[k * width + column];
        }
        if (out[i] != std::clamp<T>(sum, -40, 50)) return false;
    }
    return true;
}

template <class T>
static int failures() {
    int count = 0;
    for (const Size side : {1, 3, 11}) {
        for (const Size width : {1, 2, 3, 4, 7, 8, 13, 16, 21, 40, 67}) {
            for (const bool packs : {false, true}) {
                count += !agrees<T>(side, 300, width, 1, false, packs);
                count += !agrees<T>(side, 5, width, 3, false, packs);
                count += !agrees<T>(side, width, width, 5, true, packs);
            }
        }
    }
    return count;
}

int main() {
    const int count = failures<float>() + failures<double>();
    std::printf("products with %d-byte vectors: %d failed\n", VECTOR_BYTES, count);
    return count != 0;
}
