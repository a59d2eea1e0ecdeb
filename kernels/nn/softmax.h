// Softmax of each row of a matrix.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/native/simd.h"

namespace simd {

template <class T>
struct Exponent;
template <>
struct Exponent<float> {
    using Bits = uint32_t;
    static constexpr int fraction = 23, bias = 127, terms = 7;
    static constexpr float lowest = -87.33654f, ln2_high = 0.693359375f, ln2_low = -2.12194440e-4f;
};
template <>
struct Exponent<double> {
    using Bits = uint64_t;
    static constexpr int fraction = 52, bias = 1023, terms = 13;
    static constexpr double lowest = -708.396418532264, ln2_high = 6.93147180369123816490e-01,
                            ln2_low = 1.90821492927058770002e-10;
};

constexpr double inverse_factorial(int n) { return n < 2 ? 1 : inverse_factorial(n - 1) / n; }

template <class T, int Term, class V>
HR_INLINE V exp_series(const V &r) {
    constexpr T coefficient = inverse_factorial(Term);
    if constexpr (Term == Exponent<T>::terms) return splat<V>(coefficient);
    else return exp_series<T, Term + 1>(r) * r + coefficient;
}

// exp(x) for x <= 0 or NaN, as 2**n * exp(r) with |r| <= ln(2) / 2. Subnormal results become 0.
template <class T, int Bytes>
HR_INLINE Vector<T, Bytes> exp_negative(const Vector<T, Bytes> &x) {
    using E = Exponent<T>;
    using V = Vector<T, Bytes>;
    using Bits = Vector<typename E::Bits, Bytes>;
    // Adding this rounds to an integer, which is then in the low bits.
    constexpr T rounder = T(typename E::Bits(3) << (E::fraction - 1));
    V safe = x < E::lowest ? V{} : x;
    V shifted = safe * T(1.4426950408889634) + rounder;
    V n = shifted - rounder;
    V r = safe - n * E::ln2_high - n * E::ln2_low;
    V power = (V)(((Bits)shifted + E::bias) << E::fraction);
    return x < E::lowest ? V{} : exp_series<T, 0>(r) * power;
}

// Rows go in groups that fit the cache, so that short ones still fill the vectors of `exp`.
struct Softmax {
    static constexpr Size GROUP = 1024, SHORT = 16;

    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *out, Size rows, Size n, bool log) {
        if (n < SHORT) return short_rows<Bytes>(x, out, rows, n, log);
        Size step = std::max<Size>(1, GROUP / n);
        T tops[GROUP / SHORT];
        for (Size first = 0; first < rows; first += step, x += step * n, out += step * n) {
            Size count = std::min(step, rows - first);
            for (Size row = 0; row < count; ++row) tops[row] = fold<Largest, Bytes>(x + row * n, n);
            for (Size row = 0; row < count; ++row) {
                map<Bytes>(x + row * n, out + row * n, n, tops[row], T(1), T(0));
            }
            exponentiate<Bytes>(out, count * n);
            for (Size row = 0; row < count; ++row) {
                T *y = out + row * n;
                T total = fold_long<Add, Bytes>(y, n);
                if (log) map<Bytes>(x + row * n, y, n, tops[row], T(1), std::log(total));
                else map<Bytes>(y, y, n, T(0), 1 / total, T(0));
            }
        }
    }

    // Very short rows are turned on their side, so that each lane of a vector has one of them.
    template <int Bytes, class T>
    static HR_INLINE void short_rows(const T *x, T *out, Size rows, Size n, bool log) {
        using V = Vector<T, Bytes>;
        constexpr Size L = Bytes / sizeof(T), BAND = 8 * L;
        T columns[SHORT][BAND];
        for (Size first = 0; first < rows; first += BAND, x += BAND * n, out += BAND * n) {
            Size count = std::min(BAND, rows - first);
            for (Size j = 0; j < n; ++j) {
                store(columns[j] + (count - 1) / L * L, V{});
                for (Size row = 0; row < count; ++row) columns[j][row] = x[row * n + j];
            }
            for (Size row = 0; row < count; row += L) {
                V top = load<V>(columns[0] + row), total{};
                for (Size j = 1; j < n; ++j) top = Largest::apply(top, load<V>(columns[j] + row));
                for (Size j = 0; j < n; ++j) {
                    V shifted = load<V>(columns[j] + row) - top;
                    V power = exp_negative<T, Bytes>(shifted);
                    total += power;
                    store(columns[j] + row, log ? shifted : power);
                }
                V scale = log ? splat<V>(T(1)) : 1 / total, drop{};
                for (Size lane = 0; log && lane < L; ++lane) drop[lane] = std::log(total[lane]);
                for (Size j = 0; j < n; ++j) {
                    store(columns[j] + row, load<V>(columns[j] + row) * scale - drop);
                }
            }
            for (Size j = 0; j < n; ++j) {
                for (Size row = 0; row < count; ++row) out[row * n + j] = columns[j][row];
            }
        }
    }

    // y = (x - shift) * scale - drop
    template <int Bytes, class T>
    static HR_INLINE void map(const T *x, T *y, Size n, T shift, T scale, T drop) {
        constexpr Size L = Bytes / sizeof(T);
        Size i = 0;
        for (; i + L <= n; i += L) {
            store(y + i, (load<Vector<T, Bytes>>(x + i) - shift) * scale - drop);
        }
        for (Size rest = 0; rest < L - 1 && i < n; ++rest, ++i) {
            y[i] = (x[i] - shift) * scale - drop;
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void exponentiate(T *y, Size n) {
        using V = Vector<T, Bytes>;
        constexpr Size L = Bytes / sizeof(T);
        Size i = 0;
        for (; i + L <= n; i += L) store(y + i, exp_negative<T, Bytes>(load<V>(y + i)));
        if (i < n) {
            V rest{};
            std::memcpy(&rest, y + i, (n - i) * sizeof(T));
            rest = exp_negative<T, Bytes>(rest);
            std::memcpy(y + i, &rest, (n - i) * sizeof(T));
        }
    }
};

template <class T>
void softmax(const T *x, T *out, Size rows, Size n, bool log) {
    dispatch<Softmax>(x, out, rows, n, log);
}

}  // namespace simd
