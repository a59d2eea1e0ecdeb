// Reads the lines of a buffer on several threads.
//
// Each share starts after an LF, at the row that it would have if every line were one record. A
// blank line or a quoted line end breaks that guess. So a share counts only if the one before it
// ended exactly where it starts, and the rest is read again on one thread.
#pragma once

#include <deque>
#include <future>

#include "kernels/csv/columns.h"

namespace csv {

struct Share {
    Parser parser;
    const char *start, *end, *p;
    size_t first_row, row;
    std::future<void> done;  // Last, so that the thread is joined before the parser goes.
};

inline const char *past_next_lf(const char *p, const char *end) {
    auto found = static_cast<const char *>(std::memchr(p, '\n', end - p));
    return found ? found + 1 : end;
}

// As `parser.read_lines`, in up to `count` shares. The parser must not have read anything yet.
inline void read_in_shares(Parser &parser, const char *&p, const char *end, bool last, size_t &row,
                           size_t rows, size_t count) {
    std::deque<Share> shares;
    const size_t size = size_t(end - p) / std::max<size_t>(count, 1);
    const char *start = p, *stop = count > 1 ? past_next_lf(p + size, end) : end;
    for (size_t first = row; stop < end;) {
        // An LF at the start of a share is a blank line, or the end of a CRLF, and not a record.
        first += count_line_ends(start, stop - start, '\r');
        if (first >= rows) break;
        start = stop;
        stop = size_t(end - start) > size ? past_next_lf(start + size, end) : end;
        Share &share = shares.emplace_back(Share{parser, start, stop, start, first, first, {}});
        share.done = std::async([&share, rows, at_end = last && stop == end] {
            share.parser.read_lines(share.p, share.end, at_end, share.row, rows);
        });
    }

    if (!shares.empty()) parser.read_lines(p, shares[0].start, false, row, rows);
    for (Share &share : shares) {
        share.done.get();
        if (parser.failure.fault || p != share.start || row != share.first_row) continue;
        parser.follow_with(share.parser);
        p = share.p;
        row = share.row;
    }
    if (!parser.failure.fault) parser.read_lines(p, end, last, row, rows);
}

}  // namespace csv
