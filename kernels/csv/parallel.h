// Reads the lines of a buffer on several threads.
//
// Each part starts after an LF, at the row that it would have if every line were one record. A
// blank line or a quoted line end breaks that guess. So a part counts only if the one before it
// ended exactly where it starts, and the rest is read again on one thread.
#pragma once

#include <deque>

#include "kernels/csv/columns.h"
#include "kernels/native/parallel.h"

namespace hr {

struct Part {
    Parser parser;
    const char *start, *end, *p;
    size_t first_row, row;
};

inline const char *past_next_lf(const char *p, const char *end) {
    auto found = static_cast<const char *>(std::memchr(p, '\n', end - p));
    return found ? found + 1 : end;
}

// As `parser.read_lines`, in up to `count` parts. The parser must not have read anything yet.
static inline void read_in_parallel(Parser &parser, const char *&p, const char *end, bool last,
                                    size_t &row, size_t rows, size_t count) {
    const GilRelease released(end - p);
    std::deque<Part> parts;
    const size_t size = size_t(end - p) / std::max<size_t>(count, 1);
    const char *start = p, *stop = count > 1 ? past_next_lf(p + size, end) : end;
    for (size_t first = row; stop < end;) {
        // An LF at the start of a part is a blank line, or the end of a CRLF, and not a record.
        first += count_line_ends(start, stop - start, '\r');
        if (first >= rows) break;
        start = stop;
        stop = size_t(end - start) > size ? past_next_lf(start + size, end) : end;
        parts.push_back(Part{parser, start, stop, start, first, first});
    }

    run_tasks(int(count), parts.empty() ? 0 : parts.size() + 1, [&](Size i) {
        if (i == 0) return void(parser.read_lines(p, parts[0].start, false, row, rows));
        Part &part = parts[i - 1];
        part.parser.read_lines(part.p, part.end, last && part.end == end, part.row, rows);
    });
    for (Part &part : parts) {
        if (parser.failure.fault || p != part.start || row != part.first_row) continue;
        parser.append_results(part.parser);
        p = part.p;
        row = part.row;
    }
    if (!parser.failure.fault) parser.read_lines(p, end, last, row, rows);
}

}  // namespace hr
