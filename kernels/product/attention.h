// softmax(scale * q @ k + mask) @ v, for a few queries at a time: their scores stay in the cache.
#pragma once

#include <vector>

#include "kernels/native/softmax.h"
#include "kernels/product/product.h"

namespace hr {

// `scores` is q @ k, and `mixture` is their softmax @ v, with the same batch. In place of the
// scores' own array, `scores.out` is the mask, or has no data.
template <class T>
static void attend(const Product &scores, const Product &mixture, double scale, int threads) {
    constexpr Size ITEM = sizeof(T), BLOCK_BYTES = 64 << 10;
    const Size queries = scores.rows, keys = scores.width, depth = scores.depth;
    const Size tiles = std::clamp<Size>(BLOCK_BYTES / (keys * ITEM * TILE_HEIGHT), 8, 32);
    const Size block = std::min(tiles * TILE_HEIGHT, queries), blocks = divide_up(queries, block);
    const Size items = matrix_count(scores) * blocks;
    const Size work = items * block * keys * (32 + depth + mixture.width) / 32;
    const Panels<T> panels(keys, false);
    const std::vector<T> factors(keys, T(scale));
    parallel_for(threads, items, work, [&](Size item, Size end) {
        const Scratch<T> packed(depth * panels.packed_width()), raw(block * keys),
            shares(block * keys);
        Product first, second;
        first.depth = depth, first.width = second.depth = keys, second.width = mixture.width;
        first.b.data = (char *)packed.get(), first.packed = true;
        first.out = {(char *)raw.get(), keys * ITEM},
        second.a = {(char *)shares.get(), keys * ITEM};
        for (const Size start = item; item < end; ++item) {
            const Size row = item % blocks * block, rows = std::min(block, queries - row);
            const BatchAxis at = matrix_at(scores, item / blocks),
                            to = matrix_at(mixture, item / blocks);
            if (item == start || row == 0) {
                const Operand &k = scores.b;
                panels.pack_all(k.data + at.b, k.down, k.along, depth, factors.data(),
                                packed.get());
            }
            first.rows = second.rows = rows;
            first.a = {scores.a.data + at.a + row * scores.a.down, scores.a.down};
            Multiplier<T>(first, 1).run_here();
            for (Size i = 0; scores.out.data && i < rows; ++i) {
                const char *mask = scores.out.data + at.out + (row + i) * scores.out.down;
                T *const line = raw.get() + i * keys;
                for (Size j = 0; j < keys; ++j) line[j] += reinterpret_cast<const T *>(mask)[j];
            }
            softmax_here(raw.get(), shares.get(), rows, keys, false);
            second.b = {mixture.b.data + to.b, mixture.b.down, mixture.b.along};
            second.out = {mixture.out.data + to.out + row * mixture.out.down, mixture.out.down};
            Multiplier<T>(second, 1).run_here();
        }
    });
}

}  // namespace hr
