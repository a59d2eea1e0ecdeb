// Reduction of the middle axis of an [outer, n, inner] block, and normalisation of rows.
#pragma once

#include <algorithm>

#include "kernels/native/simd.h"

namespace hr {

template <class Op>
struct Reduce {
    // A tile is combined in T, and tiles with each other in double.
    static constexpr Size ROWS = 32, COLUMNS = 1024;

    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *out, Size outer, Size n, Size inner, double divisor) {
        if (inner == 1) {
            for (Size i = 0; i < outer; ++i) out[i] = fold_long<Op, Bytes>(x + i * n, n) / divisor;
            return;
        }
        for (Size i = 0; i < outer; ++i, x += n * inner, out += inner) {
            for (Size j = 0; j < inner; j += COLUMNS) {
                columns<Bytes>(x + j, out + j, n, std::min(COLUMNS, inner - j), inner, divisor);
            }
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void columns(const T *x, T *out, Size n, Size width, Size stride,
                                  double divisor) {
        double totals[COLUMNS];
        std::fill_n(totals, width, Op::template identity<double>());
        for (Size first = 0; first < n; first += ROWS) {
            Size last = std::min(n, first + ROWS);
            for_each_vector<T, Bytes>(width, [&](auto zero, Size j) HR_INLINE {
                using V = decltype(zero);
                V part = load<V>(x + first * stride + j);
                for (Size row = first + 1; row < last; ++row) {
                    part = Op::apply(part, load<V>(x + row * stride + j));
                }
                store(out + j, part);
            });
            for (Size j = 0; j < width; ++j) totals[j] = Op::apply(totals[j], double(out[j]));
        }
        for (Size j = 0; j < width; ++j) out[j] = totals[j] / divisor;
    }
};

// Reduces in element order. The compiler vectorises these loops where that keeps the result.
template <class Op>
struct ReduceInOrder {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *__restrict x, T *__restrict out, Size outer, Size n,
                              Size inner) {
        for (Size i = 0; i < outer; ++i, out += inner) {
            if (inner == 1) {
                T result = Op::template identity<T>();
                for (Size row = 0; row < n; ++row) result = Op::apply(result, *x++);
                *out = result;
                continue;
            }
            std::fill_n(out, inner, Op::template identity<T>());
            for (Size row = 0; row < n; ++row, x += inner) {
                for (Size j = 0; j < inner; ++j) out[j] = Op::apply(out[j], x[j]);
            }
        }
    }
};

enum Reduction { SUM, MEAN, PROD, MAX, MIN };

template <class T>
void reduce(Reduction kind, const T *x, T *out, Size outer, Size n, Size inner) {
    if (kind == MAX) dispatch<Reduce<Max>>(x, out, outer, n, inner, 1.0);
    else if (kind == MIN) dispatch<Reduce<Min>>(x, out, outer, n, inner, 1.0);
    else if (kind == PROD) dispatch<ReduceInOrder<Mul>>(x, out, outer, n, inner);
    else dispatch<Reduce<Add>>(x, out, outer, n, inner, kind == MEAN ? double(n) : 1.0);
}

// Sums and products wrap around, which C++ promises only for unsigned numbers.
template <class T>
void reduce_integers(Reduction kind, const T *x, T *out, Size outer, Size n, Size inner) {
    using U = std::make_unsigned_t<T>;
    if (kind == MAX) dispatch<ReduceInOrder<Max>>(x, out, outer, n, inner);
    else if (kind == MIN) dispatch<ReduceInOrder<Min>>(x, out, outer, n, inner);
    else if (kind == PROD) dispatch<ReduceInOrder<Mul>>((const U *)x, (U *)out, outer, n, inner);
    else dispatch<ReduceInOrder<Add>>((const U *)x, (U *)out, outer, n, inner);
}

// MAX is "any" and MIN is "all". NumPy takes every byte but 0 as true.
inline void reduce_bools(Reduction kind, const uint8_t *x, uint8_t *out, Size outer, Size n,
                         Size inner) {
    if (kind == MAX) dispatch<ReduceInOrder<Max>>(x, out, outer, n, inner);
    else dispatch<ReduceInOrder<Min>>(x, out, outer, n, inner);
    for (Size i = 0; i < outer * inner; ++i) out[i] = out[i] != 0;
}

struct Normalize {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *out, Size rows, Size n, const T *terms) {
        const T *mean = terms, *factor = terms + n, *offset = terms + 2 * n;
        for (Size row = 0; row < rows; ++row, x += n, out += n) {
            for_each_vector<T, Bytes>(n, [&](auto zero, Size j) HR_INLINE {
                using V = decltype(zero);
                V centred = load<V>(x + j) - load<V>(mean + j);
                store(out + j, V(centred * load<V>(factor + j) + load<V>(offset + j)));
            });
        }
    }
};

inline void normalize(const float *x, float *out, Size rows, Size n, const float *terms) {
    dispatch<Normalize>(x, out, rows, n, terms);
}

}  // namespace hr
