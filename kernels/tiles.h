// A matrix product for a right operand that fits the cache, with no packing of either side.
//
// The left operand is only ever read one number at a time, so it need not be a matrix in memory:
// element (i, k) is at `rows.next()[columns[k]]`. That lets a convolution read its patches in place.
#pragma once

#include <algorithm>

#include "simd.h"

namespace simd {

struct EvenColumns {
    Size step;
    HR_INLINE Size operator[](Size k) const { return k * step; }
};

template <class T>
struct EvenRows {
    const T *first;
    Size step, offset = 0;
    HR_INLINE const T *next() { return first + (offset += step) - step; }
};

// The operand on the right, and the result. Both have adjacent columns.
template <class T>
struct Product {
    const T *b;
    T *out;
    Size rows, depth, width, b_step, out_step;
};

// Height rows by Count vectors of the result, summed in registers.
template <class V, int Height, int Count, class T, class Columns>
HR_INLINE void tile(const T *const *a, Columns columns, const Product<T> &p, Size row,
                    const Size (&at)[Count]) {
    V sums[Height][Count];
#pragma GCC unroll 16
    for (int i = 0; i < Height * Count; ++i) sums[i / Count][i % Count] = V{};
    const T *b = p.b;
    for (Size k = 0; k < p.depth; ++k, b += p.b_step) {
        Size column = columns[k];
        V weights[Count];
#pragma GCC unroll 16
        for (int j = 0; j < Count; ++j) weights[j] = load<V>(b + at[j]);
#pragma GCC unroll 16
        for (int i = 0; i < Height * Count; ++i) {
            sums[i / Count][i % Count] += a[i / Count][column] * weights[i % Count];
        }
    }
    T *out = p.out + row * p.out_step;
    Size step = p.out_step;
#pragma GCC unroll 16
    for (int i = 0; i < Height * Count; ++i) {
        store(out + i / Count * step + at[i % Count], sums[i / Count][i % Count]);
    }
}

// Does as many whole bands of Height rows as remain. The last vectors of a band may overlap.
template <class V, int Height, int Count, class T, class Rows, class Columns>
HR_INLINE void bands(Rows &rows, Columns columns, const Product<T> &p, Size &row) {
    constexpr Size L = sizeof(V) / sizeof(T);
    for (; row + Height <= p.rows; row += Height) {
        const T *a[Height];
#pragma GCC unroll 16
        for (int i = 0; i < Height; ++i) a[i] = rows.next();
        for (Size first = 0; first < p.width; first += Count * L) {
            Size at[Count];
#pragma GCC unroll 16
            for (int j = 0; j < Count; ++j) at[j] = std::min(first + j * L, p.width - L);
            tile<V, Height, Count>(a, columns, p, row, at);
        }
    }
}

template <int Bytes, class T, class Rows, class Columns>
HR_INLINE void multiply(Rows rows, Columns columns, const Product<T> p) {
    using V = Vector<T, Bytes>;
    constexpr Size L = Bytes / sizeof(T);
    Size row = 0;
    if (p.width > L) {
        bands<V, 6, 2>(rows, columns, p, row);
        bands<V, 2, 2>(rows, columns, p, row);
        bands<V, 1, 4>(rows, columns, p, row);
    } else if (p.width == L) {
        bands<V, 8, 1>(rows, columns, p, row);
        bands<V, 1, 1>(rows, columns, p, row);
    } else if constexpr (Bytes > 16) {
        multiply<Bytes / 2>(rows, columns, p);
    } else {
        bands<T, 8, 1>(rows, columns, p, row);
        bands<T, 1, 1>(rows, columns, p, row);
    }
}

}  // namespace simd
