// Turns numbers into unsigned keys with the same order.
#pragma once

#include <limits>
#include <type_traits>

#include "graphs/support/base.h"

namespace hr {

template <class Bits>
inline HR_INLINE Bits float_key(Bits bits, Bits infinity) {
    constexpr Bits sign = Bits(1) << (8 * sizeof(Bits) - 1);
    Bits size = bits & ~sign;
    Bits negative = -Bits(bits >> (8 * sizeof(Bits) - 1));
    return (sign + (size ^ negative) - negative) | -Bits(size > infinity);
}

// An unsigned number in the order of the values. Zeros are equal, and NaN is the largest.
inline HR_INLINE uint16_t sort_key(Half x) { return float_key<uint16_t>(x.bits, 0x7c00); }
inline HR_INLINE uint32_t sort_key(float x) { return float_key(load<uint32_t>(&x), 0x7f800000u); }
inline HR_INLINE uint64_t sort_key(double x) {
    return float_key(load<uint64_t>(&x), uint64_t(0x7ff) << 52);
}
template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
inline HR_INLINE auto sort_key(T x) {
    using Bits = std::make_unsigned_t<T>;
    return Bits(Bits(x) - Bits(std::numeric_limits<T>::min()));
}

}  // namespace hr
