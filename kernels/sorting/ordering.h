// Stable argsort and binary search, in NumPy's order: zeros are equal, and NaN is the largest.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/native/parallel.h"
#include "kernels/native/simd.h"
#include "kernels/native/sort_key.h"

namespace hr {

// One of NumPy's sorts of numbers, which are vectorised and need no GIL.
using Sort = int (*)(void *, Size, void *);

// In the units of gil.h, for each element.
constexpr Size SORT_WORK = 8;

// Sorts each of the runs [bounds[i], bounds[i + 1]).
static inline void sort_runs(Sort sort, char *x, Size itemsize, const int64_t *bounds, Size runs,
                             int threads) {
    parallel_for(threads, runs, bounds[runs] * SORT_WORK, [&](Size i, Size end) {
        for (; i < end; ++i) sort(x + bounds[i] * itemsize, bounds[i + 1] - bounds[i], nullptr);
    });
}

inline int bit_length(uint64_t x) { return x ? 64 - __builtin_clzll(x) : 0; }

// Sorting integers is several times as fast as sorting positions by their keys. So each element
// becomes one integer, with as many of its key's first bits as fit above its position. Those that
// tie on these bits are sorted again by the next.
template <class T>
struct ArgSort {
    const T *x;
    Sort sort;
    // The width of a position.
    int bits;

    struct Survey {
        uint64_t least, most;
        bool ordered;
    };

    // Writes the keys, if they are not in order already.
    template <int Bytes>
    static HR_INLINE void run(const T *x, Size n, uint64_t *keys, Survey *found) {
        using Key = decltype(sort_key(*x));
        constexpr Size CHUNK = 256;
        Key descents = 0;
        for (Size start = 1; start < n && !descents; start += CHUNK) {
            const Size end = std::min(n, start + CHUNK);
            for (Size i = start; i < end; ++i) descents |= sort_key(x[i]) < sort_key(x[i - 1]);
        }
        Key least = -1, most = 0;
        for (Size i = 0; descents && i < n; ++i) {
            const Key key = sort_key(x[i]);
            keys[i] = key, least = std::min(least, key), most = std::max(most, key);
        }
        *found = {least, most, !descents};
    }

    void row(uint64_t *order, Size n, int threads) const {
        Survey found;
        dispatch<ArgSort, 64>(x, n, order, &found);
        if (found.ordered) {
            for (Size i = 0; i < n; ++i) order[i] = i;
            return;
        }
        const uint64_t least = found.least;
        const int dropped = std::max(bit_length(found.most - least) + bits - 64, 0), shift = bits;
        for (Size i = 0; i < n; ++i) order[i] = (order[i] - least) >> dropped << shift | i;
        sort_in_parallel(order, n, threads);
        settle(order, n, least, dropped);
    }

    // Splits at the median of a sample, so that each thread has a part to sort.
    void sort_in_parallel(uint64_t *entries, Size n, int threads) const {
        constexpr Size SAMPLE = 255;
        if (threads < 2 || n < 1 << 16) return void(sort(entries, n, nullptr));
        std::vector<Size> bounds{0, n};
        while (int(bounds.size()) <= std::min(threads, 4)) {
            for (size_t part = bounds.size() - 1; part--;) {
                uint64_t *const first = entries + bounds[part], sample[SAMPLE];
                const Size count = bounds[part + 1] - bounds[part];
                for (Size i = 0; i < SAMPLE; ++i) sample[i] = first[i * count / SAMPLE];
                sort(sample, SAMPLE, nullptr);
                const uint64_t pivot = sample[SAMPLE / 2];
                Size below = 0;
                for (Size i = 0; i < count; ++i) {
                    const uint64_t entry = first[i];
                    first[i] = first[below], first[below] = entry, below += entry < pivot;
                }
                bounds.insert(bounds.begin() + part + 1, bounds[part] + below);
            }
        }
        run_tasks(threads, bounds.size() - 1, [&](Size i) {
            sort(entries + bounds[i], bounds[i + 1] - bounds[i], nullptr);
        });
    }

    // Turns sorted entries, whose keys lack their last `dropped` bits, into positions.
    void settle(uint64_t *entries, Size n, uint64_t least, int dropped) const {
        const uint64_t position = (uint64_t(1) << bits) - 1;
        for (Size i = 0, end; dropped && i + 1 < n; i = end) {
            for (end = i + 1; end < n && (entries[end] ^ entries[i]) <= position;) ++end;
            if (end == i + 1) continue;
            const int rest = std::max(dropped + bits - 64, 0);
            for (Size j = i; j < end; ++j) {
                const uint64_t at = entries[j] & position;
                entries[j] =
                    ((sort_key(x[at]) - least) & ((uint64_t(1) << dropped) - 1)) >> rest << bits |
                    at;
            }
            if (!std::is_sorted(entries + i, entries + end)) sort(entries + i, end - i, nullptr);
            settle(entries + i, end - i, least, rest);
        }
        for (Size i = 0; i < n; ++i) entries[i] &= position;
    }
};

constexpr Size SHORT_ROW = 16;

// An element's place in a short row is the count of those that go before it, which needs no branch.
struct ArgSortShort {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, uint64_t *order, Size rows, Size n) {
        using Key = decltype(sort_key(*x));
        for (; rows--; x += n, order += n) {
            Key keys[SHORT_ROW] = {}, places[SHORT_ROW] = {};
            for (Size i = 0; i < n; ++i) keys[i] = sort_key(x[i]);
            for (Key j = 0; j < Key(n); ++j) {
#pragma GCC unroll 1
                for (Key i = 0; i < SHORT_ROW; ++i)
                    places[i] += (keys[j] < keys[i]) | ((keys[j] == keys[i]) & (j < i));
            }
            for (Size i = 0; i < n; ++i) order[places[i]] = i;
        }
    }
};

template <class T>
static void argsort(Sort sort, const T *x, uint64_t *order, Size rows, Size n, int threads) {
    parallel_for(threads, rows, rows * n * SORT_WORK, [&](Size i, Size end) {
        if (n <= SHORT_ROW) return dispatch<ArgSortShort, 64>(x + i * n, order + i * n, end - i, n);
        for (; i < end; ++i) {
            ArgSort<T>{x + i * n, sort, bit_length(n - 1)}.row(order + i * n, n,
                                                               rows == 1 ? threads : 1);
        }
    });
}

// Searches for N values in step, with no branch, so that their loads overlap. Needs n > 0.
template <int N, class T, class Passes>
inline void search_batch(const T *table, Size n, const T *values, int64_t *found, Passes passes) {
    Size at[N] = {};
    for (; n > 1; n -= n / 2) {
        HR_UNROLL for (int i = 0; i < N; ++i) at[i] +=
            n / 2 & -Size(passes(table[at[i] + n / 2], values[i]));
    }
    for (int i = 0; i < N; ++i) found[i] = at[i] + passes(table[at[i]], values[i]);
}

template <class T, class Passes>
static void search_with(const T *table, Size n, const T *values, int64_t *found, Size count,
                        int threads, Passes passes) {
    constexpr Size BATCH = 12;
    parallel_for(threads, count, count * bit_length(n), [&](Size i, Size end) {
        for (; i + BATCH <= end; i += BATCH)
            search_batch<BATCH>(table, n, values + i, found + i, passes);
        for (; i < end; ++i) search_batch<1>(table, n, values + i, found + i, passes);
    });
}

template <class T>
static void search(const T *table, Size n, const T *values, int64_t *found, Size count, bool right,
                   int threads) {
    // Without the table's NaNs, plain comparisons serve, and a NaN passes every number.
    const Size numbers =
        !n || table[n - 1] == table[n - 1]
            ? n
            : std::partition_point(table, table + n, [](T x) { return x == x; }) - table;
    if (!numbers) std::fill_n(found, count, 0);
    else if (right)
        search_with(table, numbers, values, found, count, threads,
                    [](T a, T b) { return !(a > b); });
    else
        search_with(table, numbers, values, found, count, threads,
                    [](T a, T b) { return !(a >= b); });
    for (Size i = 0; right && numbers < n && i < count; ++i) {
        if (values[i] != values[i]) found[i] = n;
    }
}

// Compares a block of values, which stays in the cache, with each member in turn.
struct Among {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, uint8_t *found, Size count, const T *members, Size n) {
        constexpr Size BLOCK = 256;
        // As wide as T, so that no lanes are shuffled until the end.
        using Mark = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;
        Mark marks[BLOCK];
        for (; count > 0; count -= BLOCK, x += BLOCK, found += BLOCK) {
            const Size size = std::min(BLOCK, count);
            std::fill_n(marks, size, 0);
            for (Size j = 0; j < n; ++j) {
                for (Size i = 0; i < size; ++i) marks[i] |= -Mark(x[i] == members[j]);
            }
            for (Size i = 0; i < size; ++i) found[i] = marks[i] & 1;
        }
    }
};

template <class T>
static void among(const T *x, uint8_t *found, Size count, const T *members, Size n, int threads) {
    parallel_for(threads, count, count * (1 + n / 4), [&](Size i, Size end) {
        dispatch<Among>(x + i, found + i, end - i, members, n);
    });
}

}  // namespace hr
