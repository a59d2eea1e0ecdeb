// Copies rows of a few bytes, for which a call of memcpy would cost more than the copy.
#pragma once

#include <type_traits>

#include "graphs/support/base.h"

namespace hr {

// Calls `loop(copy)`, where `copy(to, from)` moves `bytes` bytes with no call and no branch: as
// two moves of a power of two, which may overlap.
template <Size Width = 64, class Loop>
inline HR_INLINE void with_row_copy(Size bytes, const Loop &loop) {
    if (Width == 64 && bytes > 2 * Width) {
        loop([bytes](char *to, const char *from) HR_INLINE { std::memcpy(to, from, bytes); });
    } else if (bytes > Width || (Width == 1 && bytes)) {
        loop([last = bytes - Width](char *to, const char *from) HR_INLINE {
            std::memcpy(to, from, Width);
            std::memcpy(to + last, from + last, Width);
        });
    } else if constexpr (Width > 1) {
        with_row_copy<Width / 2>(bytes, loop);
    }
}

// Steps are in bytes. With a `from_step` of 0, it repeats one row.
inline void copy_rows(char *to, Size to_step, const char *from, Size from_step, Size rows,
                      Size bytes) {
    with_row_copy(bytes, [=](auto copy) HR_INLINE {
        for (Size i = 0; i < rows; ++i) copy(to + i * to_step, from + i * from_step);
    });
}

// Fills row i of a dense matrix of `width` columns with the value at `from + i * step`.
template <class T>
void fill_rows(T *to, Size width, const char *from, Size step, Size rows) {
    typedef T Lanes __attribute__((vector_size(16)));
    constexpr Size L = 16 / sizeof(T);
    // Whole vectors spill into the rows that follow, which are written afterwards.
    const T *const end = to + rows * width;
    for (; to < end; to += width, from += step) {
        const T value = load<T>(from);
        if (HR_LIKELY(end - to >= width + L)) {
            for (Size j = 0; j < width; j += L) store(to + j, Lanes{} + value);
        } else {
            for (Size j = 0; j < width; ++j) to[j] = value;
        }
    }
}

}  // namespace hr
