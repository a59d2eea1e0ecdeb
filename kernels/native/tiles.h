// A matrix product for a right operand that fits the cache, with no packing of either side.
//
// The left operand is only ever read one number at a time, so it need not be a matrix in memory:
// element k of a row is `rows.next()[columns[k]]`. So a convolution can read its windows in place.
#pragma once

#include <algorithm>

#include "kernels/native/simd.h"

namespace hr {

struct StridedColumns {
    Size step;
    HR_INLINE Size operator[](Size k) const { return k * step; }
};

template <class T>
struct StridedRows {
    const T *first;
    Size step, offset = 0;
    HR_INLINE const T *next() { return first + (offset += step) - step; }
};

// The right operand and the result. The rows of both are contiguous, and steps are in elements.
template <class T>
struct Product {
    const T *b;
    T *out;
    Size rows, depth, width, b_step, out_step;
};

// Height rows by Count vectors of the result, summed in registers.
template <class V, int Height, int Count, class T, class Columns>
inline HR_INLINE void tile(const T *const *a, Columns columns, const Product<T> &p, Size row,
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

// Computes panels of Height rows from `row` on, while a whole one remains, and advances `row`.
// The last vectors of a row may overlap.
template <class V, int Height, int Count, class T, class Rows, class Columns>
inline HR_INLINE void row_panels(Rows &rows, Columns columns, const Product<T> &p, Size &row) {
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
inline HR_INLINE void multiply(Rows rows, Columns columns, const Product<T> p) {
    using V = Vector<T, Bytes>;
    constexpr Size L = Bytes / sizeof(T);
    Size row = 0;
    if (p.width > L) {
        row_panels<V, 6, 2>(rows, columns, p, row);
        row_panels<V, 2, 2>(rows, columns, p, row);
        row_panels<V, 1, 4>(rows, columns, p, row);
    } else if (p.width == L) {
        row_panels<V, 8, 1>(rows, columns, p, row);
        row_panels<V, 1, 1>(rows, columns, p, row);
    } else if constexpr (Bytes > 16) {
        multiply<Bytes / 2>(rows, columns, p);
    } else {
        row_panels<T, 8, 1>(rows, columns, p, row);
        row_panels<T, 1, 1>(rows, columns, p, row);
    }
}

struct MatMul {
    template <int Bytes, class T, class Rows, class Columns>
    static HR_INLINE void run(Rows rows, Columns columns, Product<T> product) {
        multiply<Bytes>(rows, columns, product);
    }
};

// Steps are in bytes.
struct Matrix {
    char *data;
    Size row_step, column_step;
};

constexpr Size MAX_RIGHT_BYTES = 32 << 10;

// `out` must have contiguous rows, and `b` at most MAX_RIGHT_BYTES.
template <class T>
void multiply_matrices(Matrix a, Matrix b, Matrix out, Size rows, Size depth, Size width) {
    constexpr Size ITEM = sizeof(T);
    Product<T> p{(T *)b.data, (T *)out.data, rows, depth, width, b.row_step / ITEM,
                 out.row_step / ITEM};
    T copy[MAX_RIGHT_BYTES / ITEM];
    if (b.column_step != ITEM && width > 1) {
        for (Size j = 0; j < width; ++j) {
            const T *column = p.b + j * (b.column_step / ITEM);
            for (Size k = 0; k < depth; ++k) copy[k * width + j] = column[k * p.b_step];
        }
        p.b = copy;
        p.b_step = width;
    }
    StridedRows<T> left{(T *)a.data, a.row_step / ITEM};
    dispatch<MatMul>(left, StridedColumns{a.column_step / ITEM}, p);
}

}  // namespace hr
