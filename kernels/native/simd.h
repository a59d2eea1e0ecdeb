// Short vectors for the dense loops, through the vector extension of GCC and Clang.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <type_traits>

#include "graphs/support/base.h"

// These loops, like BLAS, promise no order of rounding, so they may fuse multiplies with adds.
#if defined(__clang__)
#define HR_ALLOW_FMA
#else
#define HR_ALLOW_FMA __attribute__((optimize("fp-contract=fast")))
#endif

namespace hr {

// The widest registers that this processor has. Tests narrow them with HEADRACE_VECTOR_BYTES.
static const int VECTOR_BYTES = [] {
    int widest = 16;
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        widest = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") ? 64 : 32;
    }
#endif
    const char *limit = std::getenv("HEADRACE_VECTOR_BYTES");
    return limit ? std::clamp(std::atoi(limit), 16, widest) : widest;
}();

constexpr int vector_registers([[maybe_unused]] int bytes) {
#if defined(__aarch64__)
    return 32;
#else
    return bytes == 64 ? 32 : 16;
#endif
}

// A loop is a struct with `template <int Bytes> static void run(...)`, where Bytes is the width
// of a register. `Compiled<Bytes>::run` is that loop in the instructions of that width.
template <int Bytes>
struct Compiled;
#define HR_COMPILE_FOR(bytes, ...)                                           \
    template <>                                                              \
    struct Compiled<bytes> {                                                 \
        template <class Loop, class... Args>                                 \
        HR_ALLOW_FMA __VA_ARGS__ static void run(Args... args) {             \
            Loop::template run<bytes>(args...);                              \
        }                                                                    \
    }
HR_COMPILE_FOR(16, );
#if defined(__x86_64__)
HR_COMPILE_FOR(32, __attribute__((target("avx2,fma"))));
HR_COMPILE_FOR(64, __attribute__((target("avx2,fma,avx512f,avx512dq,avx512vl"))));
#endif
#undef HR_COMPILE_FOR

// Runs the widest form that the processor has. A loop that waits for memory gains nothing from
// 64 bytes, so only one that asks is compiled for them.
template <class Loop, int Widest = 32, class... Args>
static void dispatch(Args... args) {
#if defined(__x86_64__)
    if constexpr (Widest >= 64) {
        if (VECTOR_BYTES >= 64) return Compiled<64>::run<Loop>(args...);
    }
    if (VECTOR_BYTES >= 32) return Compiled<32>::run<Loop>(args...);
#endif
    Compiled<16>::run<Loop>(args...);
}

template <int N>
using Constant = std::integral_constant<int, N>;

template <class T, int Bytes>
struct VectorOf {
    typedef T type __attribute__((vector_size(Bytes)));
};
template <class T, int Bytes>
using Vector = typename VectorOf<T, Bytes>::type;

// `value` in every lane. V may also be T itself.
template <class V, class T>
inline HR_INLINE V splat(T value) {
    return value - V{};
}

// Wraps the inner of two nested choices. GCC would merge them, and then take the lanes of a 64-byte
// vector one by one.
template <class V>
inline HR_INLINE V settled(V value) {
#if defined(__x86_64__) && !defined(__clang__)
    if constexpr (sizeof(V) == 64) __asm__("" : "+v"(value));
#endif
    return value;
}

// Covers `n` columns with calls of `body(V(), first_column)`, where V is the widest vector that
// fits, or T. The last vector may overlap the one before, so `body` must not read what it writes.
template <class T, int Bytes, class Body>
inline HR_INLINE void for_each_vector(Size n, const Body &body) {
    constexpr Size L = Bytes / sizeof(T);
    if (n >= L) {
        for (Size i = 0; i < n; i += L) body(Vector<T, Bytes>{}, i < n - L ? i : n - L);
    } else if constexpr (Bytes > 16) {
        for_each_vector<T, Bytes / 2>(n, body);
    } else {
        for (Size i = 0; i < n; ++i) body(T{}, i);
    }
}

// The operators of reductions. Each works on vectors and on scalars alike.
struct Add {
    template <class T>
    static constexpr T identity() { return 0; }
    template <class V>
    static HR_INLINE V apply(const V &a, const V &b) { return a + b; }
};

struct Mul {
    template <class T>
    static constexpr T identity() { return 1; }
    template <class V>
    static HR_INLINE V apply(const V &a, const V &b) { return a * b; }
};

// The larger or the smaller value, or a NaN from either side.
template <bool Larger>
struct Extreme {
    template <class T>
    static constexpr T identity() {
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
            const V chosen = settled((Larger ? b > a : b < a) ? b : a);
            return b != b ? b : chosen;
        }
    }
};
using Max = Extreme<true>;
using Min = Extreme<false>;

// Reduces the lanes of one vector to a scalar, halving it at each step.
template <class Op, class T, int Bytes>
inline HR_INLINE T reduce_lanes(const Vector<T, Bytes> &lanes) {
    if constexpr (Bytes == 2 * sizeof(T)) {
        return Op::apply(T(lanes[0]), T(lanes[1]));
    } else {
        Vector<T, Bytes / 2> halves[2];
        std::memcpy(halves, &lanes, Bytes);
        return reduce_lanes<Op, T, Bytes / 2>(Op::apply(halves[0], halves[1]));
    }
}

// Reduces `n` contiguous values.
template <class Op, int Bytes, class T>
inline HR_INLINE T fold(const T *x, Size n) {
    using V = Vector<T, Bytes>;
    constexpr Size L = Bytes / sizeof(T);
    T result = Op::template identity<T>();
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
        result = reduce_lanes<Op, T, Bytes>(a);
    }
    for (Size rest = 0; rest < L - 1 && i < n; ++rest) result = Op::apply(result, x[i++]);
    return result;
}

// Rounding errors grow with the length of a sum, so blocks of this size are combined in double.
constexpr Size FOLD_BLOCK = 1024;

template <class Op, int Bytes, class T>
inline HR_INLINE double fold_long(const T *x, Size n) {
    if (n <= FOLD_BLOCK) return fold<Op, Bytes>(x, n);
    double result = Op::template identity<double>();
    for (Size i = 0; i < n; i += FOLD_BLOCK) {
        const Size count = n - i < FOLD_BLOCK ? n - i : FOLD_BLOCK;
        result = Op::apply(result, double(fold<Op, Bytes>(x + i, count)));
    }
    return result;
}

}  // namespace hr
