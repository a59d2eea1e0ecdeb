// Ids for any numbers: keys and ids side by side in one array, with linear probing.
//
// The first hash is one multiplication, which is ideal for most keys and poor for a few patterns.
// So probes have a budget, and a table that overspends it is rebuilt with a seeded, mixing hash.
#pragma once

#include "kernels/unique/direct.h"

namespace hr {

template <class Key>
class HashedIds {
    using Bits = typename Key::Bits;
    using Unsigned = std::make_unsigned_t<Bits>;

public:
    struct __attribute__((packed, aligned(4))) Slot {
        Bits key;
        uint32_t stored;
    };

    void release() { slots_.release(); }
    void use_mixing_hash() { mixing_ = true; }

    void rebuild(size_t length, DistinctKeys<Bits> seen) {
        slots_.zeros(length);
        const View table = view();
        for (Size id = 0; id < seen.count; id++) {
            if (id + LOOKAHEAD < seen.count)
                __builtin_prefetch(table.first_slot(seen.keys[id + LOOKAHEAD]));
            const Bits key = Key::canonical(seen.keys[id]);
            if (!Key::is_nan(key)) *table.probe(key) = {key, uint32_t(id + 1)};
        }
    }

    // Gives ids to keys until the budget is spent, and returns how many it took.
    template <bool predictable>
    Size add(const Bits* keys, Size size, int32_t* ids, DistinctKeys<Bits>& seen) {
        // Knuth's count of the extra probes for a new key, if the hash were random.
        const double empty = 1 - double(seen.count + size) / slots_.size();
        budget_ += Size(size * (0.6 * (1 / (empty * empty) - 1)));
        const bool large = slots_.size() * sizeof(Slot) > CACHE_BYTES;
        if (mixing_)
            return large ? loop<predictable, true, true>(keys, size, ids, seen)
                         : loop<predictable, true, false>(keys, size, ids, seen);
        return large ? loop<predictable, false, true>(keys, size, ids, seen)
                     : loop<predictable, false, false>(keys, size, ids, seen);
    }

    // No NaN is in the table, so none is found.
    void find(const Bits* keys, Size size, int64_t* __restrict ids, int64_t missing) const {
        const View table = view();
        const Size prefetched = slots_.size() * sizeof(Slot) > CACHE_BYTES ? size - LOOKAHEAD : 0;
        for (Size i = 0; i < size; i++) {
            if (i < prefetched) __builtin_prefetch(table.first_slot(keys[i + LOOKAHEAD]));
            ids[i] = id_or(table.probe(Key::canonical(keys[i]))->stored, missing);
        }
    }

private:
    // A copy of the fields, which the compiler can keep in registers.
    struct View {
        Slot* slots;
        size_t length;
        bool mixing;

        HR_INLINE Slot* first_slot(Unsigned key) const {
            return slots + fast_range(mixing ? mix(key) : (key * GOLDEN) >> 32, length);
        }
        HR_INLINE Slot* next_slot(Slot* slot) const {
            return ++slot == slots + length ? slots : slot;
        }

        // The slot that holds a key, or the empty one where it belongs.
        HR_INLINE Slot* probe(Bits key) const {
            Slot* slot = first_slot(key);
            while (HR_UNLIKELY(holds_other(slot, key))) slot = next_slot(slot);
            return slot;
        }
    };

    View view() const { return {slots_.data(), slots_.size(), mixing_}; }

    // One branch for two tests, because whether a key is new is often a coin toss.
    static HR_INLINE bool holds_other(const Slot* slot, Bits key) {
        return std::min<uint64_t>(Unsigned(slot->key ^ key), slot->stored);
    }

    template <bool predictable, bool mixing, bool large>
    HR_NOINLINE Size loop(const Bits* keys, Size size, int32_t* ids, DistinctKeys<Bits>& all_seen) {
        const View table = {slots_.data(), slots_.size(), mixing};
        DistinctKeys<Bits> seen = all_seen;
        for (Size i = 0; large && i < std::min(size, LOOKAHEAD); i++)
            __builtin_prefetch(table.first_slot(keys[i]));
        Size i = 0;
        for (; i < size; i++) {
            if (large && HR_LIKELY(i < size - LOOKAHEAD)) {
                const Slot* coming = table.first_slot(keys[i + LOOKAHEAD]);
                __builtin_prefetch(coming);
                __builtin_prefetch(&coming[1].stored);
            }
            const Bits original = keys[i], key = Key::canonical(original);
            if (HR_UNLIKELY(Key::is_nan(original))) {
                ids[i] = seen.append(original) - 1;
                continue;
            }
            Slot* slot = table.first_slot(key);
            while (predictable ? HR_UNLIKELY(slot->key != key) && HR_UNLIKELY(slot->stored)
                               : HR_UNLIKELY(holds_other(slot, key))) {
                if (!mixing && HR_UNLIKELY(--budget_ < 0)) goto spent;
                slot = table.next_slot(slot);
            }
            uint32_t stored = slot->stored;
            if (!predictable) *slot = {key, stored = seen.id_or_append(stored, original)};
            else if (stored == 0) *slot = {key, stored = seen.append(original)};
            ids[i] = stored - 1;
        }
    spent:
        all_seen = seen;
        return i;
    }

    Buffer<Slot> slots_;
    Size budget_ = 256;
    bool mixing_ = false;
};

}  // namespace hr
