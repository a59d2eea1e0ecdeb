// How large to make a table. Its size follows the number of distinct keys, which a sample
// estimates, so that most inputs need neither a table for all their keys nor a rehash.
#pragma once

#include <cmath>

#include "kernels/unique/base.h"

namespace hr {

// Up to here a table with room for every key is cheaper than a sample.
constexpr Size MAX_UNSAMPLED = 2048;

// Chao's estimate of the distinct keys among n, from those seen once and twice in a sample. It
// tends to err low, which costs a rehash, not memory. `hash_at` hashes the key at an index.
template <class HashAt>
Size estimate_distinct(Size n, HashAt hash_at) {
    if (n <= MAX_UNSAMPLED) return n;
    const Size samples = Size(3 * std::sqrt(double(n)));
    Buffer<uint32_t> hashes;
    hashes.reserve(samples);
    // A permutation of the indices: even steps would miss runs, and might match a period.
    const int bits = 64 - __builtin_clzll(n - 1);
    const uint32_t mask = (uint32_t(1) << bits) - 1;
    Size taken = 0;
    for (uint32_t step = 0; taken < samples; step++) {
        uint32_t index = (step * 0x9E3779B1) & mask;
        index = ((index ^ index >> bits / 2) * 0x85EBCA6B) & mask;
        hashes[taken] = index ^= index >> bits / 2;
        taken += index < n;
    }
    for (Size i = 0; i < samples; i++) hashes[i] = hash_at(hashes[i]);

    struct Tally { uint32_t hash, count; };
    Buffer<Tally> tallies;
    tallies.zeros(4 * samples);
    Size seen = 0, repeated = 0, common = 0;
    for (Size i = 0; i < samples; i++) {
        size_t at = fast_range(hashes[i], tallies.size());
        while ((tallies[at].count != 0) & (tallies[at].hash != hashes[i]))
            if (++at == tallies.size()) at = 0;
        tallies[at].hash = hashes[i];
        const uint32_t count = ++tallies[at].count;
        seen += count == 1;
        repeated += count == 2;
        common += count == 3;
    }
    const double once = seen - repeated, twice = repeated - common;
    if (once == 0) return seen;
    const double unseen = once * once / (2 * twice + once * samples / (n - samples));
    // With Zipf-like keys, the tail is many times longer than that.
    const bool skewed = twice >= 8 && 2 * common > twice;
    return std::min(n, seen + Size(skewed ? 4 * unseen : unseen) + 1);
}

// The number of distinct keys to expect, when `count` keys came from `done` elements and `left`
// remain. It is at least double, which keeps the rehashing linear, and at most a fixed multiple.
inline Size next_estimate(Size count, Size done, Size left) {
    const Size projected = count + Size(double(count) / done * left / 2);
    return std::min(count + left, std::clamp(projected, 2 * count, 6 * count) + BLOCK);
}

// The number of slots for `distinct` keys among n. A collision costs a mispredicted branch, so the
// load factor is low for as long as the table fits a cache.
inline size_t slots_for(Size distinct, Size n, size_t slot_bytes) {
    const size_t keys = distinct + 1;
    const size_t tiny = std::min<size_t>(4 * n, std::clamp<size_t>(12 * keys, 2048, 8192));
    const size_t cached = std::min(6 * keys, (4 << 20) / slot_bytes);
    return std::min<size_t>(std::max({tiny, cached, 2 * keys}), UINT32_MAX);
}

// The widest range of keys that gets a direct table.
inline uint64_t direct_limit(Size distinct, Size n) {
    return std::max(8 * distinct, std::min<Size>(8 * n, 1 << 16));
}

// How many keys a table takes before it is rebuilt. Some slot always stays empty.
inline Size limit_for(size_t slots) { return slots - slots / 3 - 1; }

}  // namespace hr
