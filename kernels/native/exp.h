// A vectorised exp, for arguments that are not positive, and the sigmoid and tanh of float32.
#pragma once

#include "kernels/native/simd.h"

namespace hr {

// The layout of a float type, and the constants of its range reduction and Taylor series.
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
inline HR_INLINE V exp_series(const V &r) {
    constexpr T coefficient = inverse_factorial(Term);
    if constexpr (Term == Exponent<T>::terms) return splat<V>(coefficient);
    else return exp_series<T, Term + 1>(r) * r + coefficient;
}

// exp(x) for x <= 0 or NaN, as 2**n * exp(r) with |r| <= ln(2) / 2. Subnormal results become 0.
template <class T, int Bytes>
inline HR_INLINE Vector<T, Bytes> exp_negative(const Vector<T, Bytes> &x) {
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

template <class V>
inline HR_INLINE V magnitude(const V &x) { return x < 0 ? -x : x; }

template <class V>
inline HR_INLINE V exp_of(const V &x) { return exp_negative<float, sizeof(V)>(x); }

// Horner's rule. The coefficients start with the constant term.
template <class V, class... Rest>
inline HR_INLINE V polynomial(const V &x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) return splat<V>(first);
    else return polynomial(x, rest...) * x + first;
}

template <class V>
inline HR_INLINE V sigmoid_of(const V &x) {
    const V small = exp_of(-magnitude(x));
    return (x < 0 ? small : splat<V>(1.f)) / (1 + small);
}

// A minimax rational function up to 9, beyond which tanh rounds to 1. It is good to 6 ulp.
template <class V>
inline HR_INLINE V tanh_of(const V &x) {
    using Bits = Vector<uint32_t, sizeof(V)>;
    const Bits sign = (Bits)x & 0x80000000u;
    const V z = (V)((Bits)x ^ sign), bounded = z > 9 ? splat<V>(9.f) : z, s = bounded * bounded;
    // Past the bound, this grows with z, and so is cut to exactly 1.
    const V y = z *
                polynomial(s, 1.f, 0.133826748f, 0.00349744316f, 2.06355817e-05f, 1.33839526e-08f) /
                polynomial(s, 1.f, 0.467159957f, 0.0258843061f, 0.000328849332f, 7.79011145e-07f);
    return (V)((Bits)(y > 1 ? splat<V>(1.f) : y) | sign);
}

}  // namespace hr
