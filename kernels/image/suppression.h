// Greedy non-max suppression. A heap yields the boxes best first, since few are ever looked at.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "kernels/native/gil.h"
#include "kernels/native/simd.h"

namespace hr {

// One box if V is float, and otherwise one in each lane.
template <class V>
struct Box {
    V top, left, bottom, right, area;
};

// Any two opposite corners may be given.
inline Box<float> box_at(const float *corners) {
    const float top = std::min(corners[0], corners[2]), bottom = std::max(corners[0], corners[2]);
    const float left = std::min(corners[1], corners[3]), right = std::max(corners[1], corners[3]);
    return {top, left, bottom, right, (bottom - top) * (right - left)};
}

using Lanes = Vector<float, 16>;

inline HR_INLINE bool any(Vector<int32_t, 16> mask) {
    const auto halves = load<Vector<int64_t, 16>>(&mask);
    return halves[0] | halves[1];
}

// The intersection over union of `box` with each of four others. It is 0 if either has no area.
inline HR_INLINE Lanes iou(const Box<float> &box, const Box<Lanes> &others) {
    const auto shared = [](float low, float high, Lanes lows, Lanes highs) HR_INLINE {
        const Lanes from = splat<Lanes>(low), to = splat<Lanes>(high);
        const Lanes length = (highs < to ? highs : to) - (from < lows ? lows : from);
        return length < 0 ? Lanes{} : length;
    };
    if (box.area <= 0) return Lanes{};
    const Lanes both = shared(box.top, box.bottom, others.top, others.bottom) *
                       shared(box.left, box.right, others.left, others.right);
    return others.area <= 0 ? Lanes{} : both / (box.area + others.area - both);
}

// The boxes selected so far, in groups of four. Unused lanes have no area.
struct Selection {
    std::vector<Box<Lanes>> groups;
    Size count = 0;

    void add(const Box<float> &box) {
        const int lane = count++ % 4;
        if (lane == 0) groups.emplace_back();
        Box<Lanes> &group = groups.back();
        group.top[lane] = box.top, group.left[lane] = box.left, group.area[lane] = box.area;
        group.bottom[lane] = box.bottom, group.right[lane] = box.right;
    }

    bool overlaps(const Box<float> &box, float threshold) const {
        for (const Box<Lanes> &group : groups) {
            if (any(iou(box, group) > threshold)) return true;
        }
        return false;
    }
};

// The nearest float16, for numbers within its range.
inline float round_to_half(float value) {
    if (value == 0 || !std::isfinite(value)) return value;
    const int last_bit = std::max(std::ilogb(value), -14) - 10;
    return std::ldexp(std::nearbyint(std::ldexp(value, -last_bit)), last_bit);
}

struct Suppression {
    Size limit;
    float max_overlap, min_score;
    // Soft suppression multiplies a score by exp(decay * overlap^2). It is off if this is 0.
    float decay;
    // The scores are float16, so each step rounds to that.
    bool half;
};

// Selects from `count` boxes, and returns how many. Of equal scores, the lower index goes first.
// `geometry` holds the boxes' corners or, if `is_matrix`, the overlap of each pair.
inline Size suppress(const float *geometry, bool is_matrix, const float *scores, Size count,
                     const Suppression &rule, int32_t *indices, float *final_scores) {
    struct Candidate {
        float score;
        // `seen` is how many of the selected boxes have already lowered the score.
        int32_t index, seen;
        bool operator<(const Candidate &other) const {
            return score < other.score || (score == other.score && index > other.index);
        }
    };
    const GilRelease released(16 * count);
    const auto rounded = [&](float value) { return rule.half ? round_to_half(value) : value; };
    std::vector<Candidate> heap;
    heap.reserve(count);
    for (int32_t i = 0; i < count; ++i) {
        if (scores[i] > rule.min_score) heap.push_back({scores[i], i, 0});
    }
    std::make_heap(heap.begin(), heap.end());
    Selection selected;
    while (selected.count < rule.limit && !heap.empty()) {
        std::pop_heap(heap.begin(), heap.end());
        const auto [before, index, seen] = heap.back();
        heap.pop_back();
        const Box<float> box = is_matrix ? Box<float>{} : box_at(geometry + 4 * Size(index));
        float score = before;
        Lanes group = {};
        for (Size j = selected.count - 1; j >= seen && score > rule.min_score; --j) {
            if (!is_matrix && (j % 4 == 3 || j == selected.count - 1)) {
                group = iou(box, selected.groups[j / 4]);
            }
            const float overlap =
                rounded(is_matrix ? geometry[index * count + indices[j]] : group[j % 4]);
            if (rule.decay == 0) {
                if (overlap > rule.max_overlap) score = rule.min_score;
                // In TensorFlow an overlap of NaN zeroes the score.
                else if (overlap != overlap) score *= 0;
            } else if (overlap != 0) {
                const float exponent = rounded(rounded(rule.decay * overlap) * overlap);
                score = rounded(score * rounded(std::exp(exponent)));
            }
        }
        if (score == before) {
            indices[selected.count] = index, final_scores[selected.count] = score;
            selected.add(box);
        } else if (score > rule.min_score) {
            heap.push_back({score, index, int32_t(selected.count)});
            std::push_heap(heap.begin(), heap.end());
        }
    }
    return selected.count;
}

struct Detection {
    float score;
    int32_t box, label;
};

// Suppresses within each class of one image, and sorts all that is left by score. `scores` is
// [count, classes], and `corners` is [count, variants, 4] with one variant, or one for each class.
// `out` has `rule.limit` places for each class. Returns how many were filled.
//
// TensorFlow leaves the order of equal scores to the standard library's heap and sort, with its
// empty places among them at a score of -1. The same calls give the same order.
inline Size suppress_by_class(const float *corners, Size variants, const float *scores,
                              Size classes, Size count, const Suppression &rule, Detection *out) {
    struct Candidate {
        float score;
        int32_t index;
        bool operator<(const Candidate &other) const { return score < other.score; }
    };
    const GilRelease released(16 * classes * count);
    std::fill_n(out, classes * rule.limit, Detection{-1, -1, -1});
    // The candidates of as many classes as share a cache line are gathered in one pass.
    constexpr Size GROUP = 16;
    const std::unique_ptr<Candidate[]> heaps(new Candidate[std::min(classes, GROUP) * (count + 1)]);
    Candidate *ends[GROUP];
    const float min_score = rule.min_score;
    const auto gather = [&](const float *row, Size width) {
        for (Size k = 0; k < width; ++k) ends[k] = &heaps[k * (count + 1)];
        for (int32_t i = 0; i < count; ++i, row += classes) {
            Size k = 0;
            while (k + 4 <= width && !any(load<Lanes>(row + k) > min_score)) k += 4;
            for (; k < width; ++k) {
                *ends[k] = {row[k], i};
                ends[k] += row[k] > min_score;
            }
        }
    };
    Size total = 0;
    for (int32_t label = 0; label < classes; ++label) {
        if (label % GROUP == 0) gather(scores + label, std::min(classes - label, GROUP));
        Candidate *const heap = &heaps[label % GROUP * (count + 1)], *end = ends[label % GROUP];
        for (auto next = heap; next != end;) std::push_heap(heap, ++next);
        Selection selected;
        while (selected.count < rule.limit && end != heap) {
            std::pop_heap(heap, end--);
            const Box<float> box = box_at(corners + 4 * (end->index * variants + label % variants));
            if (selected.overlaps(box, rule.max_overlap)) continue;
            out[label * rule.limit + selected.count] = {end->score, end->index, label};
            selected.add(box);
        }
        total += selected.count;
    }
    std::sort(out, out + classes * rule.limit,
              [](const Detection &a, const Detection &b) { return a.score > b.score; });
    return total;
}

}  // namespace hr
