// Short vectors for the dense loops, through the vector extension of GCC and Clang.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#define HR_INLINED __attribute__((always_inline))
#define HR_INLINE inline HR_INLINED

// These loops, like BLAS, promise no order of rounding, so they may fuse multiplies with adds.
#if defined(__clang__)
#define HR_FUSED
#else
#define HR_FUSED __attribute__((optimize("fp-contract=fast")))
#endif

// Every function that takes or returns a vector is inlined, so none has a calling convention.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace simd {

using Size = std::ptrdiff_t;

// A loop is a struct with `template <int Bytes> static void run(...)`, where Bytes is the width
// of a register. `dispatch` compiles it once for each width, and picks by the running processor.
#if defined(__x86_64__)
template <class Loop, class... Args>
HR_FUSED __attribute__((target("avx2,fma"))) void run_wide(Args... args) {
    Loop::template run<32>(args...);
}
inline bool wide_registers = (__builtin_cpu_init(),
                              __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));
#else
inline bool wide_registers = false;
#endif

template <class Loop, class... Args>
void dispatch(Args... args) {
#if defined(__x86_64__)
    if (wide_registers) return run_wide<Loop>(args...);
#endif
    Loop::template run<16>(args...);
}

template <class T, int Bytes>
struct VectorOf {
    typedef T type __attribute__((vector_size(Bytes)));
};
template <class T, int Bytes>
using Vector = typename VectorOf<T, Bytes>::type;

template <class V, class T>
HR_INLINE V load(const T *from) {
    V value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class V, class T>
HR_INLINE void store(T *to, const V &value) {
    std::memcpy(to, &value, sizeof value);
}

// `value` in every lane. V may also be T itself.
template <class V, class T>
HR_INLINE V splat(T value) {
    return value - V{};
}

// Covers `n` columns with calls of `body(V(), first_column)`, where V is the widest vector that
// fits, or T. The last vector may overlap the one before, so `body` must not read what it writes.
template <class T, int Bytes, class Body>
HR_INLINE void each_vector(Size n, const Body &body) {
    constexpr Size L = Bytes / sizeof(T);
    if (n >= L) {
        for (Size i = 0; i < n; i += L) body(Vector<T, Bytes>{}, i < n - L ? i : n - L);
    } else if constexpr (Bytes > 16) {
        each_vector<T, Bytes / 2>(n, body);
    } else {
        for (Size i = 0; i < n; ++i) body(T{}, i);
    }
}

// Each way to combine values works on vectors and on single numbers alike.
struct Add {
    template <class T>
    static constexpr T start() { return 0; }
    template <class V>
    static HR_INLINE V apply(const V &a, const V &b) { return a + b; }
};

struct Times {
    template <class T>
    static constexpr T start() { return 1; }
    template <class V>
    static HR_INLINE V apply(const V &a, const V &b) { return a * b; }
};

// The larger or the smaller value, or a NaN from either side.
template <bool Larger>
struct Extreme {
    template <class T>
    static constexpr T start() {
        using Limits = std::numeric_limits<T>;
        if (Limits::has_infinity) return Larger ? -Limits::infinity() : Limits::infinity();
        return Larger ? Limits::lowest() : Limits::max();
    }
    template <class V>
    static HR_INLINE V apply(const V &a, const V &b) {
        if constexpr (std::is_floating_point_v<V>) {
            // On plain floats this would compile to a branch, which the data would mispredict.
            return apply(splat<Vector<V, 16>>(a), splat<Vector<V, 16>>(b))[0];
        } else {
            V chosen = (Larger ? b > a : b < a) ? b : a;
            return b != b ? b : chosen;
        }
    }
};
using Largest = Extreme<true>;
using Smallest = Extreme<false>;

// Combines the lanes of one vector, by halves.
template <class Op, class T, int Bytes>
HR_INLINE T across(const Vector<T, Bytes> &lanes) {
    if constexpr (Bytes == 2 * sizeof(T)) {
        return Op::apply(T(lanes[0]), T(lanes[1]));
    } else {
        Vector<T, Bytes / 2> halves[2];
        std::memcpy(halves, &lanes, Bytes);
        return across<Op, T, Bytes / 2>(Op::apply(halves[0], halves[1]));
    }
}

// Combines `n` adjacent values.
template <class Op, int Bytes, class T>
HR_INLINE T fold(const T *x, Size n) {
    using V = Vector<T, Bytes>;
    constexpr Size L = Bytes / sizeof(T);
    T result = Op::template start<T>();
    Size i = 0;
    if (n >= L) {
        V a = splat<V>(result);
        if (n >= 4 * L) {
            V b = a, c = a, d = a;
            for (; i + 4 * L <= n; i += 4 * L) {
                a = Op::apply(a, load<V>(x + i));
                b = Op::apply(b, load<V>(x + i + L));
                c = Op::apply(c, load<V>(x + i + 2 * L));
                d = Op::apply(d, load<V>(x + i + 3 * L));
            }
            a = Op::apply(Op::apply(a, b), Op::apply(c, d));
        }
        for (; i + L <= n; i += L) a = Op::apply(a, load<V>(x + i));
        result = across<Op, T, Bytes>(a);
    }
    for (Size rest = 0; rest < L - 1 && i < n; ++rest) result = Op::apply(result, x[i++]);
    return result;
}

// Rounding errors grow with the length of a sum, so a long one goes on in double after this many.
constexpr Size BLOCK = 1024;

template <class Op, int Bytes, class T>
HR_INLINE double fold_long(const T *x, Size n) {
    if (n <= BLOCK) return fold<Op, Bytes>(x, n);
    double result = Op::template start<double>();
    for (Size i = 0; i < n; i += BLOCK) {
        result = Op::apply(result, double(fold<Op, Bytes>(x + i, n - i < BLOCK ? n - i : BLOCK)));
    }
    return result;
}

}  // namespace simd
