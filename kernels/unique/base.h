// What Unique's tables share: memory, hashing, key types, and the interface that Cython calls.
#pragma once

#include <Python.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "graphs/support/base.h"
#include "kernels/native/parallel.h"

namespace hr {

// Keys are handled a block at a time, so that their hashes and ids stay in the fastest cache.
constexpr Size BLOCK = 1024;
// How many keys ahead a large table's slots are prefetched.
constexpr Size LOOKAHEAD = 32;
// A table of more bytes than this is worth prefetching.
constexpr size_t CACHE_BYTES = 128 << 10;

constexpr uint64_t GOLDEN = 0x9E3779B97F4A7C15;  // 2**64 over the golden ratio

// Drawn at import, so that nobody can prepare keys that collide. No result depends on them.
alignas(16) static uint64_t seeds[8];

// In pieces, because on some AMD CPUs the instruction that glibc uses for longer copies is many
// times slower at the alignments that malloc gives.
inline void copy(void* to, const void* from, size_t size) {
    for (size_t at = 0; at < size; at += 2048)
        std::memcpy((char*)to + at, (const char*)from + at, std::min<size_t>(2048, size - at));
}

// The two halves of the 128-bit product, xored.
inline HR_INLINE uint64_t fold_multiply(uint64_t a, uint64_t b) {
    __uint128_t product = __uint128_t(a) * b;
    return uint64_t(product) ^ uint64_t(product >> 64);
}

inline HR_INLINE uint32_t finalize(uint64_t state) { return (state * 0xD6E8FEB86659FD93) >> 32; }

// Spreads any pattern of keys evenly.
inline HR_INLINE uint32_t mix(uint64_t bits) {
    return finalize(fold_multiply(bits ^ seeds[0], GOLDEN));
}

// Maps a hash onto [0, size), so that a table's size need not be a power of two.
inline HR_INLINE uint32_t fast_range(uint32_t hash, size_t size) {
    return (uint64_t(hash) * size) >> 32;
}

// Memory that needs no GIL and that tracemalloc sees.
template <class T>
class Buffer {
public:
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyMem_RawFree(items_); }

    T* data() const { return items_; }
    size_t size() const { return size_; }
    T& operator[](size_t i) const { return items_[i]; }

    void swap(Buffer& other) {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
    }
    void release() { Buffer().swap(*this); }

    void zeros(size_t size) {
        release();
        adopt(PyMem_RawCalloc(size, sizeof(T)), size);
    }

    // Keeps the items that it has.
    void reserve(size_t size) {
        if (size > size_) adopt(PyMem_RawRealloc(items_, size * sizeof(T)), size);
    }

private:
    void adopt(void* memory, size_t size) {
        if (!memory) throw std::bad_alloc();
        items_ = static_cast<T*>(memory);
        size_ = size;
#ifdef MADV_HUGEPAGE
        // As NumPy does. With small pages, faults and TLB misses cost more than the probes.
        if (size * sizeof(T) >= (4 << 20)) {
            uintptr_t start = uintptr_t(memory) & ~uintptr_t(4095);
            madvise((void*)start, uintptr_t(items_ + size) - start, MADV_HUGEPAGE);
        }
#endif
    }

    T* items_ = nullptr;
    size_t size_ = 0;
};

// A key type says which bit patterns are equal. Two keys are equal if their canonical bits are,
// except that a NaN equals nothing.
template <class Signed>
struct Integer {
    using Bits = Signed;
    static constexpr bool dense = true;  // Whether keys are likely to fill a range.
    static Bits canonical(Bits key) { return key; }
    static bool is_nan(Bits) { return false; }
};

struct Boolean : Integer<int8_t> {
    static Bits canonical(Bits key) { return key != 0; }
};

template <class Unsigned, Unsigned infinity>
struct Float {
    using Bits = Unsigned;
    static constexpr bool dense = false;
    static Bits canonical(Bits key) { return key == Bits(~(Bits(~0) >> 1)) ? 0 : key; }
    static bool is_nan(Bits key) { return Bits(key << 1) > Bits(infinity << 1); }
};

// Calls `visit` with the key type for a NumPy kind and item size.
template <class Visit>
auto with_key_type(char kind, Size width, Visit visit) {
    if (kind == 'b') return visit(Boolean());
    if (kind == 'f') {
        if (width == 2) return visit(Float<uint16_t, 0x7C00>());
        if (width == 4) return visit(Float<uint32_t, 0x7F800000>());
        return visit(Float<uint64_t, 0x7FF0000000000000>());
    }
    if (width == 1) return visit(Integer<int8_t>());
    if (width == 2) return visit(Integer<int16_t>());
    if (width == 4) return visit(Integer<int32_t>());
    return visit(Integer<int64_t>());
}

// A vector of keys, with any stride and alignment.
struct Keys {
    const char* data;
    Size stride;
    Size size;

    const char* at(Size i) const { return data + i * stride; }
    Keys slice(Size start, Size count) const { return {at(start), stride, count}; }
};

// A contiguous vector of int32 or int64 to write ids to.
struct Ids {
    void* data;
    bool wide;

    // Where to put the ids of the block at `start`. Call `commit` afterwards.
    int32_t* block(Size start, int32_t* scratch) const {
        return wide ? scratch : static_cast<int32_t*>(data) + start;
    }
    void commit(Size start, Size count, const int32_t* scratch) const {
        if (wide) std::copy_n(scratch, count, static_cast<int64_t*>(data) + start);
    }
};

// Numbers the distinct keys of one vector, which has fewer than 2**31, in order of appearance.
// Both methods return false if they meet an element that is not a key of the table's type.
class Table {
public:
    virtual ~Table() = default;
    // Call it once. With `for_lookup`, the table uses a hash that also suits keys it has not seen.
    virtual bool build(Keys keys, Ids ids, bool for_lookup) = 0;
    // Changes nothing, so any number of threads may call it.
    virtual bool find(Keys keys, int64_t* ids, int64_t missing) const = 0;
    // The first occurrence of each key: its bits for a number, and else its address.
    virtual const void* distinct() const = 0;

    Size count = 0;
};

// `table->build`, without the GIL if `work` is large enough.
inline bool build_table(Table* table, Keys keys, Ids ids, bool for_lookup, Size work) {
    const GilRelease released(work);
    return table->build(keys, ids, for_lookup);
}

// A hash and a probe cost about this many element operations.
constexpr Size WORK_PER_KEY = 4;

static void find_numbers(const Table *table, Keys keys, int64_t *ids, int64_t missing,
                         int threads) {
    parallel_for(threads, keys.size, keys.size * WORK_PER_KEY, [&](Size begin, Size end) {
        table->find(keys.slice(begin, end - begin), ids + begin, missing);
    });
}

// In a table of packed strings.
static void find_strings(const Table* table, const Strings& keys, int64_t* ids, int64_t missing,
                         int threads) {
    over_strings(threads, keys, 3 * WORK_PER_KEY, [&](Size begin, Size end) {
        StringRef refs[BLOCK];
        for (; begin < end; begin += BLOCK) {
            const Size size = std::min(BLOCK, end - begin);
            for (Size i = 0; i < size; i++) refs[i] = keys[begin + i];
            table->find({(const char*)refs, sizeof(StringRef), size}, ids + begin, missing);
        }
    });
}

}  // namespace hr
