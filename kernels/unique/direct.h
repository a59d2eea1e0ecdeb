// Ids for integers in a narrow range: an array indexed by `key - base`, with no hash or probe.
#pragma once

#include <limits>

#include "kernels/unique/base.h"

namespace hr {

// The distinct keys so far, in order. A table stores id + 1, so that zeroed memory is empty.
template <class Bits>
struct DistinctKeys {
    Bits* keys;  // It needs room for one key more than it will hold.
    uint32_t count;

    HR_INLINE uint32_t append(Bits key) {
        keys[count] = key;
        return ++count;
    }

    // Returns a slot's `stored` value, or appends `key` if that is 0 and returns its id + 1.
    // It has no branch.
    HR_INLINE uint32_t id_or_append(uint32_t stored, Bits key) {
        keys[count] = key;
        const uint32_t is_new = stored == 0;
        count += is_new;
        return stored | (count & -is_new);
    }
};

// The id in a slot, or `missing` if the slot is empty, without a branch.
inline HR_INLINE int64_t id_or(uint32_t stored, int64_t missing) {
    return uint64_t(stored) - 1 + (-uint64_t(stored == 0) & (uint64_t(missing) + 1));
}

template <class Bits>
struct Range {
    using Unsigned = std::make_unsigned_t<Bits>;

    Bits low = std::numeric_limits<Bits>::max(), high = std::numeric_limits<Bits>::min();

    void add(Bits key) { low = std::min(low, key), high = std::max(high, key); }
    uint64_t span() const { return Unsigned(Unsigned(high) - Unsigned(low)); }
};

template <class Key>
class DirectIds {
    using Bits = typename Key::Bits;
    using Unsigned = std::make_unsigned_t<Bits>;

public:
    bool in_use() const { return Key::dense && cells_.size(); }
    void release() { cells_.release(); }

    // Resizes the table to `range`, which must hold all of `seen`, plus `margin` on each side.
    void rebuild(Range<Bits> range, uint64_t margin, DistinctKeys<Bits> seen) {
        const Unsigned base = Unsigned(range.low) - margin;
        // The last cell stays empty, and stands for every key outside the range.
        const size_t size = range.span() + 2 * margin + 2;
        if (base == base_ && size == cells_.size()) return;
        cells_.zeros(size);
        base_ = base;
        for (uint32_t id = 0; id < seen.count; id++) cells_[offset(seen.keys[id], base)] = id + 1;
    }

    // Gives ids to keys, up to the first that is out of range. Returns how many it took.
    template <bool predictable>
    HR_NOINLINE Size add(const Bits* keys, Size size, int32_t* ids, DistinctKeys<Bits>& all_seen) {
        uint32_t* const cells = cells_.data();
        const size_t last = cells_.size() - 1;
        const Unsigned base = base_;
        const Size prefetched = last * sizeof *cells > 4 * CACHE_BYTES ? size - LOOKAHEAD : 0;
        DistinctKeys<Bits> seen = all_seen;
        Size i = 0;
        for (; i < size; i++) {
            if (i < prefetched)
                __builtin_prefetch(cells + std::min(offset(keys[i + LOOKAHEAD], base), last));
            const Bits key = keys[i];
            const size_t at = offset(key, base);
            if (HR_UNLIKELY(at >= last)) break;
            uint32_t stored = cells[at];
            if (!predictable) cells[at] = stored = seen.id_or_append(stored, key);
            else if (HR_UNLIKELY(stored == 0)) cells[at] = stored = seen.append(key);
            ids[i] = stored - 1;
        }
        all_seen = seen;
        return i;
    }

    void find(const Bits* keys, Size size, int64_t* __restrict ids, int64_t missing) const {
        const size_t last = cells_.size() - 1;
        for (Size i = 0; i < size; i++)
            ids[i] = id_or(cells_[std::min(offset(keys[i], base_), last)], missing);
    }

private:
    static size_t offset(Bits key, Unsigned base) {
        return Unsigned(Unsigned(Key::canonical(key)) - base);
    }

    Buffer<uint32_t> cells_;
    Unsigned base_ = 0;
};

}  // namespace hr
