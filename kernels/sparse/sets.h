// Operations on one pair of sets. Most sets are small, and there a mispredicted branch costs more
// than comparing every value with every other.
#pragma once

#include <algorithm>
#include <cstdint>

namespace hr {

enum Operation { DIFFERENCE, INTERSECTION, UNION };

constexpr int SMALL_SET = 32;

// Sorts and drops repeats, in place. Returns the new end.
inline int64_t *sort_distinct(int64_t *begin, int64_t *end) {
    if (end - begin < 2) return end;
    if (end - begin > SMALL_SET) {
        if (!std::is_sorted(begin, end)) std::sort(begin, end);
        return std::unique(begin, end);
    }
    // A value's place is the number of smaller ones, so its repeats all land on one place.
    int64_t placed[SMALL_SET];
    uint32_t taken = 0;
    for (const int64_t *value = begin; value != end; ++value) {
        int place = 0;
        for (const int64_t *other = begin; other != end; ++other) place += *other < *value;
        placed[place] = *value;
        taken |= uint32_t{1} << place;
    }
    for (; taken; taken &= taken - 1) *begin++ = placed[__builtin_ctz(taken)];
    return begin;
}

// Writes the sorted result and returns its end. The inputs may be rearranged. `out` needs room for
// all of a, and for a union all of b too.
inline int64_t *combine_pair(
    Operation operation, int64_t *a, int64_t *a_end, int64_t *b, int64_t *b_end, int64_t *out
) {
    if (operation != UNION && b_end - b <= SMALL_SET) {
        int64_t *end = out;
        for (; a != a_end; ++a) {
            const int64_t value = *a;
            bool found = false;
            for (const int64_t *other = b; other != b_end; ++other) found |= *other == value;
            *end = value;
            end += found == (operation == INTERSECTION);
        }
        return sort_distinct(out, end);
    }
    a_end = sort_distinct(a, a_end);
    b_end = sort_distinct(b, b_end);
    if (operation == UNION) return std::set_union(a, a_end, b, b_end, out);
    if (operation == INTERSECTION) return std::set_intersection(a, a_end, b, b_end, out);
    return std::set_difference(a, a_end, b, b_end, out);
}

}  // namespace hr
