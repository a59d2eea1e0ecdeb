// Softmax of each row of a matrix.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/native/exp.h"
#include "kernels/native/parallel.h"
#include "kernels/native/simd.h"

namespace hr {

// Rows go in groups that fit the cache, so that short ones still fill the vectors of `exp`.
struct Softmax {
    static constexpr Size GROUP = 1024, SHORT = 16;

    template <int Bytes, class T>
    static HR_INLINE void run(const T *x, T *out, Size rows, Size n, bool log) {
        if (n < SHORT) return short_rows<Bytes>(x, out, rows, n, log);
        Size step = std::max<Size>(1, GROUP / n);
        T maxima[GROUP / SHORT];
        for (Size first = 0; first < rows; first += step, x += step * n, out += step * n) {
            Size count = std::min(step, rows - first);
            for (Size row = 0; row < count; ++row) maxima[row] = fold<Max, Bytes>(x + row * n, n);
            for (Size row = 0; row < count; ++row) {
                affine<Bytes>(x + row * n, out + row * n, n, maxima[row], T(1), T(0));
            }
            exponentiate<Bytes>(out, count * n);
            for (Size row = 0; row < count; ++row) {
                T *y = out + row * n;
                T total = fold_long<Add, Bytes>(y, n);
                if (log) affine<Bytes>(x + row * n, y, n, maxima[row], T(1), std::log(total));
                else affine<Bytes>(y, y, n, T(0), 1 / total, T(0));
            }
        }
    }

    // Very short rows are transposed, so that each lane of a vector holds one row.
    template <int Bytes, class T>
    static HR_INLINE void short_rows(const T *x, T *out, Size rows, Size n, bool log) {
        using V = Vector<T, Bytes>;
        constexpr Size L = Bytes / sizeof(T), PANEL = 8 * L;
        T columns[SHORT][PANEL];
        for (Size first = 0; first < rows; first += PANEL, x += PANEL * n, out += PANEL * n) {
            Size count = std::min(PANEL, rows - first);
            for (Size j = 0; j < n; ++j) {
                store(columns[j] + (count - 1) / L * L, V{});
                for (Size row = 0; row < count; ++row) columns[j][row] = x[row * n + j];
            }
            for (Size row = 0; row < count; row += L) {
                V max = load<V>(columns[0] + row), total{};
                for (Size j = 1; j < n; ++j) max = Max::apply(max, load<V>(columns[j] + row));
                for (Size j = 0; j < n; ++j) {
                    V shifted = load<V>(columns[j] + row) - max;
                    V power = exp_negative<T, Bytes>(shifted);
                    total += power;
                    store(columns[j] + row, log ? shifted : power);
                }
                V scale = log ? splat<V>(T(1)) : 1 / total, offset{};
                for (Size lane = 0; log && lane < L; ++lane) offset[lane] = std::log(total[lane]);
                for (Size j = 0; j < n; ++j) {
                    store(columns[j] + row, load<V>(columns[j] + row) * scale - offset);
                }
            }
            for (Size j = 0; j < n; ++j) {
                for (Size row = 0; row < count; ++row) out[row * n + j] = columns[j][row];
            }
        }
    }

    // y = (x - shift) * scale - offset
    template <int Bytes, class T>
    static HR_INLINE void affine(const T *x, T *y, Size n, T shift, T scale, T offset) {
        constexpr Size L = Bytes / sizeof(T);
        Size i = 0;
        for (; i + L <= n; i += L) {
            store(y + i, (load<Vector<T, Bytes>>(x + i) - shift) * scale - offset);
        }
        for (Size rest = 0; rest < L - 1 && i < n; ++rest, ++i) {
            y[i] = (x[i] - shift) * scale - offset;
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
static void softmax_here(const T *x, T *out, Size rows, Size n, bool log) {
    // A short row would not fill the widest vectors.
    if (n < 64) dispatch<Softmax>(x, out, rows, n, log);
    else dispatch<Softmax, 64>(x, out, rows, n, log);
}

template <class T>
static void softmax(const T *x, T *out, Size rows, Size n, bool log, int threads) {
    parallel_for(threads, rows, rows * n, [&](Size row, Size end) {
        softmax_here(x + row * n, out + row * n, end - row, n, log);
    });
}

}  // namespace hr
