// Reads text 16 bytes at a time, and shares a packed tensor's strings among threads by their bytes.
#pragma once

#include <vector>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "kernels/native/parallel.h"

namespace hr {

typedef uint8_t Chars __attribute__((vector_size(16)));
constexpr Size CHARS = sizeof(Chars);
static_assert(CHARS <= TEXT_MARGIN);

// The top bit of each lane, with the first lane's lowest.
inline HR_INLINE uint32_t top_bits(Chars lanes) {
#ifdef __SSE2__
    return _mm_movemask_epi8(__m128i(lanes));
#else
    uint64_t halves[2];
    store(halves, lanes >> 7);
    constexpr uint64_t GATHER = 0x0102040810204080;
    return halves[0] * GATHER >> 56 | halves[1] * GATHER >> 56 << 8;
#endif
}

// A bit for each of up to 64 bytes, from `test(lanes)`. A last, short chunk is read backwards.
template <class Test>
inline HR_INLINE uint64_t bits_of(const char *text, Size size, Test test) {
    uint64_t bits = 0;
    Size at = 0;
    for (; at + CHARS < size; at += CHARS)
        bits |= uint64_t(top_bits(test(load<Chars>(text + at)))) << at;
    const uint64_t last = top_bits(test(load<Chars>(text + size - CHARS))) >> (at + CHARS - size);
    return bits | last << at;
}

// Ranges of strings with about as much work in each.
struct Shares {
    // In bytes, as the work of gil.h is.
    static constexpr Size WORK_PER_STRING = 8;

    std::vector<Size> bounds{0};
    Size work = 0;
    int threads;

    Shares(const StringRef *refs, Size count, int most_threads) {
        for (Size i = 0; i < count; ++i) work += refs[i].size + WORK_PER_STRING;
        threads = useful_threads(most_threads, work);
        const Size each = work / (threads * TASKS_PER_THREAD) + 1;
        for (Size i = 0, done = 0; threads > 1 && i + 1 < count; ++i) {
            done += refs[i].size + WORK_PER_STRING;
            if (done >= each) bounds.push_back(i + 1), done = 0;
        }
        bounds.push_back(count);
    }

    Size size() const { return bounds.size() - 1; }

    // Calls `body(share, begin, end)` for each, without the GIL if that is worth it.
    template <class Body>
    void run(const Body &body) const {
        const GilRelease released(work);
        if (size() == 1) return body(0, bounds[0], bounds[1]);
        run_tasks(threads, size(), [&](Size k) { body(k, bounds[k], bounds[k + 1]); });
    }
};

inline bool is_space(uint8_t c) { return c == ' ' || uint8_t(c - '\t') < 5; }

// Whether a byte of UTF-8 belongs to the character before it.
inline bool is_continuation(uint8_t c) { return (c & 0xC0) == 0x80; }

}  // namespace hr
