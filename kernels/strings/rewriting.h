// Makes a new packed string of each one. A string that would not change is shared.
#pragma once

#include <memory>
#include <new>
#include <string_view>
#include <unordered_set>

#include "kernels/strings/chunks.h"

namespace hr {

// One thread's new text, in blocks that never move.
class Arena {
  public:
    Size block_size = 0;

    // Where the next string may have `size` bytes. It is overwritten unless `keep` follows.
    HR_INLINE char *room(Size size) {
        if (HR_UNLIKELY(size > end_ - next_ || !next_)) grow(size);
        return next_;
    }
    HR_INLINE void keep(Size size) { next_ += size; }

  private:
    HR_NOINLINE void grow(Size size) {
        size = std::max(size, block_size) + TEXT_MARGIN;
        blocks_.emplace_back(static_cast<char *>(PyMem_RawMalloc(size)));
        char *const block = blocks_.back().get();
        if (!block) throw std::bad_alloc();
        next_ = std::fill_n(block, TEXT_MARGIN, 0), end_ = block + size;
    }

    struct Free {
        void operator()(char *block) const { PyMem_RawFree(block); }
    };
    std::vector<std::unique_ptr<char, Free>> blocks_;
    char *next_ = nullptr, *end_ = nullptr;
};

// The characters that a regular expression's class has.
struct CharacterClass {
    const char *ascii;
    // Whether it may have others. Those that it does have are keyed as `character_key` does it.
    bool beyond_ascii;
    std::unordered_set<uint64_t> others;
};

// The bytes of the character at `at`, which is not ASCII, with their number in the top byte.
inline uint64_t character_key(StringRef text, Size at) {
    const uint8_t lead = text.data[at];
    const Size size = std::min<Size>(2 + (lead >= 0xE0) + (lead >= 0xF0), text.size - at);
    uint64_t key = uint64_t(size) << 56;
    for (Size k = 0; k < size; ++k) key |= uint64_t(uint8_t(text.data[at + k])) << 8 * k;
    return key;
}

class Rewriter {
  public:
    // It owns the new text, so it must outlive `out`.
    Rewriter(const StringRef *refs, Size count, StringRef *out, int threads)
        : refs_(refs), count_(count), out_(out), shares_(refs, count, threads),
          arenas_(shares_.size()) {}

    // Changes the case of the 26 letters from `first` on. `wide` gets whether each is not ASCII.
    void flip_case(uint8_t first, bool *wide) {
        run([=](Size i, StringRef text, Arena &arena) HR_INLINE {
            // A short string is read, and written, with some of its margin.
            const Size size = std::max(text.size, CHARS), margin = size - text.size;
            const char *const from = text.data - margin;
            char *const to = arena.room(size);
            Chars changes{}, all{};
            const auto flip = [&](Size at) HR_INLINE {
                const Chars chars = load<Chars>(from + at), flips = Chars(chars - first < 26);
                store(to + at, chars ^ (flips & 32));
                changes |= flips, all |= chars;
            };
            for (Size at = 0; at + CHARS < size; at += CHARS) flip(at);
            flip(size - CHARS);
            wide[i] = top_bits(all) >> margin;
            const bool changed = top_bits(changes) >> margin;
            arena.keep(changed ? size : 0);
            return StringRef{changed ? to + margin : text.data, text.size};
        });
    }

    void strip() {
        run([](Size, StringRef text, Arena &) HR_INLINE {
            while (text.size && is_space(*text.data)) ++text.data, --text.size;
            while (text.size && is_space(text.data[text.size - 1])) --text.size;
            return text;
        });
    }

    // Replaces up to `limit` occurrences of a literal that is not empty, or all if it is negative.
    void replace_literal(std::string_view literal, std::string_view rewrite, Size limit) {
        run([=](Size, StringRef text, Arena &arena) {
            const auto find = [&](Size from) {
                const void *found =
                    memmem(text.data + from, text.size - from, literal.data(), literal.size());
                return found ? static_cast<const char *>(found) - text.data : -1;
            };
            Size count = 0, start = 0;
            for (Size at = find(0); at >= 0 && count != limit; at = find(at + literal.size()))
                ++count;
            if (!count) return text;
            const Size size = text.size + count * (Size(rewrite.size()) - Size(literal.size()));
            char *const made = arena.room(size), *to = made;
            for (Size at; count--; start = at + literal.size()) {
                to = std::copy(text.data + start, text.data + (at = find(start)), to);
                to = std::copy(rewrite.begin(), rewrite.end(), to);
            }
            std::copy(text.data + start, text.data + text.size, to);
            arena.keep(size);
            return StringRef{made, size};
        });
    }

    // Each character that is not ASCII, once, for the caller to say which are in a class.
    std::vector<uint64_t> wide_characters() const {
        const GilRelease released(shares_.work);
        std::unordered_set<uint64_t> keys;
        for (Size i = 0; i < count_; ++i) {
            for (Size at = 0; at < refs_[i].size; ++at) {
                if (uint8_t(refs_[i].data[at]) >= 0xC0) keys.insert(character_key(refs_[i], at));
            }
        }
        return {keys.begin(), keys.end()};
    }

    // Replaces each character of a class, or each run of them.
    void replace_class(const CharacterClass &members, bool runs, std::string_view rewrite) {
        const Size width = rewrite.size();
        if (!members.beyond_ascii && width <= (runs ? 0 : 1))
            return replace_bytes(members, rewrite);
        run([&](Size, StringRef text, Arena &arena) {
            char *const made = arena.room(text.size * std::max<Size>(width, 1)), *to = made;
            bool changed = false, was_inside = false;
            for (Size at = 0; at < text.size;) {
                const uint8_t c = text.data[at];
                const uint64_t key =
                    c >= 0xC0 && members.beyond_ascii ? character_key(text, at) : 0;
                const bool inside = c < 128 ? members.ascii[c] : key && members.others.count(key);
                if (!inside) *to++ = c;
                else if (!(runs && was_inside)) to = std::copy(rewrite.begin(), rewrite.end(), to);
                at += inside && key ? key >> 56 : 1;
                changed |= was_inside = inside;
            }
            arena.keep(changed ? to - made : 0);
            return changed ? StringRef{made, to - made} : text;
        });
    }

  private:
    // Each byte becomes at most one. There is no branch, as none could predict punctuation.
    void replace_bytes(const CharacterClass &members, std::string_view rewrite) {
        uint8_t replaced[256], kept[256], inside[256];
        for (int c = 0; c < 256; ++c) {
            inside[c] = c < 128 && members.ascii[c];
            kept[c] = !inside[c] || !rewrite.empty();
            replaced[c] = inside[c] && kept[c] ? rewrite[0] : c;
        }
        run([&](Size, StringRef text, Arena &arena) HR_INLINE {
            char *const made = arena.room(text.size);
            Size used = 0;
            uint8_t changed = 0;
            for (Size at = 0; at < text.size; ++at) {
                const uint8_t c = text.data[at];
                made[used] = replaced[c], used += kept[c], changed |= inside[c];
            }
            arena.keep(changed ? used : 0);
            return changed ? StringRef{made, used} : text;
        });
    }

    template <class Rewrite>
    void run(const Rewrite &rewrite) {
        shares_.run([&](Size share, Size i, Size end) {
            // Neighbours in the vector would share a cache line.
            Arena arena;
            arena.block_size = std::min<Size>(2 * shares_.work / shares_.size(), 1 << 20);
            for (; i < end; ++i) out_[i] = rewrite(i, refs_[i], arena);
            arenas_[share] = std::move(arena);
        });
    }

    const StringRef *refs_;
    const Size count_;
    StringRef *out_;
    const Shares shares_;
    std::vector<Arena> arenas_;
};

}  // namespace hr
