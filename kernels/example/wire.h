// Reads protobuf's wire format. Every read is checked against the end of its span.
#pragma once

#include "graphs/support/base.h"

namespace hr {

enum WireType { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5 };

constexpr uint8_t tag(int field, WireType type) { return uint8_t(field << 3 | type); }

// The unread part of a message. A method that returns false leaves it at no particular place.
struct Span {
    const char *at, *end;

    Size size() const { return end - at; }
    bool empty() const { return at == end; }

    HR_INLINE bool take_tag(uint8_t expected) {
        if (empty() || uint8_t(*at) != expected) return false;
        ++at;
        return true;
    }

    HR_INLINE bool take_varint(uint64_t &value) {
        if (HR_LIKELY(!empty() && uint8_t(*at) < 128)) {
            value = uint8_t(*at++);
            return true;
        }
        value = 0;
        for (int shift = 0; shift < 64 && !empty(); shift += 7) {
            const uint8_t byte = *at++;
            value |= uint64_t(byte & 127) << shift;
            if (byte < 128) return true;
        }
        return false;
    }

    HR_INLINE bool take(uint64_t count, Span &part) {
        if (count > uint64_t(size())) return false;
        part = {at, at + count};
        at = part.end;
        return true;
    }

    HR_INLINE bool take_delimited(Span &part) {
        uint64_t count;
        return take_varint(count) && take(count, part);
    }

    HR_INLINE bool take_field(int field, Span &part) {
        return take_tag(tag(field, DELIMITED)) && take_delimited(part);
    }

    // Groups are refused, as in TensorFlow.
    bool skip_field() {
        uint64_t number;
        Span unused;
        if (!take_varint(number)) return false;
        switch (number & 7) {
            case VARINT: return take_varint(number);
            case FIXED64: return take(8, unused);
            case DELIMITED: return take_delimited(unused);
            case FIXED32: return take(4, unused);
            default: return false;
        }
    }
};

inline HR_INLINE bool same_bytes(Span a, Span b) {
    const Size size = a.size();
    if (size != b.size()) return false;
    if (size > 16) return std::memcmp(a.at, b.at, size) == 0;
    // Two words that may overlap cover a short string, without a call.
    const auto ends_match = [&](auto word) HR_INLINE {
        using Word = decltype(word);
        return load<Word>(a.at) == load<Word>(b.at) &&
               load<Word>(a.end - sizeof word) == load<Word>(b.end - sizeof word);
    };
    if (size >= 8) return ends_match(uint64_t());
    if (size >= 4) return ends_match(uint32_t());
    if (size >= 2) return ends_match(uint16_t());
    return size == 0 || *a.at == *b.at;
}

inline HR_INLINE uint32_t hash_bytes(Span text) {
    constexpr uint64_t ODD = 0x9E3779B97F4A7C15;
    const Size size = text.size();
    uint64_t state = size, last = 0;
    if (size >= 8) {
        for (; text.size() > 8; text.at += 8) {
            state = (state ^ load<uint64_t>(text.at)) * ODD;
            state ^= state >> 32;
        }
        last = load<uint64_t>(text.end - 8);
    } else if (size >= 4) {
        last = uint64_t(load<uint32_t>(text.at)) << 32 | load<uint32_t>(text.end - 4);
    } else if (size) {
        last = uint8_t(*text.at) << 8 | uint8_t(text.at[size / 2]) << 16 |
               uint64_t(uint8_t(text.end[-1])) << 24;
    }
    state = (state ^ last) * ODD;
    return uint32_t((state ^ state >> 32) * ODD >> 32);
}

}  // namespace hr
