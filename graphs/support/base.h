// The types and macros that all of the native code uses. Everything is in the namespace `hr`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Forces inlining. It lacks the keyword `inline` so that a lambda can take it too; a function
// outside a class needs both.
#define HR_INLINE __attribute__((always_inline))
#define HR_NOINLINE __attribute__((noinline))
#define HR_UNROLL _Pragma("GCC unroll 32")
#define HR_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define HR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// Every function that takes or returns a vector is inlined, so none has a calling convention.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace hr {

// A count, an index or a stride. It is the same type as Py_ssize_t and npy_intp.
using Size = std::ptrdiff_t;

// A float16, for which C++17 has no type.
struct Half {
    uint16_t bits;
};

// Reads a number or a vector from an address of any alignment.
template <class T>
inline HR_INLINE T load(const void *from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
inline HR_INLINE void store(void *to, const T &value) {
    std::memcpy(to, &value, sizeof value);
}

}  // namespace hr
