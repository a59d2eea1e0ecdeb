// Fills matrices with a bin for each integer: of counts, and one-hot.
//
// Such a matrix is large and mostly blank, so its cost is that of the memory. Rows are blanked a
// few at a time, and marked while they are still in the cache.
#pragma once

#include "kernels/native/parallel.h"

namespace hr {

struct Bins {
    void *out;
    Size rows, width;
    // Whether `out` came zeroed from the system, so that pages cost nothing until they are written.
    bool zeroed;
    int threads;
};

// Fills the matrix with `blank`, and calls `mark(row, its bins)` for each row.
template <class T, class Mark>
static void mark_rows(const Bins &bins, T blank, Size values, const Mark &mark) {
    constexpr Size BLOCK_BYTES = 16384, BYTES_PER_WORK = 8;
    const Size width = bins.width, row_bytes = width * sizeof(T);
    const Size step = BLOCK_BYTES / (row_bytes + 1) + 1;
    const Size work = 2 * values + bins.rows * row_bytes / BYTES_PER_WORK;
    T *const out = static_cast<T *>(bins.out);
    parallel_for(bins.threads, bins.rows, work, [&](Size row, Size end) {
        while (row < end) {
            const Size stop = std::min(row + step, end);
            if (blank != T()) std::fill(out + row * width, out + stop * width, blank);
            else if (!bins.zeroed) std::memset(out + row * width, 0, (stop - row) * row_bytes);
            for (; row < stop; ++row) mark(row, out + row * width);
        }
    });
}

// At most one of `row_ids` and `splits` is given. With neither, the rows share the values equally.
struct Counted {
    const int64_t *values, *row_ids, *splits;
    const void *weights;
    Size count;
    bool binary;
};

// Returns false if a value is negative or in no row. A value past the last bin is left out.
template <class T>
static bool count_values(const Bins &bins, const Counted &job) {
    std::atomic<bool> valid{true};
    // Local copies, since a store to a bin of int64 could otherwise change them.
    const auto add = [&](T *row, Size i, Size end) HR_INLINE {
        const int64_t *const values = job.values;
        const uint64_t width = bins.width;
        const T *const weights = static_cast<const T *>(job.weights);
        int64_t signs = 0;
        const auto each = [&](auto mark) HR_INLINE {
            for (; i < end; ++i) {
                const int64_t value = values[i];
                if (HR_LIKELY(uint64_t(value) < width)) mark(row[value]);
                else signs |= value;
            }
        };
        if (job.binary) each([](T &bin) { bin = 1; });
        else if (weights) each([&](T &bin) { bin += weights[i]; });
        else each([](T &bin) { bin += 1; });
        if (signs < 0) valid = false;
    };
    const Size length = job.row_ids ? 0 : job.count / std::max<Size>(bins.rows, 1);
    mark_rows(bins, T(), job.count, [&](Size row, T *to) HR_INLINE {
        // Another thread may have changed the splits since they were checked.
        const Size end = job.splits ? std::min<Size>(job.splits[row + 1], job.count)
                                    : (row + 1) * length;
        add(to, job.splits ? std::max<Size>(job.splits[row], 0) : row * length, end);
    });
    if (!job.row_ids) return valid;
    const GilRelease released(job.count);
    for (Size i = 0; i < job.count; ++i) {
        const int64_t row = job.row_ids[i];
        if (uint64_t(row) >= uint64_t(bins.rows)) return false;
        add(static_cast<T *>(bins.out) + row * bins.width, i, i + 1);
    }
    return valid;
}

// A row is `inner` interleaved one-hot vectors. T is an unsigned integer of the values' size.
template <class T>
static void set_one_hot(const Bins &bins, const int64_t *indices, Size inner, const void *on_value,
                        const void *off_value) {
    const T on = load<T>(on_value);
    const uint64_t depth = bins.width / inner;
    mark_rows(bins, load<T>(off_value), bins.rows * inner, [=](Size row, T *to) HR_INLINE {
        for (Size j = 0; j < inner; ++j) {
            const uint64_t index = indices[row * inner + j];
            if (index < depth) to[index * inner + j] = on;
        }
    });
}

}  // namespace hr
