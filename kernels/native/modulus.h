// The remainder by one divisor, many times over: a 64-bit division takes up to 90 cycles.
#pragma once

#include <cstdint>

namespace hr {

// Barrett reduction. The estimate of the quotient is at most 1 too small.
class Modulus {
  public:
    // A divisor of 0 leaves every value as it is.
    explicit Modulus(uint64_t divisor = 0)
        : divisor_(divisor), inverse_(divisor ? UINT64_MAX / divisor : 0) {}

    uint64_t of(uint64_t value) const {
        const uint64_t rest = value - uint64_t(__uint128_t(value) * inverse_ >> 64) * divisor_;
        return rest >= divisor_ ? rest - divisor_ : rest;
    }

  private:
    uint64_t divisor_, inverse_;
};

}  // namespace hr
