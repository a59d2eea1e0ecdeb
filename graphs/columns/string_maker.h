// Makes the strings of one tensor, with one bytes object for short ones that are equal.
//
// Words and categories repeat, and an object that is shared is not allocated, read from memory and
// freed again for each place.
#pragma once

#include <Python.h>

#include <memory>
#include <new>

#include "graphs/columns/string_tensor.h"

namespace hr {

// It needs the GIL, and the caller must keep every string alive for as long as it makes more.
class StringMaker {
  public:
    // A new reference, or null with an exception set.
    HR_INLINE PyObject *make(const char *text, Size size) {
        if (HR_UNLIKELY(--until_review_ == 0)) review();
        if (!recent_ || size > MAX_BYTES) return PyBytes_FromStringAndSize(text, size);
        const Key key = key_of(text, size);
        const uint64_t hash = key.hash(), slot = hash >> (64 - SLOT_BITS);
        const uint16_t tag = uint16_t(hash >> 32 | 1);
        PyObject *&item = recent_->items[slot];
        if (recent_->tags[slot] == tag && PyBytes_GET_SIZE(item) == size &&
            key == key_of(PyBytes_AS_STRING(item), size)) {
            ++hits_;
            Py_INCREF(item);
            return item;
        }
        item = PyBytes_FromStringAndSize(text, size);
        recent_->tags[slot] = item ? tag : 0;
        return item;
    }

  private:
    static constexpr Size SLOT_BITS = 12, MAX_BYTES = 32;
    // In strings: before the first trial of the cache, in a trial, and after one that failed.
    static constexpr Size FIRST_WAIT = 64, TRIAL = 1024, WAIT = 32 * TRIAL;

    // A text's last 16 bytes, and its first 16 if it is longer than that.
    struct Key {
        uint64_t a, b, c, d;

        HR_INLINE bool operator==(const Key &other) const {
            return ((a ^ other.a) | (b ^ other.b) | (c ^ other.c) | (d ^ other.d)) == 0;
        }
        HR_INLINE uint64_t hash() const {
            constexpr uint64_t ODD = 0x9E3779B97F4A7C15;
            const __uint128_t product = __uint128_t((a + 3 * c) ^ ODD) * ((b + 5 * d) ^ ~ODD);
            return (uint64_t(product) ^ uint64_t(product >> 64)) * ODD;
        }
    };

    // Branches on a word's length would mostly be mispredicted, so the margin is read and masked.
    static HR_INLINE Key key_of(const char *text, Size size) {
        static constexpr uint64_t MASKS[] = {0, 0, ~uint64_t(0), ~uint64_t(0)};
        const auto word = [](const char *at) { return load<uint64_t>(at); };
        const uint64_t a = word(text + size - 16), b = word(text + size - 8);
        if (size > 16) return {a, b, word(text), word(text + 8)};
        const char *mask = reinterpret_cast<const char *>(MASKS) + size;
        return {a & word(mask), b & word(mask + 8), 0, 0};
    }

    // A direct-mapped cache. A tag is part of its item's hash, or 0 where there is no item.
    struct Recent {
        uint16_t tags[1 << SLOT_BITS] = {};
        PyObject *items[1 << SLOT_BITS];
    };

    // The cache is kept only while it pays.
    HR_NOINLINE void review() {
        if (!recent_) recent_.reset(new (std::nothrow) Recent);
        else if (hits_ < TRIAL / 4) recent_.reset();
        until_review_ = recent_ ? TRIAL : WAIT;
        hits_ = 0;
    }

    std::unique_ptr<Recent> recent_;
    Size until_review_ = FIRST_WAIT, hits_ = 0;
};

}  // namespace hr
