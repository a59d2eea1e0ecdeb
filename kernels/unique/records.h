// The table for keys that are too large to copy: strings and rows. A slot holds a hash and an id,
// and the id leads to the address of the key's first occurrence.
//
// A Reader says what a key is:
//   Key address(const char* element)      where the key of an array element is
//   const char* bytes(Key key)            what to prefetch
//   Read hash(Key key, uint32_t& hash)
//   bool equal(Key key, Key other)
// and, if `has_weak_hash`, `bool is_valid(key)` and a very cheap `uint32_t weak_hash(key)`.
#pragma once

#include "kernels/unique/sizing.h"

namespace hr {

enum class Read { key, nan, invalid };

template <class Reader>
class RecordTable final : public Table {
    using Key = typename Reader::Key;
    struct Slot { uint32_t hash, id; };  // The id is stored plus one.

    // Few enough that the keys which were hashed are still cached when they are compared.
    static constexpr Size BATCH = 256;

public:
    explicit RecordTable(Reader reader) : reader_(reader) {}

    bool build(Keys keys, Ids ids, bool) override {
        const Size n = keys.size;
        // Many inputs have so few keys that they never outgrow the first table, and need no sample.
        rebuild(n, n <= MAX_UNSAMPLED / 2 ? n : 0);
        if (n > MAX_UNSAMPLED / 2) limit_ = BATCH + BATCH / 2;
        bool sampled = false;
        int32_t scratch[BATCH];
        IdCache cache;
        for (Size done = 0; done < n; done += BATCH) {
            const Size size = std::min(BATCH, n - done);
            if (count + size > limit_) {
                rebuild(n, sampled ? next_estimate(count, done, n - done)
                                   : std::max(count, estimate(keys)));
                sampled = true;
            }
            int32_t* out = ids.block(done, scratch);
            const bool few =
                Reader::has_weak_hash && done && count * 2 < done && count < IdCache::KEYS;
            if (!(few && cache.credit > 0 ? add_cached(keys, done, size, out, cache)
                                         : add(keys, done, size, out)))
                return false;
            ids.commit(done, size, scratch);
        }
        return true;
    }

    bool find(Keys keys, int64_t* ids, int64_t missing) const override {
        for (Size done = 0; done < keys.size; done += BATCH) {
            const Size size = std::min(BATCH, keys.size - done);
            int64_t* out = ids + done;
            const auto report = [&](Size i, Key, uint32_t, Slot* slot) {
                out[i] = slot && slot->id ? int64_t(slot->id) - 1 : missing;
            };
            if (!visit(keys, done, size, report)) return false;
        }
        return true;
    }

    const void* distinct() const override { return distinct_.data(); }

private:
    // A copy of the fields, which the compiler can keep in registers.
    struct View {
        Reader reader;
        Slot* slots;
        size_t length;
        const Key* distinct;

        HR_INLINE Slot* first_slot(uint32_t hash) const { return slots + fast_range(hash, length); }
        HR_INLINE Slot* next_slot(Slot* slot) const {
            return ++slot == slots + length ? slots : slot;
        }

        // The slot that holds a key, or the empty one where it belongs.
        HR_INLINE Slot* probe(Key key, uint32_t hash) const {
            Slot* slot = first_slot(hash);
            while (HR_LIKELY(slot->id) &&
                   HR_UNLIKELY(slot->hash != hash || !reader.equal(key, distinct[slot->id - 1])))
                slot = next_slot(slot);
            return slot;
        }
    };

    View view() const { return {reader_, slots_.data(), slots_.size(), distinct_.data()}; }

    Size estimate(Keys keys) const {
        return estimate_distinct(keys.size, [&](Size i) {
            uint32_t hash = 0;
            reader_.hash(reader_.address(keys.at(i)), hash);
            return hash;
        });
    }

    // Gives ids to a batch of keys.
    HR_NOINLINE bool add(Keys keys, Size start, Size size, int32_t* ids) {
        Key* const distinct = distinct_.data();
        uint32_t next = count;
        const auto enter = [&](Size i, Key key, uint32_t hash, Slot* slot) {
            if (HR_LIKELY(slot && slot->id)) {
                ids[i] = slot->id - 1;
                return;
            }
            distinct[next] = key;
            ids[i] = next++;
            if (slot) *slot = {hash, next};
        };
        const bool valid = visit(keys, start, size, enter);
        count = next;
        return valid;
    }

    // A direct-mapped cache from a weak hash to an id. Among few keys it mostly hits, and checking
    // a hit costs half as much as a full hash and a probe. Misses use up `credit`, which ends it.
    struct IdCache {
        static constexpr Size KEYS = 512, BITS = 12;

        Buffer<uint16_t> guesses;
        Size credit = KEYS;
    };

    HR_NOINLINE bool add_cached(Keys keys, Size start, Size size, int32_t* ids, IdCache& cache) {
        if constexpr (Reader::has_weak_hash) {
            if (!cache.guesses.size()) cache.guesses.zeros(1 << IdCache::BITS);
            cache.credit += size / 8;
            uint16_t* const guesses = cache.guesses.data();
            const Key* const distinct = distinct_.data();
            const Size ahead = prefetch_offset(keys, start + size);
            const char* element = keys.at(start);
            for (Size i = 0; i < size; i++, element += keys.stride) {
                __builtin_prefetch(Reader::bytes(Reader::address(element + ahead)));
                Key key = Reader::address(element);
                if (HR_UNLIKELY(!Reader::is_valid(key))) return false;
                uint16_t& guess = guesses[Reader::weak_hash(key) >> (32 - IdCache::BITS)];
                ids[i] = guess;
                if (HR_LIKELY(Reader::equal(key, distinct[guess]))) continue;
                add(keys, start + i, 1, ids + i);
                guess = ids[i];
                cache.credit--;
            }
        }
        return true;
    }

    static Size prefetch_offset(Keys keys, Size end) {
        return end + LOOKAHEAD <= keys.size ? LOOKAHEAD * keys.stride : 0;
    }

    // Calls `use(i, key, hash, slot)` for each key of a batch, in order. A NaN has no slot.
    template <class Use>
    HR_INLINE bool visit(Keys keys, Size start, Size size, Use use) const {
        const View table = view();
        const Size ahead = prefetch_offset(keys, start + size);
        const char* element = keys.at(start);
        if (table.length * sizeof(Slot) <= 8 * CACHE_BYTES) {
            for (Size i = 0; i < size; i++, element += keys.stride) {
                __builtin_prefetch(Reader::bytes(Reader::address(element + ahead)));
                Key key = Reader::address(element);
                uint32_t hash;
                const Read found = table.reader.hash(key, hash);
                if (HR_UNLIKELY(found == Read::invalid)) return false;
                const bool is_nan = found == Read::nan;
                use(i, key, hash, HR_UNLIKELY(is_nan) ? nullptr : table.probe(key, hash));
            }
            return true;
        }
        // A probe of a large table is a chain of three cache misses. In stages, they overlap.
        uint32_t hashes[BATCH];
        bool is_nan[BATCH];
        for (Size i = 0; i < size; i++, element += keys.stride) {
            __builtin_prefetch(Reader::bytes(Reader::address(element + ahead)));
            const Read found = table.reader.hash(Reader::address(element), hashes[i]);
            if (HR_UNLIKELY(found == Read::invalid)) return false;
            is_nan[i] = found == Read::nan;
            __builtin_prefetch(table.first_slot(hashes[i]));
        }
        for (Size i = 0; count && i < size; i++) {
            const Slot slot = *table.first_slot(hashes[i]);
            const uint32_t matches = (slot.id != 0) & (slot.hash == hashes[i]);
            const char* known = Reader::bytes(table.distinct[(slot.id - 1) & -matches]);
            __builtin_prefetch(known);
            __builtin_prefetch(known + 32);
        }
        for (Size i = 0; i < size; i++) {
            Key key = Reader::address(keys.at(start + i));
            use(i, key, hashes[i], HR_UNLIKELY(is_nan[i]) ? nullptr : table.probe(key, hashes[i]));
        }
        return true;
    }

    // A slot's place follows from its hash, so no key is read again.
    void rebuild(Size n, Size expected) {
        Buffer<Slot> old;
        old.swap(slots_);
        slots_.zeros(slots_for(std::min(n, expected + BATCH), n, sizeof(Slot)));
        limit_ = std::min(n, limit_for(slots_.size()));
        distinct_.reserve(limit_ + 1);
        Size used = 0;
        for (size_t i = 0; i < old.size(); i++) {
            const Slot slot = old[used] = old[i];
            used += slot.id != 0;
        }
        const View table = view();
        for (Size i = 0; i < used; i++) {
            Slot* slot = table.first_slot(old[i].hash);
            while (slot->id) slot = table.next_slot(slot);
            *slot = old[i];
        }
    }

    const Reader reader_;
    Buffer<Key> distinct_;
    Buffer<Slot> slots_;
    Size limit_ = 0;
};

}  // namespace hr
