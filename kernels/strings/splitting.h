// Cuts packed strings into pieces, which share their memory.
#pragma once

#include <string_view>

#include "kernels/strings/chunks.h"

namespace hr {

using Pieces = std::vector<StringRef>;

inline HR_INLINE void add_piece(Pieces &pieces, StringRef text, Size start, Size stop) {
    const StringRef piece{text.data + start, stop - start};
    pieces.push_back(piece);
}

// A branch on each byte would be mispredicted twice a word, so the edges are found as bits.
// In each of these, `splits` limits the cuts unless it is negative.
inline void split_on_space(StringRef text, int64_t splits, Pieces &pieces) {
    const auto is_word = [](Chars c) HR_INLINE { return Chars((c != ' ') & (c - '\t' > 4)); };
    uint64_t inside = 0;
    Size start = 0;
    // A last block that is not full ends the last word.
    for (Size at = 0; at <= text.size; at += 64) {
        const uint64_t word = bits_of(text.data + at, std::min<Size>(text.size - at, 64), is_word);
        for (uint64_t edges = word ^ (word << 1 | inside); edges; edges &= edges - 1) {
            if (!inside) {
                start = at + __builtin_ctzll(edges), inside = 1;
                if (!(edges &= edges - 1)) break;
            }
            Size stop = at + __builtin_ctzll(edges);
            add_piece(pieces, text, start, stop), inside = 0;
            if (--splits == 0) {
                // TensorFlow keeps the rest even when it is empty.
                while (stop < text.size && is_space(text.data[stop])) ++stop;
                return add_piece(pieces, text, stop, text.size);
            }
        }
    }
}

inline void split_on(StringRef text, std::string_view separator, int64_t splits, Pieces &pieces) {
    Size start = 0;
    const Size size = separator.size();
    const auto starts = [first = uint8_t(size ? separator[0] : 0)](Chars c) HR_INLINE {
        return Chars(c == first);
    };
    for (Size at = 0; splits && at < text.size; at += 64) {
        uint64_t found = bits_of(text.data + at, std::min<Size>(text.size - at, 64), starts);
        for (; splits && found; found &= found - 1) {
            const Size stop = at + __builtin_ctzll(found);
            if (size > 1 && (stop < start || stop + size > text.size ||
                             std::memcmp(text.data + stop, separator.data(), size))) {
                continue;
            }
            add_piece(pieces, text, start, stop);
            start = stop + size, --splits;
        }
    }
    add_piece(pieces, text, start, text.size);
}

// Splits each string of a vector. The caller then makes room for `total` pieces, and calls `write`.
class Splitter {
  public:
    Size total = 0, widest = 0;

    Splitter(const StringRef *refs, Size count, int threads)
        : refs_(refs), shares_(refs, count, threads), pieces_(shares_.size()), lengths_(count) {}

    // With no separator, it cuts at runs of white space.
    void on_separator(std::string_view separator, int64_t splits) {
        if (separator.empty() && splits) {
            run([&](StringRef text, Pieces &pieces) { split_on_space(text, splits, pieces); });
        } else {
            run([&](StringRef text, Pieces &pieces) { split_on(text, separator, splits, pieces); });
        }
    }

    // With no delimiters, each byte is a piece.
    void on_any(std::string_view delimiters, bool skip_empty) {
        bool cuts[256] = {};
        for (uint8_t c : delimiters) cuts[c] = true;
        run([&](StringRef text, Pieces &pieces) {
            for (Size at = 0, start = 0; text.size && at <= text.size; ++at) {
                if (delimiters.empty()) {
                    if (at) add_piece(pieces, text, at - 1, at);
                } else if (at == text.size || cuts[uint8_t(text.data[at])]) {
                    if (at > start || !skip_empty) add_piece(pieces, text, start, at);
                    start = at + 1;
                }
            }
        });
    }

    // `indices` gets the row and the column of each piece.
    void write(StringRef *values, int64_t *indices) const {
        shares_.run([&](Size share, Size row, Size end) {
            Size first = 0;
            for (Size k = 0; k < share; ++k) first += pieces_[k].size();
            std::copy(pieces_[share].begin(), pieces_[share].end(), values + first);
            for (int64_t *index = indices + 2 * first; row < end; ++row) {
                for (Size i = 0, length = lengths_[row]; i < length; ++i)
                    *index++ = row, *index++ = i;
            }
        });
    }

  private:
    template <class Split>
    void run(const Split &split) {
        // Words are seldom shorter on average, and room that is not used costs no memory.
        constexpr Size BYTES_PER_PIECE = 4, MAX_RESERVED = 1 << 20;
        shares_.run([&](Size share, Size row, Size end) {
            Pieces pieces;
            pieces.reserve(std::min(shares_.work / shares_.size() / BYTES_PER_PIECE, MAX_RESERVED));
            for (; row < end; ++row) {
                const Size before = pieces.size();
                split(refs_[row], pieces);
                lengths_[row] = pieces.size() - before;
            }
            pieces_[share] = std::move(pieces);
        });
        for (Size length : lengths_) total += length, widest = std::max(widest, length);
    }

    const StringRef *refs_;
    const Shares shares_;
    std::vector<Pieces> pieces_;
    std::vector<Size> lengths_;
};

}  // namespace hr
