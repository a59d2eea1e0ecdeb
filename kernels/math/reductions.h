// Reduction of the middle axis of an [outer, n, inner] block, and normalisation of rows.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/native/parallel.h"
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
                *out = of_row<Bytes>(x + i * n, n);
                continue;
            }
            std::fill_n(out, inner, Op::template identity<T>());
            for (Size row = 0; row < n; ++row, x += inner) {
                for (Size j = 0; j < inner; ++j) out[j] = Op::apply(out[j], x[j]);
            }
        }
    }

    template <int Bytes, class T>
    static HR_INLINE T of_row(const T *x, Size n) {
        // The order cannot change a result of integers, and `fold` keeps several vectors going.
        if constexpr (std::is_integral_v<T> && sizeof(T) == 8) return fold<Op, Bytes>(x, n);
        T result = Op::template identity<T>();
        for (Size i = 0; i < n; ++i) result = Op::apply(result, x[i]);
        return result;
    }
};

enum Reduction { SUM, MEAN, PROD, MAX, MIN };

constexpr Size SLAB = 1 << 15;

// Reduces a block too tall for one thread as slabs of fixed height, whose results are then
// combined.
template <class Op, class T>
static void reduce_slabs(const T *x, T *out, Size outer, Size n, Size inner, double divisor,
                         int threads) {
    const Size height = std::max<Size>(SLAB / inner, 128), slabs = (n + height - 1) / height;
    std::vector<T> parts(outer * slabs * inner);
    parallel_for(threads, outer * slabs, outer * n * inner / 2, [&](Size i, Size end) {
        for (; i < end; ++i) {
            const Size row = i % slabs * height;
            const T *from = x + (i / slabs * n + row) * inner;
            dispatch<Reduce<Op>>(from, &parts[i * inner], Size(1), std::min(height, n - row), inner,
                                 1.0);
        }
    });
    dispatch<Reduce<Op>>((const T *)parts.data(), out, outer, slabs, inner, divisor);
}

template <class T>
static void reduce(Reduction kind, const T *x, T *out, Size outer, Size n, Size inner,
                   int threads) {
    const auto run = [&](auto op) {
        using Op = decltype(op);
        const double divisor = kind == MEAN ? double(n) : 1.0;
        if (outer < 16 && n > 128 && n * inner >= 2 * SLAB) {
            return reduce_slabs<Op>(x, out, outer, n, inner, divisor, threads);
        }
        parallel_for(threads, outer, outer * n * inner / 2, [&](Size i, Size end) {
            dispatch<Reduce<Op>>(x + i * n * inner, out + i * inner, end - i, n, inner, divisor);
        });
    };
    if (kind == MAX) return run(Max());
    if (kind == MIN) return run(Min());
    if (kind != PROD) return run(Add());
    const GilRelease released(outer * n * inner);
    dispatch<ReduceInOrder<Mul>>(x, out, outer, n, inner);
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
    const auto run = [kind](auto... arguments) {
        if (kind == MAX) dispatch<ReduceInOrder<Max>>(arguments...);
        else dispatch<ReduceInOrder<Min>>(arguments...);
    };
    // A long row is read only up to the part that settles its answer.
    constexpr Size PART = 4096, ONE = 1;
    if (inner == 1 && n > PART) {
        for (Size i = 0; i < outer; ++i) {
            for (Size j = 0; j < n && (!j || bool(out[i]) == (kind == MIN)); j += PART) {
                run(x + i * n + j, out + i, ONE, std::min(PART, n - j), ONE);
            }
        }
    } else {
        run(x, out, outer, n, inner);
    }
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

template <class T>
struct Standardization {
    bool centred;
    double epsilon;
    // One for each column, or null.
    const T *gain, *offset;
    // Unless null, each row's mean and variance are written here.
    T *moments;
};

// Layer norm. The variance is that of the centred row, which cannot cancel.
struct Standardize {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *out, Size row, Size end, Size n,
                              const Standardization<T> s) {
        for (x += row * n, out += row * n; row < end; ++row, x += n, out += n) {
            const T mean = s.centred ? fold_long<Add, Bytes>(x, n) / n : 0;
            for_each_vector<T, Bytes>(n, [&](auto zero, Size j) HR_INLINE {
                const auto centred = load<decltype(zero)>(x + j) - mean;
                store(out + j, centred * centred);
            });
            const T variance = fold_long<Add, Bytes>(out, n) / n;
            const T scale = 1 / std::sqrt(variance + T(s.epsilon));
            if (s.moments) s.moments[2 * row] = mean, s.moments[2 * row + 1] = variance;
            for_each_vector<T, Bytes>(n, [&](auto zero, Size j) HR_INLINE {
                using V = decltype(zero);
                const V y = (load<V>(x + j) - mean) * scale;
                store(out + j, s.gain ? V(y * load<V>(s.gain + j) + load<V>(s.offset + j)) : y);
            });
        }
    }
};

template <class T>
static void standardize(const T *x, T *out, Size rows, Size n, bool centred, double epsilon,
                        const T *gain, const T *offset, T *moments, int threads) {
    const Standardization<T> settings{centred, epsilon, gain, offset, moments};
    parallel_for(threads, rows, rows * n, [&](Size row, Size end) {
        dispatch<Standardize>(x, out, row, end, n, settings);
    });
}

}  // namespace hr
