// Splits one CSV record into cells. It keeps no state between records: a record that the buffer
// cuts short is split again from its start once more bytes have come.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "graphs/support/base.h"

namespace hr {

enum Fault {
    NO_FAULT,
    INCOMPLETE,  // The record may go on past the end of the buffer.
    UNCLOSED_QUOTE,
    TEXT_AFTER_QUOTE,
    STRAY_CHARACTER,
    RECORD_TOO_LONG,
    WRONG_COUNT,
    NO_VALUE,
    MALFORMED,
    OUT_OF_RANGE,
    INEXACT,
};

struct Dialect {
    char delimiter = ',';
    bool quoting = true;
    bool skip_spaces = false;
    bool keep_empty_rows = false;
    size_t max_bytes = size_t(-1);
};

// The bytes of a cell, without its outer quotes but with inner ones still doubled.
struct Cell {
    const char *begin;
    const char *end;
    bool quoted;

    Cell(const char *begin, const char *end, bool quoted)
        : begin(begin), end(end), quoted(quoted) {}

    std::string_view view() const { return {begin, size_t(end - begin)}; }

    void append_to(std::string &text) const {
        const char *p = begin;
        while (quoted) {
            auto quote = static_cast<const char *>(std::memchr(p, '"', end - p));
            if (!quote) break;
            text.append(p, quote + 1);
            p = quote + 2;
        }
        text.append(p, end);
    }
};

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

inline HR_INLINE std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

// The quote that ends a cell whose text starts at p, or null.
inline const char *closing_quote(const char *p, const char *end) {
    while ((p = static_cast<const char *>(std::memchr(p, '"', end - p)))) {
        if (p + 1 == end || p[1] != '"') break;
        p += 2;
    }
    return p;
}

// LF, CR and CRLF each end one line. `before` is the byte that precedes the text.
inline size_t count_line_ends(const char *p, size_t size, char before) {
    if (size == 0) return 0;
    size_t count = p[0] == '\r' || (p[0] == '\n' && before != '\r');
    for (size_t i = 1; i < size;) {
        unsigned char part = 0;  // A narrow sum lets the compiler take 16 bytes at a time.
        for (size_t stop = size - i < 240 ? size : i + 240; i < stop; i++) {
            part += (p[i] == '\r') | ((p[i] == '\n') & (p[i - 1] != '\r'));
        }
        count += part;
    }
    return count;
}

class Record {
  public:
    std::vector<Cell> cells;  // Only the first `keep`, so that a bad line cannot fill the memory.
    size_t count = 0;
    const char *next = nullptr;   // Where the following record starts.
    const char *where = nullptr;  // The start of the cell at fault, which is number `count`.

    Record(const Dialect &dialect, size_t keep) : dialect(dialect), keep(keep) {
        for (char c : {dialect.delimiter, '\n', '\r'}) stops[static_cast<unsigned char>(c)] = true;
    }

    // Splits the record that starts at `start` in a file. The LF of a CRLF is a blank record.
    Fault split_line(const char *start, const char *end, bool last) {
        if (size_t(end - start) <= dialect.max_bytes) return scan_line(start, end, last);
        Fault fault = scan_line(start, start + dialect.max_bytes + 1, false);
        return fault == INCOMPLETE ? RECORD_TOO_LONG : fault;
    }

    // Splits a whole string by DecodeCSV's stricter rules. With `partial`, stops at `keep` cells.
    Fault split_string(const char *p, const char *end, bool partial) {
        clear();
        const bool ends_in_delimiter = p < end && end[-1] == dialect.delimiter;
        while (p < end) {
            if (is_line_end(*p)) {
                p++;
                continue;
            }
            where = p;
            if (dialect.quoting && *p == '"') {
                const char *quote = closing_quote(p + 1, end);
                if (!quote) return UNCLOSED_QUOTE;
                p = quote + 1;
                if (p < end && *p != dialect.delimiter) return TEXT_AFTER_QUOTE;
                add(where + 1, quote, true);
            } else {
                for (; p < end && *p != dialect.delimiter; p++) {
                    if (is_line_end(*p) || (dialect.quoting && *p == '"')) return STRAY_CHARACTER;
                }
                add(where, p, false);
            }
            if (partial && count == keep) return NO_FAULT;
            if (p < end) p++;
        }
        if (ends_in_delimiter) add(end, end, false);
        return NO_FAULT;
    }

    // A lone "" is not blank: that is how writers put an empty value in a file of one column.
    bool is_blank() const {
        if (count == 1 && cells[0].quoted) return false;
        for (const Cell &cell : cells) {
            if (!trim(cell.view()).empty()) return false;
        }
        return !dropped_text;
    }

    bool has_quotes() const {
        for (const Cell &cell : cells) {
            if (cell.quoted) return true;
        }
        return false;
    }

  private:
    Dialect dialect;
    size_t keep;
    bool dropped_text = false;
    bool stops[256] = {};

    void clear() {
        cells.clear();
        count = 0;
        dropped_text = false;
    }

    HR_INLINE void add(const char *begin, const char *end, bool quoted) {
        if (count++ < keep) {
            cells.emplace_back(begin, end, quoted);
        } else if (!trim({begin, size_t(end - begin)}).empty()) {
            dropped_text = true;
        }
    }

    const char *past_spaces(const char *p, const char *end) const {
        while (p < end && *p == ' ') p++;
        return p;
    }

    // The next delimiter or line end. Testing 16 bytes at a time spares most cells the
    // mispredicted branch that ends a byte loop.
    const char *next_stop(const char *p, const char *end, [[maybe_unused]] char delimiter) const {
#ifdef __SSE2__
        for (; end - p >= 16; p += 16) {
            const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i *>(p));
            auto find = [&](char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); };
            const int found = _mm_movemask_epi8(find(delimiter) | find('\n') | find('\r'));
            if (found) return p + __builtin_ctz(found);
        }
#endif
        while (p < end && !stops[static_cast<unsigned char>(*p)]) p++;
        return p;
    }

    Fault scan_line(const char *p, const char *end, bool last) {
        clear();
        const char delimiter = dialect.delimiter;
        const bool quoting = dialect.quoting, skip_spaces = dialect.skip_spaces;
        for (;; p++) {
            if (skip_spaces) p = past_spaces(p, end);
            where = p;
            Cell cell(p, p, quoting && p < end && *p == '"');
            if (cell.quoted) {
                cell.end = closing_quote(++cell.begin, end);
                if (!cell.end) return last ? UNCLOSED_QUOTE : INCOMPLETE;
                p = delimiter == ' ' ? cell.end + 1 : past_spaces(cell.end + 1, end);
                if (p < end && !stops[static_cast<unsigned char>(*p)]) return TEXT_AFTER_QUOTE;
            } else {
                cell.end = p = next_stop(p, end, delimiter);
            }
            if (p == end && !last) return INCOMPLETE;
            add(cell.begin, cell.end, cell.quoted);
            if (p == end || *p != delimiter) break;
        }
        next = p == end ? p : p + 1;
        return NO_FAULT;
    }
};

}  // namespace hr
