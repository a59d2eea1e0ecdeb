// The string hashes of TensorFlow's ops. Saved models depend on their values, which never change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "kernels/native/modulus.h"
#include "kernels/native/parallel.h"

namespace hr::hashes {

using Bytes = const unsigned char *;
using std::size_t;
using std::uint64_t;

// The first `count` bytes, 8 at most, as a little-endian number.
inline uint64_t word(Bytes at, size_t count = 8) {
    uint64_t value = 0;
    std::memcpy(&value, at, count);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap64(value);
#endif
    return value;
}

// As `word`, for a count known only at run time, where memcpy would be a call.
inline uint64_t tail(Bytes at, size_t count) {
    uint64_t value = 0;
    while (count--) value = value << 8 | at[count];
    return value;
}

inline uint64_t right(uint64_t x, int bits) { return x >> bits | x << (64 - bits); }
inline uint64_t left(uint64_t x, int bits) { return right(x, 64 - bits); }
inline uint64_t fold(uint64_t x) { return x ^ x >> 47; }

// Geoff Pike's FarmHash, in the variant "na".
namespace farm {

constexpr uint64_t K0 = 0xc3a5c85c97cb3127, K1 = 0xb492b66fbe98f273, K2 = 0x9ae16a3b2f90404f;

inline uint64_t mix(uint64_t u, uint64_t v, uint64_t factor) {
    return fold((v ^ fold((u ^ v) * factor)) * factor) * factor;
}

inline uint64_t either(bool first, uint64_t a, uint64_t b) {
    return b ^ ((a ^ b) & -uint64_t(first));
}

// It has three forms, by the size. A branch on a word's size would often be mispredicted, so all
// are computed, and those that do not apply read a blank.
inline HR_INLINE uint64_t up_to_16(Bytes s, size_t size) {
    static const unsigned char BLANK[32] = {};
    const auto text_if = [s](bool fits) HR_INLINE {
        return Bytes(either(fits, uintptr_t(s), uintptr_t(BLANK + 8)));
    };
    const Bytes s4 = text_if(size >= 4), s8 = text_if(size >= 8);
    const uint64_t factor = K2 + 2 * size, a = word(s8) + K2, b = word(s8 + size - 8);
    const uint64_t u = either(size >= 8, right(b, 37) * factor + a, size + (word(s4, 4) << 3));
    const uint64_t v = either(size >= 8, (right(a, 25) + b) * factor, word(s4 + size - 4, 4));
    const uint64_t y = s[0] + (s[size / 2] << 8), z = size + (s[size - 1] << 2);
    return either(size >= 4, mix(u, v, factor), fold((y * K2) ^ (z * K0)) * K2);
}

// For no bytes, or 17 to 64.
inline uint64_t up_to_64(Bytes s, size_t size) {
    const uint64_t factor = K2 + 2 * size;
    const Bytes end = s + size;
    if (size == 0) return K2;
    const uint64_t a = word(s) * (size <= 32 ? K1 : K2), b = word(s + 8);
    const uint64_t c = word(end - 8) * factor, d = word(end - 16) * K2;
    const uint64_t y = right(a + b, 43) + right(c, 30) + d;
    const uint64_t z = mix(y, a + right(b + K2, 18) + c, factor);
    if (size <= 32) return z;
    const uint64_t e = word(s + 16) * factor, f = word(s + 24);
    const uint64_t g = (y + word(end - 32)) * factor, h = (z + word(end - 24)) * factor;
    return mix(right(e + f, 43) + right(g, 30) + h, e + right(f + a, 18) + g, factor);
}

struct Pair {
    uint64_t first, second;
};

inline Pair absorb_32(Bytes s, uint64_t a, uint64_t b) {
    const uint64_t last = word(s + 24), before = a + word(s);
    const uint64_t after = before + word(s + 8) + word(s + 16);
    return {after + last, right(b + before + last, 21) + right(after, 44) + before};
}

inline uint64_t over_64(Bytes s, size_t size) {
    constexpr uint64_t SEED = 81;
    uint64_t x = SEED * K2 + word(s), y = SEED * K1 + 113, z = fold(y * K2 + 113) * K2;
    Pair v{0, 0}, w{0, 0};
    const auto absorb_64 = [&](Bytes block, uint64_t factor, uint64_t weight) {
        x = (right(x + y + v.first + word(block + 8), 37) * factor) ^ (w.second * weight);
        y = right(y + v.second + word(block + 48), 42) * factor;
        y += v.first * weight + word(block + 40);
        z = right(z + w.first, 33) * factor;
        v = absorb_32(block, v.second * factor, x + w.first);
        w = absorb_32(block + 32, z + w.second, y + word(block + 16));
        std::swap(z, x);
    };
    for (size_t at = 0; at + 64 < size; at += 64) absorb_64(s + at, K1, 1);
    const uint64_t factor = K1 + ((z & 0xff) << 1);
    w.first += (size - 1) & 63;
    v.first += w.first;
    w.first += v.first;
    absorb_64(s + size - 64, factor, 9);
    return mix(mix(v.first, w.first, factor) + fold(y) * K0 + z,
               mix(v.second, w.second, factor) + x, factor);
}

}  // namespace farm

inline HR_INLINE uint64_t fingerprint64(Bytes s, size_t size) {
    if (HR_LIKELY(size - 1 < 16)) return farm::up_to_16(s, size);
    return size <= 64 ? farm::up_to_64(s, size) : farm::over_64(s, size);
}

// MurmurHash64A with TensorFlow's seed, which it calls Hash64.
inline uint64_t murmur64(Bytes s, size_t size) {
    constexpr uint64_t M = 0xc6a4a7935bd1e995;
    uint64_t hash = 0xDECAFCAFFE ^ size * M;
    for (; size >= 8; s += 8, size -= 8) hash = (hash ^ fold(word(s) * M) * M) * M;
    if (size) hash = (hash ^ tail(s, size)) * M;
    return fold(fold(hash) * M);
}

// SipHash-2-4, by Aumasson and Bernstein.
inline uint64_t siphash(Bytes s, size_t size, uint64_t key0, uint64_t key1) {
    uint64_t a = key0 ^ 0x736f6d6570736575, b = key1 ^ 0x646f72616e646f6d;
    uint64_t c = key0 ^ 0x6c7967656e657261, d = key1 ^ 0x7465646279746573;
    const auto rounds = [&](int count) {
        while (count--) {
            a += b, c += d;
            b = left(b, 13) ^ a, d = left(d, 16) ^ c;
            a = left(a, 32) + d, c += b;
            b = left(b, 17) ^ c, d = left(d, 21) ^ a;
            c = left(c, 32);
        }
    };
    const auto absorb = [&](uint64_t block) {
        d ^= block;
        rounds(2);
        a ^= block;
    };
    const uint64_t length = uint64_t{size} << 56;
    for (; size >= 8; s += 8, size -= 8) absorb(word(s));
    absorb(length | tail(s, size));
    c ^= 0xff;
    rounds(4);
    return a ^ b ^ c ^ d;
}

enum Method { FARM, MURMUR, SIP };

// Hashes each string of a tensor, on the thread pool.
static void hash_all(Method method, uint64_t key0, uint64_t key1, uint64_t buckets,
                     const Strings &strings, uint64_t *out, int threads) {
    constexpr Size BLOCK = 512, WORK_PER_STRING = 16;
    const Modulus modulus(buckets);
    over_strings(threads, strings, WORK_PER_STRING, [&](Size i, Size end) {
        // In one loop, the chain of multiplications would be too long for strings to overlap.
        const auto each = [&, modulus, out](auto hash) HR_INLINE {
            for (; i < end; i += BLOCK) {
                const Size stop = std::min(i + BLOCK, end);
                for (Size k = i; k < stop; ++k) {
                    const StringRef text = strings[k];
                    out[k] = hash(Bytes(text.data), text.size);
                }
                for (Size k = i; k < stop; ++k) out[k] = modulus.of(out[k]);
            }
        };
        if (method == FARM)
            each([](Bytes s, size_t size) HR_INLINE { return fingerprint64(s, size); });
        else if (method == MURMUR) each(murmur64);
        else each([&](Bytes s, size_t size) { return siphash(s, size, key0, key1); });
    });
}

}  // namespace hr::hashes
