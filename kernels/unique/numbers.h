// The table for numbers. It picks direct or hashed ids, and for each block the loop that suits it.
#pragma once

#include "kernels/unique/hashed.h"
#include "kernels/unique/sizing.h"

namespace hr {

template <class Key>
class NumberTable final : public Table {
    using Bits = typename Key::Bits;

public:
    bool build(Keys keys, Ids ids, bool for_lookup) override {
        const Size n = keys.size;
        if (for_lookup) hashed_.use_mixing_hash();
        Size expected = estimate_distinct(n, [&](Size i) { return mix(sample(keys, i)); });
        if (Key::dense && n <= MAX_UNSAMPLED) scan_range(keys);
        rebuild(expected, n);

        Bits gathered[BLOCK];
        int32_t scratch[BLOCK];
        for (Size done = 0; done < n;) {
            const Size size = std::min(BLOCK, n - done), before = seen_.count;
            if (before + size > limit_) {
                expected = next_estimate(before, done, n - done);
                rebuild(expected, n);
            }
            const Bits* block = contiguous(keys.slice(done, size), gathered);
            int32_t* out = ids.block(done, scratch);
            const Size taken =
                has_long_runs(block, size) ? add_runs(block, size, out) : add(block, size, out);
            ids.commit(done, taken, scratch);
            done += taken;
            const Size fresh = seen_.count - before;
            predictable_ = std::min(fresh, taken - fresh) * 8 < taken;
            if (taken < size) {
                if (direct_.in_use()) scan_range(keys.slice(done, n - done));
                else hashed_.use_mixing_hash();
                rebuild(std::max<Size>(expected, seen_.count), n);
            }
        }
        count = seen_.count;
        return true;
    }

    bool find(Keys keys, int64_t* ids, int64_t missing) const override {
        Bits gathered[BLOCK];
        for (Size done = 0; done < keys.size; done += BLOCK) {
            const Size size = std::min(BLOCK, keys.size - done);
            const Bits* block = contiguous(keys.slice(done, size), gathered);
            if (direct_.in_use()) direct_.find(block, size, ids + done, missing);
            else hashed_.find(block, size, ids + done, missing);
        }
        return true;
    }

    const void* distinct() const override { return distinct_.data(); }

private:
    static const Bits* contiguous(Keys keys, Bits* gathered) {
        if (keys.stride == sizeof(Bits) && uintptr_t(keys.data) % sizeof(Bits) == 0)
            return reinterpret_cast<const Bits*>(keys.data);
        for (Size i = 0; i < keys.size; i++) gathered[i] = load<Bits>(keys.at(i));
        return gathered;
    }

    Bits sample(Keys keys, Size i) {
        const Bits key = Key::canonical(load<Bits>(keys.at(i)));
        range_.add(key);
        return key;
    }

    // Widens the range to hold all of `keys`. It stops once that is too wide for a direct table.
    void scan_range(Keys keys) {
        // Only another thread that writes to the input can make a second scan necessary.
        sparse_ = scanned_;
        scanned_ = true;
        Bits gathered[BLOCK];
        Range<Bits> range = range_;
        const uint64_t max_span = direct_limit(keys.size + seen_.count, keys.size + seen_.count);
        for (Size done = 0, size = 16; done < keys.size && !sparse_; done += size, size = BLOCK) {
            size = std::min(size, keys.size - done);
            const Bits* block = contiguous(keys.slice(done, size), gathered);
            for (Size i = 0; i < size; i++) range.add(Key::canonical(block[i]));
            sparse_ = range.span() >= max_span;
        }
        range_ = range;
    }

    // Makes a table for `expected` distinct keys, and inserts those seen so far.
    void rebuild(Size expected, Size n) {
        const Size room = std::min(n, expected + BLOCK);
        const bool dense = Key::dense && !sparse_;
        for (Size id = 0; dense && id < seen_.count; id++)
            range_.add(Key::canonical(distinct_[id]));
        if (dense && range_.span() < direct_limit(expected, n)) {
            hashed_.release();
            // The extremes of a sample fall a little short of the true ones.
            direct_.rebuild(range_, scanned_ ? 0 : range_.span() / 16 + 16, seen_);
            limit_ = std::min(n, 2 * room);
        } else {
            direct_.release();
            const size_t slots = slots_for(room, n, sizeof(typename HashedIds<Key>::Slot));
            hashed_.rebuild(slots, seen_);
            limit_ = std::min(n, limit_for(slots));
        }
        distinct_.reserve(limit_ + 1);
        seen_.keys = distinct_.data();
    }

    // Gives ids to a block of keys. It takes fewer than all if the table must be rebuilt.
    Size add(const Bits* keys, Size size, int32_t* ids) {
        if (direct_.in_use())
            return predictable_ ? direct_.template add<true>(keys, size, ids, seen_)
                                : direct_.template add<false>(keys, size, ids, seen_);
        return predictable_ ? hashed_.template add<true>(keys, size, ids, seen_)
                            : hashed_.template add<false>(keys, size, ids, seen_);
    }

    static constexpr Size STRIDE = 16;

    static HR_INLINE bool all_equal(const Bits* keys, Bits key) {
        Bits differences = 0;
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
        for (Size i = 0; i < STRIDE; i++) differences |= keys[i] ^ key;
        return differences == 0;
    }

    static bool has_long_runs(const Bits* keys, Size size) {
        if (size < 8 * STRIDE) return false;
        int long_runs = 0;
        for (Size part = 0; part < 4; part++) {
            const Bits* from = keys + part * (size / 4);
            long_runs += all_equal(from, *from) && !Key::is_nan(*from);
        }
        return long_runs >= 2;
    }

    // Looks up only the first key of each run.
    HR_NOINLINE Size add_runs(const Bits* keys, Size size, int32_t* ids) {
        Bits heads[BLOCK];
        int32_t starts[BLOCK + 1], head_ids[BLOCK];
        Size runs = 0;
        for (Size i = 0; i < size;) {
            const Bits key = heads[runs] = keys[i];
            starts[runs++] = i++;
            if (Key::is_nan(key)) continue;
            while (i + STRIDE <= size && all_equal(keys + i, key)) i += STRIDE;
            while (i < size && keys[i] == key) i++;
        }
        starts[runs] = size;
        runs = add(heads, runs, head_ids);
        for (Size run = 0; run < runs; run++) {
            const int32_t id = head_ids[run];
            Size i = starts[run];
            const Size end = starts[run + 1];
            // Whole strides may pass the end of the run: the next run overwrites the excess.
            for (; i < end && i + STRIDE <= size; i += STRIDE) std::fill_n(ids + i, STRIDE, id);
            for (; i < end; i++) ids[i] = id;
        }
        return starts[runs];
    }

    DirectIds<Key> direct_;
    HashedIds<Key> hashed_;
    Buffer<Bits> distinct_;
    DistinctKeys<Bits> seen_ = {nullptr, 0};
    Size limit_ = 0;
    Range<Bits> range_;
    bool scanned_ = false;     // The range holds every key, not just a sample.
    bool sparse_ = false;      // A direct table is ruled out.
    bool predictable_ = true;  // Nearly all keys are new, or nearly none, so a branch is cheap.
};

inline Table* number_table(char kind, Size width) {
    return with_key_type(kind, width, [](auto key) -> Table* {
        return new NumberTable<decltype(key)>;
    });
}

}  // namespace hr
