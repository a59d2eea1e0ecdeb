// Runs consecutive arithmetic instructions of a formula together, on strips held in registers.
//
// The strip is an accumulator: each link combines it with one operand in memory, so a result that
// only the next instruction reads is never stored. Each link is one IEEE operation, as in NumPy's
// loops, so the bits are NumPy's.
//
//     (a * b + c) * d     load a, multiply b, add c, multiply d, store
#pragma once

#include <cmath>

#include "kernels/native/simd.h"

namespace hr {

// Each "FROM" or "INTO" form has the accumulator as its second operand.
enum Opcode {
    LOAD, ADD, MULTIPLY, SUBTRACT, SUBTRACT_FROM, DIVIDE, DIVIDE_INTO, MAXIMUM, MAXIMUM_FROM,
    MINIMUM, MINIMUM_FROM, STORE, NEGATE, ABSOLUTE, SQUARE, SQUARE_ROOT,
};

struct Link {
    Opcode opcode;
    int value;
};

// Where a value's block is. One that is not `dense` is a single number.
struct Place {
    char *data;
    bool dense;
};

template <class T>
struct Chain {
    template <int Bytes>
    static HR_INLINE void run(const Link *first, const Link *last, const Place *places,
                              Size count) {
        Size at = strips<Vector<T, Bytes>, 8>(first, last, places, 0, count);
        if (at < count) at = strips<Vector<T, Bytes>, 1>(first, last, places, at, count);
        if constexpr (Bytes > 16) {
            if (at < count) at = strips<Vector<T, 16>, 1>(first, last, places, at, count);
        }
        if (at < count) strips<Vector<T, sizeof(T)>, 1>(first, last, places, at, count);
    }

    // Covers whole strips of N vectors from `at` on, and returns where they end.
    template <class V, int N>
    static HR_INLINE Size strips(const Link *first, const Link *last, const Place *places, Size at,
                                 Size count) {
        using Bits = Vector<std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>, sizeof(V)>;
        constexpr Size L = sizeof(V) / sizeof(T);
        for (; at + N * L <= count; at += N * L) {
            V strip[N] = {};
            for (const Link *link = first; link < last; ++link) {
                const Place place = places[link->value];
                T *memory = reinterpret_cast<T *>(place.data) + (place.dense ? at : 0);
                // Hiding the sum keeps the compiler from holding an offset for each vector on the
                // stack.
                asm("" : "+r"(memory));
                const auto each = [&](auto f) HR_INLINE {
                    HR_UNROLL for (V &x : strip) x = f(x);
                };
                const auto with = [&](auto f) HR_INLINE {
                    if (place.dense) {
                        HR_UNROLL for (int i = 0; i < N; ++i) {
                            strip[i] = f(strip[i], load<V>(memory + i * L));
                        }
                    } else {
                        const V y = splat<V>(*memory);
                        HR_UNROLL for (V &x : strip) x = f(x, y);
                    }
                };
#define HR_BINARY(code, result)                                                          \
    case code:                                                                           \
        with([&]([[maybe_unused]] const V &x, const V &y) HR_INLINE { return result; }); \
        break
#define HR_UNARY(code, result) \
    case code: each([&](const V &x) HR_INLINE { return result; }); break
                switch (link->opcode) {
                    HR_BINARY(LOAD, y);
                    HR_BINARY(ADD, x + y);
                    HR_BINARY(MULTIPLY, x * y);
                    HR_BINARY(SUBTRACT, x - y);
                    HR_BINARY(SUBTRACT_FROM, y - x);
                    HR_BINARY(DIVIDE, x / y);
                    HR_BINARY(DIVIDE_INTO, y / x);
                    HR_BINARY(MAXIMUM, larger(x, y));
                    HR_BINARY(MAXIMUM_FROM, larger(y, x));
                    HR_BINARY(MINIMUM, smaller(x, y));
                    HR_BINARY(MINIMUM_FROM, smaller(y, x));
                    HR_UNARY(NEGATE, -x);
                    HR_UNARY(ABSOLUTE, (V)((Bits)x << 1 >> 1));
                    HR_UNARY(SQUARE, x * x);
                    HR_UNARY(SQUARE_ROOT, square_root(x));
                    case STORE:
                        HR_UNROLL for (int i = 0; i < N; ++i) store(memory + i * L, strip[i]);
                        break;
                    default: __builtin_unreachable();
                }
#undef HR_BINARY
#undef HR_UNARY
            }
        }
        return at;
    }

    // A NaN from either side wins. GCC would join two nested selects of `x` into one, whose mask it
    // then computes lane by lane for AVX-512.
    template <class V>
    static HR_INLINE V larger(const V &x, const V &y) {
        const V other = x != x ? x : y;
        return x > other ? x : other;
    }

    template <class V>
    static HR_INLINE V smaller(const V &x, const V &y) {
        const V other = x != x ? x : y;
        return x < other ? x : other;
    }

    // Compilers turn this loop into the one vector instruction.
    template <class V>
    static HR_INLINE V square_root(const V &x) {
        T lanes[sizeof(V) / sizeof(T)];
        store(lanes, x);
        for (T &lane : lanes) lane = std::sqrt(lane);
        return load<V>(lanes);
    }
};

}  // namespace hr
