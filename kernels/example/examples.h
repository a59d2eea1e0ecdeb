// Parses a batch of tf.Examples or tf.SequenceExamples into a column for each wanted feature.
//
//   Example          1: map<key, Feature>
//   SequenceExample  1: map<key, Feature>, 2: map<key, FeatureList>
//   FeatureList      1: Feature, repeated: one for each step
//   Feature          one of 1: bytes, 2: floats, 3: int64s, each a list in its own field 1
//
// As in TensorFlow, unknown fields are skipped at the top level only, the last entry of a key wins,
// and the values of features that nobody wants are not looked at. Nothing here touches Python.
#pragma once

#include <string>
#include <vector>

#include "kernels/example/wire.h"
#include "kernels/native/parallel.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied as they are stored");

namespace hr {

// The numbers are those of Feature's fields.
enum Kind { BYTES = 1, FLOATS = 2, INTS = 3 };
enum Layout { FIXED, PADDED, SPARSE, RAGGED };
enum Fault { NO_FAULT, BAD_EXAMPLE, BAD_FEATURE, WRONG_KIND, WRONG_COUNT, MISSING, BAD_DEFAULT };

// Numbers the distinct keys of one map, by open addressing.
class KeyTable {
  public:
    Size size() const { return keys_.size(); }

    Size add(const std::string &key) {
        if (const Size known = find(span(key)); known >= 0) return known;
        keys_.push_back(key);
        Size first = size() - 1;
        if (4 * keys_.size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), -1);
            first = 0;
        }
        for (Size i = first; i < size(); ++i) slots_[probe(span(keys_[i]))] = i;
        return size() - 1;
    }

    // The key's number, or -1.
    HR_INLINE Size find(Span key) const { return slots_[probe(key)]; }

  private:
    static Span span(const std::string &key) { return {key.data(), key.data() + key.size()}; }

    HR_INLINE size_t probe(Span key) const {
        const size_t mask = slots_.size() - 1;
        size_t slot = hash_bytes(key) & mask;
        while (slots_[slot] >= 0 && !same_bytes(key, span(keys_[slots_[slot]]))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    std::vector<std::string> keys_;
    std::vector<Size> slots_ = std::vector<Size>(64, -1);
};

struct Wanted {
    Kind kind;
    Layout layout;
    bool is_list;
    // The values in one element of a FIXED or PADDED feature.
    Size stride;
    // Its number in the KeyTable.
    Size key;
};

// One feature's values from all examples. A row is an example, or a step of a feature list.
struct Column {
    bool required = false;
    // Only the vector of the feature's kind is used. Strings point into the examples.
    std::vector<Span> strings;
    std::vector<uint32_t> floats;
    std::vector<int64_t> ints;
    // Where each row ends among the values, and for a feature list each example among the rows.
    std::vector<int64_t> row_ends, list_ends;

    Size size() const { return row_ends.empty() ? 0 : row_ends.back(); }

    // Adds the examples that follow this column's own.
    void append(const Column &next) {
        append_ends(list_ends, next.list_ends, row_ends.size());
        append_ends(row_ends, next.row_ends, size());
        strings.insert(strings.end(), next.strings.begin(), next.strings.end());
        floats.insert(floats.end(), next.floats.begin(), next.floats.end());
        ints.insert(ints.end(), next.ints.begin(), next.ints.end());
    }

  private:
    static void append_ends(std::vector<int64_t> &ends, const std::vector<int64_t> &more,
                            int64_t offset) {
        auto end = ends.insert(ends.end(), more.begin(), more.end());
        for (; end != ends.end(); ++end) *end += offset;
    }
};

struct Failure {
    Fault fault = NO_FAULT;
    Size example = 0, feature = 0, step = 0;
    // The kind or the count that was found.
    Size found = 0;
};

inline HR_INLINE bool read_strings(Span list, std::vector<Span> &out) {
    // Each span is read into its place. Copying one that was just written stalls the processor.
    static constexpr Span UNSET{};
    while (!list.empty()) {
        out.push_back(UNSET);
        if (!list.take_field(1, out.back())) return false;
    }
    return true;
}

// A list of numbers is one packed run, after which TensorFlow reads no more, or all unpacked.
inline HR_INLINE bool read_floats(Span list, std::vector<uint32_t> &out) {
    Span run;
    if (list.take_tag(tag(1, DELIMITED))) {
        if (!list.take_delimited(run) || run.size() % 4) return false;
        if (run.size() == 4) {
            const uint32_t bits = load<uint32_t>(run.at);
            out.push_back(bits);
        } else if (!run.empty()) {
            const size_t start = out.size();
            out.resize(start + run.size() / 4);
            std::memcpy(&out[start], run.at, run.size());
        }
        return true;
    }
    for (; !list.empty(); out.push_back(load<uint32_t>(run.at))) {
        if (!list.take_tag(tag(1, FIXED32)) || !list.take(4, run)) return false;
    }
    return true;
}

inline HR_INLINE bool read_ints(Span list, std::vector<int64_t> &out) {
    Span run = list;
    const bool packed = list.take_tag(tag(1, DELIMITED));
    if (packed && !list.take_delimited(run)) return false;
    for (uint64_t value; !run.empty();) {
        if (!(packed || run.take_tag(tag(1, VARINT))) || !run.take_varint(value)) return false;
        // GCC inlines `push_back` only for an lvalue.
        const int64_t number = value;
        out.push_back(number);
    }
    return true;
}

// Holds no state of a call, so threads may share it.
class ExampleParser {
  public:
    std::vector<Wanted> wanted;
    bool sequences = false;

    void add(const std::string &key, Kind kind, Layout layout, bool is_list, Size stride) {
        wanted.push_back({kind, layout, is_list, stride, keys_[is_list].add(key)});
    }

    // `columns` has an empty one for each wanted feature, with `required` set.
    Failure parse(const std::vector<Span> &examples, bool batched, std::vector<Column> &columns,
                  int threads) const {
        Size bytes = 0;
        for (const Span &example : examples) bytes += example.size();
        const GilRelease released(bytes);
        const Size count = examples.size(), features = wanted.size();
        threads = useful_threads(threads, bytes);
        const Size blocks = threads > 1 ? std::min(count, threads * TASKS_PER_THREAD) : 1;
        // The first block is parsed in place. Each other has columns of its own, to be appended.
        std::vector<std::vector<Column>> later(blocks - 1, columns);
        std::vector<Failure> failures(blocks);
        for (Size f = 0; f < features; ++f) reserve(wanted[f], count, columns[f]);
        run_tasks(threads, blocks, [&](Size b) {
            failures[b] = parse_block(examples, count * b / blocks, count * (b + 1) / blocks,
                                      batched, b ? later[b - 1].data() : columns.data());
        });
        for (const Failure &failure : failures) {
            if (failure.fault) return failure;
        }
        run_tasks(threads, blocks > 1 ? features : 0, [&](Size f) {
            for (const std::vector<Column> &block : later) columns[f].append(block[f]);
        });
        return {};
    }

  private:
    Failure parse_block(const std::vector<Span> &examples, Size begin, Size end, bool batched,
                        Column *columns) const {
        const Size features = wanted.size();
        for (Size f = 0; f < features; ++f) reserve(wanted[f], end - begin, columns[f]);
        std::vector<Entry> entries(keys_[0].size() + keys_[1].size());
        Entry *const maps[] = {entries.data(), entries.data() + keys_[0].size()};
        Failure failure;
        for (Size e = begin; e < end; ++e) {
            failure.example = e;
            if (!find_entries(examples[e], e, maps)) return {BAD_EXAMPLE, e};
            for (Size f = 0; f < features; ++f) {
                const Entry &entry = maps[wanted[f].is_list][wanted[f].key];
                failure.fault = read_entry(entry, e, batched, wanted[f], columns[f], failure);
                if (HR_UNLIKELY(failure.fault)) {
                    failure.feature = f;
                    return failure;
                }
            }
        }
        return failure;
    }

    // A key's last value that was not empty, and the last examples with it and with any value.
    struct Entry {
        Span value{};
        Size filled_in = -1, seen_in = -1;
        bool ends_empty = false;
    };

    static void reserve(const Wanted &feature, Size count, Column &column) {
        column.row_ends.reserve(count);
        if (feature.kind == BYTES) column.strings.reserve(count);
        if (feature.kind == FLOATS) column.floats.reserve(count);
        if (feature.kind == INTS) column.ints.reserve(count);
    }

    // The maps repeat where examples were concatenated.
    HR_INLINE bool find_entries(Span example, Size number, Entry *const *maps) const {
        while (!example.empty()) {
            const bool lists = sequences && example.take_tag(tag(2, DELIMITED));
            if (!lists && !example.take_tag(tag(1, DELIMITED))) {
                if (!example.skip_field()) return false;
                continue;
            }
            Span map, pair, key, value;
            if (!example.take_delimited(map)) return false;
            while (!map.empty()) {
                if (!map.take_field(1, pair) || !read_pair(pair, key, value)) return false;
                const Size index = keys_[lists].find(key);
                if (index < 0) continue;
                Entry &entry = maps[lists][index];
                entry.seen_in = number;
                entry.ends_empty = value.empty();
                if (!value.empty()) entry.value = value, entry.filled_in = number;
            }
        }
        return true;
    }

    static HR_INLINE bool read_pair(Span pair, Span &key, Span &value) {
        if (HR_LIKELY(pair.take_tag(tag(1, DELIMITED)))) {
            return pair.take_delimited(key) && pair.take_field(2, value) && pair.empty();
        }
        return pair.take_field(2, value) && pair.take_field(1, key) && pair.empty();
    }

    HR_INLINE Fault read_entry(const Entry &entry, Size number, bool batched, const Wanted &feature,
                               Column &column, Failure &failure) const {
        // TensorFlow takes a Feature with no list as absent in an Example's dense features and in
        // a scalar Example. Elsewhere it has no values, and hides earlier entries.
        const bool skips_empty = !sequences && (feature.layout <= PADDED || !batched);
        const bool present = (skips_empty ? entry.filled_in : entry.seen_in) == number;
        if (!present && column.required) return MISSING;
        Span value = present && (skips_empty || !entry.ends_empty) ? entry.value : Span{};
        if (feature.is_list) return read_steps(value, feature, column, failure);
        if (present) return read_row(value, feature, column, failure);
        const int64_t end = column.size();
        column.row_ends.push_back(end);
        return NO_FAULT;
    }

    static Fault read_steps(Span steps, const Wanted &feature, Column &column, Failure &failure) {
        for (failure.step = 0; !steps.empty(); ++failure.step) {
            Span step;
            if (!steps.take_field(1, step)) return BAD_FEATURE;
            if (const Fault fault = read_row(step, feature, column, failure)) return fault;
        }
        column.list_ends.push_back(column.row_ends.size());
        return NO_FAULT;
    }

    static HR_INLINE Fault read_row(Span value, const Wanted &feature, Column &column,
                                    Failure &failure) {
        Span list{};
        if (HR_LIKELY(value.take_tag(tag(feature.kind, DELIMITED)))) {
            if (!value.take_delimited(list)) return BAD_FEATURE;
        } else if (!value.empty()) {
            for (const Kind kind : {BYTES, FLOATS, INTS}) {
                failure.found = kind;
                if (value.take_tag(tag(kind, DELIMITED))) return WRONG_KIND;
            }
            return BAD_FEATURE;
        }
        Size end;
        if (feature.kind == BYTES) {
            if (!read_strings(list, column.strings)) return BAD_FEATURE;
            end = column.strings.size();
        } else if (feature.kind == FLOATS) {
            if (!read_floats(list, column.floats)) return BAD_FEATURE;
            end = column.floats.size();
        } else {
            if (!read_ints(list, column.ints)) return BAD_FEATURE;
            end = column.ints.size();
        }
        const Size count = failure.found = end - column.size();
        if (feature.layout == FIXED && count != feature.stride) return WRONG_COUNT;
        if (feature.layout == PADDED && (feature.stride ? count % feature.stride : count)) {
            return WRONG_COUNT;
        }
        column.row_ends.push_back(end);
        return NO_FAULT;
    }

    // Of features, and of feature lists.
    KeyTable keys_[2];
};

}  // namespace hr
