// Inner loops for the elementwise functions that NumPy lacks, or would compose slowly.
// float32 is vectorised and good to about 1e-6 of the result; float64 calls the C library.
#pragma once

#include <numpy/npy_common.h>

#include <cmath>

#include "kernels/native/exp.h"

namespace hr {

// For z >= 0, as exp(-z**2) * t * P(t). P interpolates the rest at Chebyshev points.
template <class V>
inline HR_INLINE V erfc_positive(const V &value) {
    using Bits = Vector<uint32_t, sizeof(V)>;
    const V z = value > 10 ? splat<V>(10.f) : value, t = 2 / (2 + z);
    // Rounding z**2 would cost too many digits, but the square of z's first 12 bits is exact.
    const V head = (V)((Bits)z & 0xFFFFF000), rest = (head - z) * (head + z);
    const V gauss = exp_of(-head * head) * polynomial(rest, 1.f, 1.f, 1 / 2.f, 1 / 6.f, 1 / 24.f);
    return gauss * (t * polynomial(t, 0.282082159f, 0.282454962f, 0.24249425f, 0.205189347f,
                                   -0.0326891588f, 0.286999543f, -0.495058246f, 0.288369805f,
                                   -0.0598427029f));
}

struct Erfc {
    static double scalar(double x) { return std::erfc(x); }
    template <class V>
    static HR_INLINE V vectorized(const V &x) {
        const V tail = erfc_positive(magnitude(x));
        return x == 0 ? splat<V>(1.f) : x < 0 ? 2 - tail : tail;
    }
};

struct Erf {
    static double scalar(double x) { return std::erf(x); }
    template <class V>
    static HR_INLINE V vectorized(const V &x) {
        const V z = magnitude(x), far = 1 - erfc_positive(z);
        const V near = x * polynomial(x * x, 1.12837913f, -0.376123438f, 0.112803167f,
                                      -0.0267150542f, 0.00492176203f, -0.000564805987f);
        return z < 1 ? near : x < 0 ? -far : far;
    }
};

struct Sigmoid {
    static double scalar(double x) { return 1 / (1 + std::exp(-x)); }
    template <class V>
    static HR_INLINE V vectorized(const V &x) {
        return sigmoid_of(x);
    }
};

struct Elu {
    static double scalar(double x) { return x < 0 ? std::expm1(x) : x; }
    template <class V>
    static HR_INLINE V vectorized(const V &x) {
        // Near zero, exp(x) - 1 would cancel.
        const V series = x * polynomial(x, 1.f, 1 / 2.f, 1 / 6.f, 1 / 24.f, 1 / 120.f, 1 / 720.f,
                                        1 / 5040.f);
        return x < -0.35f ? exp_of(-magnitude(x)) - 1 : x < 0 ? series : x;
    }
};

struct Softplus {
    static double scalar(double x) { return (x > 0 ? x : 0) + std::log1p(std::exp(-std::abs(x))); }
    template <class V>
    static HR_INLINE V vectorized(const V &x) {
        // log(1 + e) is 2 * atanh(s), and s is at most 1/3.
        const V e = exp_of(-magnitude(x)), s = e / (2 + e);
        const V series =
            polynomial(s * s, 2.f, 2 / 3.f, 2 / 5.f, 2 / 7.f, 2 / 9.f, 2 / 11.f, 2 / 13.f);
        return (x > 0 ? x : V{}) + s * series;
    }
};

// Every element goes through a whole vector, so its result does not depend on its position.
template <class Function>
struct Float32Loop {
    template <int Bytes>
    static HR_INLINE void run(const char *x, Size x_step, char *y, Size y_step, Size n) {
        using V = Vector<float, Bytes>;
        constexpr Size L = Bytes / sizeof(float);
        const bool contiguous = x_step == sizeof(float) && y_step == sizeof(float);
        for (; contiguous && n >= L; n -= L, x += Bytes, y += Bytes) {
            store(y, Function::vectorized(load<V>(x)));
        }
        for (; n > 0; n -= L) {
            V lanes{};
            for (Size i = 0; i < L && i < n; ++i, x += x_step) lanes[i] = load<float>(x);
            lanes = Function::vectorized(lanes);
            for (Size i = 0; i < L && i < n; ++i, y += y_step) store(y, float(lanes[i]));
        }
    }
};

template <class Function>
void float32_loop(char **at, const npy_intp *size, const npy_intp *steps, void *) {
    dispatch<Float32Loop<Function>, 64>((const char *)at[0], steps[0], at[1], steps[1], *size);
}

template <class Function>
void float64_loop(char **at, const npy_intp *size, const npy_intp *steps, void *) {
    for (Size i = 0; i < *size; ++i) {
        store(at[1] + i * steps[1], Function::scalar(load<double>(at[0] + i * steps[0])));
    }
}

using InnerLoop = void (*)(char **, const npy_intp *, const npy_intp *, void *);

// A ufunc keeps a pointer to its table of loops.
template <class Function>
void *loops_of() {
    static InnerLoop loops[] = {float32_loop<Function>, float64_loop<Function>};
    return loops;
}

}  // namespace hr
