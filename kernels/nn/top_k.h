// The k largest values of each row.
//
// A row is scanned once. Values above the k-th best so far are buffered, and a full buffer is
// cut back to the best k by selection. That takes linear time on any order of input.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <new>

#include "kernels/native/parallel.h"
#include "kernels/native/simd.h"
#include "kernels/native/sort_key.h"

namespace hr {

constexpr auto BITS = [] {
    std::array<uint32_t, 32> bits{};
    for (int i = 0; i < 32; ++i) bits[i] = uint32_t(1) << i;
    return bits;
}();

// A candidate is one integer: its sort key in the high half and its inverted position in the low
// half, so that the best candidate is the largest.
template <class Entry>
struct TopK {
    static constexpr int HALF = 4 * sizeof(Entry);
    static constexpr Entry LOW = (Entry(1) << HALF) - 1;
    static constexpr Size FEW = 16, CHUNK = 32;

    template <class T>
    static HR_INLINE Entry entry(const T *x, Size i) {
        return Entry(sort_key(x[i])) << HALF | (LOW - i);
    }

    // A bit for each of the next `count` values that is above the threshold.
    template <class T, class SortKey>
    static HR_INLINE uint32_t above(const T *x, Size count, SortKey threshold) {
        uint32_t bits = 0;
#pragma GCC unroll 1
        for (Size i = 0; i < count; ++i) bits |= BITS[i] & -uint32_t(sort_key(x[i]) > threshold);
        return bits;
    }

    // Inserts into the descending `best`, dropping its smallest, with no branch to mispredict.
    static HR_INLINE void insert(Entry *best, Size k, Entry next) {
        for (Size j = 0; j < k; ++j) {
            Entry held = best[j];
            best[j] = held > next ? held : next;
            next ^= held ^ best[j];
        }
    }

    template <class T>
    static HR_INLINE void select(const T *x, Size n, Size k, Entry *best) {
        using SortKey = decltype(sort_key(*x));
        Size held = k;
        for (Size i = 0; i < k; ++i) best[i] = k <= FEW ? 0 : entry(x, i);
        if (k <= FEW) {
            for (Size i = 0; i < k; ++i) insert(best, i + 1, entry(x, i));
        }
        SortKey threshold = *std::min_element(best, best + k) >> HALF;
        for (Size i = k; i < n; i += CHUNK) {
            uint32_t bits =
                n - i < CHUNK ? above(x + i, n - i, threshold) : above(x + i, CHUNK, threshold);
            if (!bits) continue;
            for (; bits; bits &= bits - 1) best[held++] = entry(x, i + __builtin_ctz(bits));
            if (k <= FEW) {
                while (held > k) insert(best, k, best[--held]);
            } else if (held >= 2 * k) {
                std::nth_element(best, best + k - 1, best + held, std::greater<Entry>());
                held = k;
            } else {
                continue;
            }
            threshold = best[k - 1] >> HALF;
        }
        if (k > FEW) {
            std::nth_element(best, best + k - 1, best + held, std::greater<Entry>());
            std::sort(best, best + k, std::greater<Entry>());
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *values, int64_t *indices, Size rows, Size n, Size k,
                              Entry *best) {
        for (Size row = 0; row < rows; ++row, x += n) {
            select(x, n, k, best);
            for (Size j = 0; j < k; ++j) {
                *indices = LOW - (best[j] & LOW);
                *values++ = x[*indices++];
            }
        }
    }
};

// Needs 0 < k <= n.
template <class Entry, class T>
static void top_k_as(const T *x, T *values, int64_t *indices, Size rows, Size n, Size k,
                     int threads) {
    parallel_for(threads, rows, rows * n, [&](Size row, Size end) {
        const std::unique_ptr<Entry[]> best(new Entry[std::min(n, 2 * k) + TopK<Entry>::CHUNK]);
        dispatch<TopK<Entry>>(x + row * n, values + row * k, indices + row * k, end - row, n, k,
                              best.get());
    });
}

template <class T>
static void top_k(const void *x, void *values, int64_t *indices, Size rows, Size n, Size k,
                  int threads) {
    if constexpr (sizeof(T) <= 4) {
        if (n <= UINT32_MAX) {
            return top_k_as<uint64_t>((const T *)x, (T *)values, indices, rows, n, k, threads);
        }
    }
    top_k_as<unsigned __int128>((const T *)x, (T *)values, indices, rows, n, k, threads);
}

using TopKLoop = void (*)(const void *, void *, int64_t *, Size, Size, Size, int);

// The loop for NumPy's kind letter and item size, or null.
static inline TopKLoop top_k_loop(char kind, int size) {
    auto pick = [size](TopKLoop one, TopKLoop two, TopKLoop four, TopKLoop eight) {
        return size == 1 ? one : size == 2 ? two : size == 4 ? four : size == 8 ? eight : nullptr;
    };
    if (kind == 'f') return pick(nullptr, top_k<Half>, top_k<float>, top_k<double>);
    if (kind == 'i') return pick(top_k<int8_t>, top_k<int16_t>, top_k<int32_t>, top_k<int64_t>);
    if (kind == 'u') return pick(top_k<uint8_t>, top_k<uint16_t>, top_k<uint32_t>, top_k<uint64_t>);
    return nullptr;
}

}  // namespace hr
