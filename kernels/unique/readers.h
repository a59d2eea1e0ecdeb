// The kinds of key that a RecordTable takes: Python, packed and NumPy strings, and rows.
#pragma once

#include <numpy/arrayobject.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "graphs/columns/string_tensor.h"
#include "kernels/unique/records.h"

namespace hr {

inline HR_INLINE uint64_t word(const char* at) { return load<uint64_t>(at); }

// Reads nothing outside the bytes.
inline HR_INLINE uint32_t hash_bytes(const char* data, Size size) {
    uint64_t state = seeds[1] + size * seeds[7], a = 0, b = 0;
    if (size > 16) {
        for (Size i = 0; i < size - 16; i += 16)
            state = fold_multiply(word(data + i) ^ seeds[2], word(data + i + 8) ^ state);
        a = word(data + size - 16), b = word(data + size - 8);
    } else if (size >= 8) {
        a = word(data), b = word(data + size - 8);
    } else if (size >= 4) {
        a = load<uint32_t>(data), b = load<uint32_t>(data + size - 4);
    } else if (size > 0) {
        a = uint8_t(data[0]) | uint8_t(data[size / 2]) << 8, b = uint8_t(data[size - 1]);
    }
    return finalize(fold_multiply(a ^ seeds[3], b ^ state));
}

// For 8 to 16 bytes.
inline HR_INLINE bool equal_words(const char* a, const char* b, Size size) {
    return ((word(a) ^ word(b)) | (word(a + size - 8) ^ word(b + size - 8))) == 0;
}

inline HR_INLINE bool equal_bytes(const char* a, const char* b, Size size) {
    return size < 8 || size > 16 ? std::memcmp(a, b, size) == 0 : equal_words(a, b, size);
}

typedef uint64_t Chunk __attribute__((vector_size(16)));

// One step of the NH hash: in each half of a seeded chunk, the product of its 32-bit halves.
inline HR_INLINE Chunk nh_step(Chunk chunk, int seed) {
    chunk ^= load<Chunk>(seeds + seed);
#ifdef __SSE2__
    return Chunk(_mm_mul_epu32(__m128i(chunk), _mm_shuffle_epi32(__m128i(chunk), 0xB1)));
#else
    return (chunk & 0xFFFFFFFF) * (chunk >> 32);
#endif
}

inline HR_INLINE bool is_zero(Chunk chunk) {
#ifdef __SSE2__
    return _mm_movemask_epi8(_mm_cmpeq_epi8(__m128i(chunk), _mm_setzero_si128())) == 0xFFFF;
#else
    return (chunk[0] | chunk[1]) == 0;
#endif
}

// For each length up to 48: where its first two chunks start, and which bytes of them count.
struct ChunkLayouts {
    struct alignas(32) Layout { uint8_t mask[16]; int64_t first, second; } of[49];

    constexpr ChunkLayouts() : of() {
        for (Size size = 0; size <= 48; size++) {
            for (Size i = 0; i < 16; i++) of[size].mask[i] = i + size >= 16 ? 0xFF : 0;
            of[size].first = std::min<Size>(0, size - 16);
            of[size].second = std::min<Size>(16, size - 16);
        }
    }
};
static constexpr ChunkLayouts chunk_layouts;

static HR_NOINLINE __attribute__((pure)) uint32_t hash_long(const char* data, Size size) {
    return hash_bytes(data, size);
}

// The text of a string. Branches on its length would mostly be mispredicted, so a short
// one is read as one chunk of 16 bytes, or three that overlap. With fewer than 16 bytes, a chunk
// starts in its margin, which is masked off.
template <int chunks>
struct Text {
    const char* data;
    Size size;

    HR_INLINE Chunk chunk(Size at) const { return load<Chunk>(data + at); }

    HR_INLINE uint32_t hash() const {
        if (HR_UNLIKELY(size > 16 * chunks)) return hash_long(data, size);
        const auto& layout = chunk_layouts.of[size];
        const Chunk mask = load<Chunk>(layout.mask);
        Chunk sum = nh_step(chunk(size - 16) & mask, 2);
        if (chunks == 3)
            sum += nh_step(chunk(layout.first) & mask, 4) + nh_step(chunk(layout.second) & mask, 6);
        const uint64_t state = sum[0] + sum[1] + size;
        return finalize(state ^ state >> 32);
    }

    // A hash of only the length and the last 8 bytes.
    HR_INLINE uint32_t weak_hash() const {
        const uint64_t mask = load<uint64_t>(chunk_layouts.of[std::min<Size>(size, 8)].mask + 8);
        return finalize((word(data + size - 8) & mask) + size);
    }

    HR_INLINE bool operator==(Text other) const {
        if (HR_UNLIKELY(size != other.size)) return false;
        if (HR_UNLIKELY(size > 16 * chunks)) return std::memcmp(data, other.data, size) == 0;
        const auto& layout = chunk_layouts.of[size];
        auto differences = [&](Size at) { return chunk(at) ^ other.chunk(at); };
        Chunk all = differences(size - 16);
        if (chunks == 3) all |= differences(layout.first) | differences(layout.second);
        return is_zero(all & load<Chunk>(layout.mask));
    }
};

static_assert(offsetof(PyBytesObject, ob_sval) >= 16 && sizeof(PyASCIIObject) >= 16);

struct Bytes {
    static HR_INLINE bool is_valid(PyObject* key) { return PyBytes_CheckExact(key); }
    static HR_INLINE Size kind(PyObject*) { return 1; }
    static HR_INLINE Size length(PyObject* key) { return ((PyVarObject*)key)->ob_size; }
    static HR_INLINE Size header(PyObject*) { return offsetof(PyBytesObject, ob_sval); }
};

// Python stores a str in the narrowest kind that holds it, so equal ones have equal bytes.
struct Str {
    static HR_INLINE bool is_valid(PyObject* key) {
        return PyUnicode_CheckExact(key) && PyUnicode_IS_COMPACT(key);
    }
    static HR_INLINE Size kind(PyObject* key) { return PyUnicode_KIND(key); }
    static HR_INLINE Size length(PyObject* key) { return PyUnicode_GET_LENGTH(key); }
    static HR_INLINE Size header(PyObject* key) {
        return PyUnicode_IS_ASCII(key) ? sizeof(PyASCIIObject) : sizeof(PyCompactUnicodeObject);
    }
};

struct PointerKeys {
    using Key = const char*;

    // Past the header, if it is an object.
    static const char* bytes(Key key) { return key + 16; }
};

template <int chunks>
struct PackedReader {
    using Key = StringRef;
    static constexpr bool has_weak_hash = true;

    static Key address(const char* element) { return load<Key>(element); }
    static const char* bytes(Key key) { return key.data; }
    static HR_INLINE Text<chunks> text(Key key) { return {key.data, key.size}; }
    static HR_INLINE bool is_valid(Key) { return true; }
    static HR_INLINE uint32_t weak_hash(Key key) { return text(key).weak_hash(); }
    static HR_INLINE Read hash(Key key, uint32_t& hash) {
        hash = text(key).hash();
        return Read::key;
    }
    static HR_INLINE bool equal(Key key, Key other) { return text(key) == text(other); }
};

// Python objects of one type. It needs the GIL.
template <class Type, int chunks>
struct ObjectReader : PointerKeys {
    static constexpr bool has_weak_hash = true;

    static const char* address(const char* element) { return load<const char*>(element); }

    static HR_INLINE Text<chunks> text(const char* key) {
        PyObject* object = (PyObject*)key;
        return {key + Type::header(object), Type::length(object) * Type::kind(object)};
    }
    static HR_INLINE bool is_valid(const char* key) {
        return key && Type::is_valid((PyObject*)key);
    }
    static HR_INLINE uint32_t weak_hash(const char* key) { return text(key).weak_hash(); }
    static HR_INLINE Read hash(const char* key, uint32_t& hash) {
        if (HR_UNLIKELY(!is_valid(key))) return Read::invalid;
        hash = text(key).hash();
        return Read::key;
    }
    static HR_INLINE bool equal(const char* key, const char* other) {
        return Type::kind((PyObject*)key) == Type::kind((PyObject*)other) &&
               text(key) == text(other);
    }
};

struct InlineReader : PointerKeys {
    static constexpr bool has_weak_hash = false;

    static const char* address(const char* element) { return element; }
};

// Keys that are equal when their bytes are: NumPy's S and U, and contiguous rows of integers.
// Knowing that a key has 8 to 16 bytes removes every branch.
template <bool two_words>
struct FixedReader : InlineReader {
    Size width;

    HR_INLINE Read hash(const char* key, uint32_t& hash) const {
        if constexpr (two_words)
            hash = finalize(fold_multiply(word(key) ^ seeds[1], word(key + width - 8) ^ seeds[2]));
        else
            hash = hash_bytes(key, width);
        return Read::key;
    }
    HR_INLINE bool equal(const char* key, const char* other) const {
        return two_words ? equal_words(key, other, width) : equal_bytes(key, other, width);
    }
};

// NumPy's StringDType. The caller holds the allocator's lock.
struct StringDTypeReader : InlineReader {
    npy_string_allocator* allocator;

    bool unpack(const char* key, npy_static_string& text) const {
        return NpyString_load(allocator, (const npy_packed_static_string*)key, &text) == 0;
    }
    HR_INLINE Read hash(const char* key, uint32_t& hash) const {
        npy_static_string text;
        if (!unpack(key, text)) return Read::invalid;
        hash = hash_bytes(text.buf, text.size);
        return Read::key;
    }
    HR_INLINE bool equal(const char* key, const char* other) const {
        npy_static_string a, b;
        unpack(key, a), unpack(other, b);
        return a.size == b.size && (a.size == 0 || equal_bytes(a.buf, b.buf, a.size));
    }
};

// Slices of numbers in any layout: `offsets` leads from a slice's start to each of its elements.
template <class Number>
struct SliceReader : InlineReader {
    using Bits = typename Number::Bits;

    const Size* offsets;
    Size size;

    HR_INLINE Bits element(const char* key, Size i) const {
        return Number::canonical(load<Bits>(key + offsets[i]));
    }
    HR_INLINE Read hash(const char* key, uint32_t& hash) const {
        uint64_t state = seeds[1];
        bool has_nan = false;
        for (Size i = 0; i < size; i++) {
            has_nan |= Number::is_nan(element(key, i));
            state = fold_multiply(state ^ element(key, i), GOLDEN);
        }
        hash = finalize(state);
        return has_nan ? Read::nan : Read::key;
    }
    HR_INLINE bool equal(const char* key, const char* other) const {
        for (Size i = 0; i < size; i++)
            if (element(key, i) != element(other, i)) return false;
        return true;
    }
};

template <class Reader>
Table* record_table(Reader reader) { return new RecordTable<Reader>(reader); }

// One chunk is the faster for words, and three for longer strings. A few keys decide.
template <class Length>
bool has_long_keys(Keys keys, Length length) {
    int longer = 0;
    for (Size i = 0; i < keys.size; i += keys.size / 16 + 1) longer += length(keys.at(i)) > 16;
    return longer > 1;
}

template <class Type>
Table* object_table(Keys keys) {
    const auto length = [](const char* element) {
        PyObject* key = load<PyObject*>(element);
        return key && Type::is_valid(key) ? Type::length(key) * Type::kind(key) : 0;
    };
    if (has_long_keys(keys, length)) return record_table(ObjectReader<Type, 3>());
    return record_table(ObjectReader<Type, 1>());
}

inline Table* packed_table(Keys keys) {
    const auto length = [](const char* element) { return load<StringRef>(element).size; };
    if (has_long_keys(keys, length)) return record_table(PackedReader<3>());
    return record_table(PackedReader<1>());
}

inline Table* bytes_table(Keys keys) { return object_table<Bytes>(keys); }
inline Table* str_table(Keys keys) { return object_table<Str>(keys); }

inline Table* fixed_table(Size width) {
    if (8 <= width && width <= 16) return record_table(FixedReader<true>{{}, width});
    return record_table(FixedReader<false>{{}, width});
}

inline Table* string_dtype_table(npy_string_allocator* allocator) {
    return record_table(StringDTypeReader{{}, allocator});
}

inline Table* slice_table(char kind, Size width, const Size* offsets, Size size) {
    return with_key_type(kind, width, [&](auto key) {
        return record_table(SliceReader<decltype(key)>{{}, offsets, size});
    });
}

}  // namespace hr
