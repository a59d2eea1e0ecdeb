// Converts the cells of records into arrays. Nothing here touches a Python object.
#pragma once

#include "kernels/csv/number_parsing.h"
#include "kernels/native/gil.h"

namespace hr {

enum ColumnFlag { HAS_DEFAULT = 1, INFERRED = 2 };

// The columns that share a dtype, and the 2-D array that they go to.
struct Block {
    char kind;  // NumPy's letter.
    size_t item_size;
    size_t columns;
    const int64_t *sources;  // Each column's position in a record.
    const uint8_t *flags;
    const char *defaults;
    char *out;
    ptrdiff_t row_stride;
    ptrdiff_t column_stride;
    // Text cells, row by row, until they become packed strings.
    // A length of -1 stands for the default.
    std::string text;
    std::vector<ptrdiff_t> lengths;
};

// How many cells a record may have. Those past `used` must be empty.
struct Width {
    size_t least;
    size_t used;
    size_t most;
};

struct Failure {
    Fault fault = NO_FAULT;
    const char *where = nullptr;
    size_t cell = 0;  // For WRONG_COUNT, the number of cells.
    std::string text;
};

// A row of empty cells that was skipped, and the row of the output that it would have been.
struct SkippedRow {
    const char *where = nullptr;
    size_t row = 0;
};

// What dtype inference learns about one column.
struct ColumnStats {
    int kinds = 0;  // The CellKind flags of all its cells.
    size_t numbers = 0;
    size_t texts = 0;
    const char *first_text = nullptr;
    size_t first_text_size = 0;
    const char *first_missing = nullptr;
};

// The work of parsing some strings: their bytes, and one more for each.
inline Size parsing_work(const std::vector<std::string_view> &strings) {
    Size work = strings.size();
    for (std::string_view text : strings) work += text.size();
    return work;
}

class Parser {
  public:
    std::vector<Block> blocks;
    Failure failure;
    SkippedRow first_skipped;

    Parser(const Dialect &dialect, const NumberFormat &format,
           const std::vector<std::string> &markers, Width width)
        : record(dialect, width.most), numbers(format), markers(markers), width(width),
          tensorflow(format.tensorflow), dialect(dialect),
          allows_fast_path(format.decimal == '.' && format.thousands.empty() &&
                           std::string_view(",;\t|").find(dialect.delimiter) !=
                               std::string_view::npos) {
        for (const std::string &marker : markers) {
            if (!marker.empty()) starts_marker[static_cast<unsigned char>(marker[0])] = true;
        }
    }

    // Reads records of a file into the rows from `row` to `rows`. Advances `p` and `row`.
    void read_lines(const char *&p, const char *end, bool last, size_t &row, size_t rows) {
        // Local copies, because two threads' `p` and `row` may share a cache line.
        const char *at = p;
        size_t next = row;
        const std::vector<NumericColumn> columns = numeric_columns();
        // A line that the numeric fast path refuses is read twice, so stop trying if many are.
        for (ptrdiff_t credit = columns.empty() ? 0 : 8; next < rows; next++) {
            if (credit > 0 && read_numeric_line(columns, at, end, next)) {
                credit++;
                continue;
            }
            credit -= 2;
            if (!next_line(at, end, last, next) || !store(next)) break;
            at = record.next;
        }
        p = at;
        row = next;
    }

    // Appends the text cells, and takes the failure, of a parser that read the following lines.
    void append_results(const Parser &later) {
        failure = later.failure;
        if (!first_skipped.where) first_skipped = later.first_skipped;
        for (size_t i = 0; i < blocks.size(); i++) {
            const Block &more = later.blocks[i];
            blocks[i].text += more.text;
            blocks[i].lengths.insert(blocks[i].lengths.end(), more.lengths.begin(),
                                     more.lengths.end());
        }
    }

    // Reads each string as one record, as DecodeCSV does. Returns the number that it read.
    size_t read_strings(const std::vector<std::string_view> &strings, bool partial) {
        const GilRelease released(parsing_work(strings));
        size_t row = 0;
        for (; row < strings.size(); row++) {
            const char *p = strings[row].data();
            const Fault fault = record.split_string(p, p + strings[row].size(), partial);
            if (fault ? !fail_to_split(fault) : !(check_width(p) && store(row))) break;
        }
        return row;
    }

    // Classifies each cell, for dtype inference. It stops at a bad record, which a read reports.
    void column_stats(const char *p, const char *end, bool last,
                      std::vector<ColumnStats> &columns) {
        const GilRelease released(end - p);
        for (; next_line(p, end, last, 0); p = record.next) {
            for (size_t i = 0; i < std::min(columns.size(), record.cells.size()); i++) {
                const std::string_view text = trim(record.cells[i].view());
                const int kind = is_missing(text) ? KIND_MISSING : numbers.classify(text);
                ColumnStats &column = columns[i];
                column.kinds |= kind;
                if (kind == KIND_MISSING && !column.first_missing)
                    column.first_missing = text.data();
                if (!(kind & (KIND_TEXT | KIND_BOOL))) {
                    column.numbers += kind != KIND_MISSING;
                } else if (column.texts++ == 0) {
                    column.first_text = text.data();
                    column.first_text_size = text.size();
                }
            }
        }
    }

  private:
    Record record;
    NumberReader numbers;
    std::vector<std::string> markers;
    Width width;
    bool tensorflow;
    Dialect dialect;
    bool allows_fast_path;
    bool starts_marker[256] = {};

    struct NumericColumn {
        char *out = nullptr;
        ptrdiff_t row_stride;
        bool is_float, is_wide, inferred;
    };

    // Where each cell of a line goes, if all of them are numbers of the four usual dtypes.
    std::vector<NumericColumn> numeric_columns() const {
        if (!allows_fast_path || width.used < width.least || width.used > width.most) return {};
        std::vector<NumericColumn> columns(width.used);
        size_t count = 0;
        for (const Block &block : blocks) {
            if ((block.kind != 'f' && block.kind != 'i') || block.item_size < 4) return {};
            for (size_t i = 0; i < block.columns; i++, count++) {
                const size_t source = block.sources[i];
                if (source >= width.used || columns[source].out) return {};
                columns[source] = {block.out + ptrdiff_t(i) * block.column_stride, block.row_stride,
                                   block.kind == 'f', block.item_size == 8,
                                   bool(block.flags[i] & INFERRED)};
            }
        }
        if (count < width.used) return {};
        return columns;
    }

    // The fast path: a line of only numbers needs no splitting, as from_chars finds where each
    // ends. Returns false if the line needs the general path.
    bool read_numeric_line(const std::vector<NumericColumn> &columns, const char *&start,
                           const char *end, size_t row) {
        const char *p = start, delimiter = dialect.delimiter;
        for (const NumericColumn &column : columns) {
            auto read = [&](auto value) HR_INLINE {
                const char *stop = numbers.read_prefix(p, end, column.inferred, value);
                // Write only on success: if this is a blank line, the row is another thread's.
                char *out = column.out + ptrdiff_t(row) * column.row_stride;
                if (stop) std::memcpy(out, &value, sizeof(value));
                return stop;
            };
            const char *stop = column.is_float ? column.is_wide ? read(0.0) : read(0.0f)
                               : column.is_wide ? read(int64_t()) : read(int32_t());
            if (!stop || stop == end || is_missing({p, size_t(stop - p)})) return false;
            if (&column == &columns.back() ? !is_line_end(*stop) : *stop != delimiter) return false;
            p = stop + 1;
        }
        if (size_t(p - start) > dialect.max_bytes) return false;
        start = p + (p[-1] == '\r' && p < end && *p == '\n');
        return true;
    }

    [[gnu::cold]] bool fail_to_split(Fault fault) {
        failure = {fault, record.where, record.count, ""};
        return false;
    }

    [[gnu::cold]] bool fail_to_convert(Fault fault, size_t source) {
        failure = {fault, record.cells[source].begin, source, ""};
        record.cells[source].append_to(failure.text);
        return false;
    }

    // Splits the next record that is data, which is to be `row`, and leaves `p` at its start.
    bool next_line(const char *&p, const char *end, bool last, size_t row) {
        for (; p < end; p = record.next) {
            const Fault fault = record.split_line(p, end, last);
            if (fault) return fault != INCOMPLETE && fail_to_split(fault);
            if (!record.is_blank()) return check_width(p);
            // A blank line, or a row of another width than the table, stands for no record.
            if (record.count < 2 || record.count < width.least || record.count > width.most)
                continue;
            if (dialect.keep_empty_rows || record.has_quotes()) return true;
            if (!first_skipped.where) first_skipped = {p, row};
        }
        return false;
    }

    bool check_width(const char *start) {
        bool fits = record.count >= width.least && record.count <= width.most;
        for (size_t i = width.used; fits && i < record.count; i++) {
            fits = trim(record.cells[i].view()).empty();
        }
        if (!fits) failure = {WRONG_COUNT, start, record.count, ""};
        return fits;
    }

    HR_INLINE bool is_missing(std::string_view text) const {
        if (text.empty()) return true;
        return starts_marker[static_cast<unsigned char>(text[0])] &&
               std::find(markers.begin(), markers.end(), text) != markers.end();
    }

    bool store(size_t row) {
        for (Block &block : blocks) {
            if (!store_block(block, row)) return false;
        }
        return true;
    }

    bool store_block(Block &block, size_t row) {
        const bool is_signed = block.kind == 'i';
        if (block.kind == 'O') return store_text(block);
        if (block.kind == 'b') return store_numbers<bool>(block, row);
        if (block.kind == 'f') {
            if (block.item_size == 2) return store_numbers<Half>(block, row);
            if (block.item_size == 4) return store_numbers<float>(block, row);
            return store_numbers<double>(block, row);
        }
        if (block.item_size == 1) return store_integers<int8_t>(block, row, is_signed);
        if (block.item_size == 2) return store_integers<int16_t>(block, row, is_signed);
        if (block.item_size == 4) return store_integers<int32_t>(block, row, is_signed);
        return store_integers<int64_t>(block, row, is_signed);
    }

    template <class T>
    bool store_integers(const Block &block, size_t row, bool is_signed) {
        if (is_signed) return store_numbers<T>(block, row);
        return store_numbers<std::make_unsigned_t<T>>(block, row);
    }

    template <class T>
    bool store_numbers(const Block &block, size_t row) {
        // In locals, or each call of the library would make the loop load them again.
        const Cell *cells = record.cells.data();
        const size_t count = record.cells.size(), columns = block.columns;
        const ptrdiff_t stride = block.column_stride;
        char *out = block.out + ptrdiff_t(row) * block.row_stride;
        for (size_t i = 0; i < columns; i++, out += stride) {
            const size_t source = block.sources[i];
            if (source >= count) return fail_to_split(WRONG_COUNT);
            const std::string_view found = cells[source].view(), text = trim(found);
            T value;
            if (!is_missing(tensorflow ? found : text)) {
                const Fault fault = numbers.read(text, block.flags[i] & INFERRED, value);
                if (fault) return fail_to_convert(fault, source);
            } else if (block.flags[i] & HAS_DEFAULT) {
                std::memcpy(&value, block.defaults + i * sizeof(T), sizeof(T));
            } else {
                return fail_to_convert(NO_VALUE, source);
            }
            std::memcpy(out, &value, sizeof(T));
        }
        return true;
    }

    // In a file, text is missing only if there is a default to put in its place: NA is Namibia.
    bool store_text(Block &block) {
        for (size_t i = 0; i < block.columns; i++) {
            const size_t source = block.sources[i], start = block.text.size();
            if (source >= record.cells.size()) return fail_to_split(WRONG_COUNT);
            record.cells[source].append_to(block.text);
            const std::string_view text = std::string_view(block.text).substr(start);
            const bool has_default = block.flags[i] & HAS_DEFAULT;
            if (tensorflow ? !is_missing(text) : !has_default || !is_missing(trim(text))) {
                block.lengths.push_back(text.size());
            } else if (has_default) {
                block.text.resize(start);
                block.lengths.push_back(-1);
            } else {
                return fail_to_convert(NO_VALUE, source);
            }
        }
        return true;
    }
};

// Converts strings as StringToNumber does. Returns the number that it converted.
template <class T>
size_t read_numbers(const std::vector<std::string_view> &strings, T *out) {
    const GilRelease released(parsing_work(strings));
    NumberFormat format;
    format.tensorflow = true;
    size_t i = 0;
    while (i < strings.size() && !read_plain(trim(strings[i]), format, out[i])) i++;
    return i;
}

}  // namespace hr
