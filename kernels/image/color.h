// Conversions between RGB and HSV. They work on a vector of pixels, and so have no branches.
// Each rounds as TensorFlow's op does, which is why they do not share one formula.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/image/unfused.h"

namespace hr {

// In the order of `Change` in color.py.
enum class ColorChange { to_hsv, to_rgb, hue, saturation };

template <class T, int Bytes>
struct Colors {
    using V = Vector<T, Bytes>;
    static constexpr Size LANES = Bytes / sizeof(T);
    V a, b, c;

    static HR_INLINE V larger(V x, V y) { return x < y ? y : x; }
    static HR_INLINE V smaller(V x, V y) { return y < x ? y : x; }
    static HR_INLINE V magnitude(V x) { return larger(x, -x); }
    static HR_INLINE V unit(V x) { return smaller(larger(x, V{}), splat<V>(T(1))); }

    HR_INLINE V highest() const { return larger(larger(a, b), c); }
    HR_INLINE V lowest() const { return smaller(smaller(a, b), c); }

    // The hue in [0, 1], where `step` is a sixth over the range. Its sum is done in the type Wide.
    template <class Wide>
    HR_INLINE V hue(V step) const {
        using W = Vector<Wide, LANES * sizeof(Wide)>;
        const V high = highest(), turn = step * (a == high ? b - c : b == high ? c - a : a - b);
        const V sixths = a == high ? V{} : b == high ? splat<V>(T(2)) : splat<V>(T(4));
        const W sum = __builtin_convertvector(turn, W) + __builtin_convertvector(sixths, W) / 6;
        const V hue = high > lowest() ? __builtin_convertvector(sum, V) : V{};
        return hue < 0 ? hue + 1 : hue;
    }

    HR_INLINE V saturation() const {
        return highest() > 0 ? (highest() - lowest()) / highest() : V{};
    }

    HR_INLINE Colors to_hsv() const {
        return {hue<T>(1 / (highest() - lowest()) * (T(1) / 6)), saturation(), highest()};
    }

    HR_INLINE Colors to_rgb() const {
        const auto mix = [&](V share) HR_INLINE { return (1 - b + b * unit(share)) * c; };
        const V h = a * 6;
        return {mix(magnitude(h - 3) - 1), mix(2 - magnitude(h - 2)), mix(2 - magnitude(h - 4))};
    }

    // The colour wheel has six sectors. Each puts red, green and blue in another order.
    static HR_INLINE Colors in_sector(V h, V high, V middle, V low) {
        return {h < 1 ? high : h < 2 ? middle : h < 4 ? low : h < 5 ? middle : h < 6 ? high : low,
                h < 1 ? middle : h < 3 ? high : h < 4 ? middle : low,
                h < 2 ? low : h < 3 ? middle : h < 5 ? high : h < 6 ? middle : low};
    }

    // Each pair of sectors rises and then falls. This is the place in the pair, in [0, 2).
    static HR_INLINE V in_pair(V h) { return h < 2 ? h : h < 4 ? h - 2 : h - 4; }

    HR_INLINE Colors with_hue(T delta) const {
        const V high = highest(), low = lowest(), range = high - low;
        const V middle = larger(smaller(a, b), smaller(larger(a, b), c));
        const V up = (middle - low) / range, down = 1 - up;
        V h = a < b ? (c < a ? 1 + down : c > b ? 3 + down : 2 + up)
                    : (c < b ? up : c > a ? 4 + up : 5 + down);
        h = (range == 0 ? V{} : h) + delta * 6;
        for (T turns = std::abs(delta); turns > -1; --turns) {
            h = h < 0 ? h + 6 : h;
            h = h >= 6 ? h - 6 : h;
        }
        const V place = in_pair(h);
        return in_sector(h, high, low + smaller(place, 2 - place) * range, low);
    }

    HR_INLINE Colors with_saturation(T scale) const {
        const V high = highest(), h = hue<double>(1 / (6 * (high - lowest()))) * 6;
        const V range = unit(saturation() * scale) * high, low = high - range;
        return in_sector(h, range + low, range * (1 - magnitude(in_pair(h) - 1)) + low, low);
    }

    HR_INLINE Colors changed(ColorChange change, T amount) const {
        if constexpr (std::is_same_v<T, float>) {
            if (change == ColorChange::hue) return with_hue(amount);
            if (change == ColorChange::saturation) return with_saturation(amount);
        }
        return change == ColorChange::to_hsv ? to_hsv() : to_rgb();
    }
};

struct ChangeColors {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *from, Size pixels, ColorChange change, T amount, T *to) {
        constexpr Size L = Colors<T, Bytes>::LANES;
        T rest[3 * L] = {};
        for (; pixels > 0; pixels -= L, from += 3 * L, to += 3 * L) {
            if (pixels < L) std::copy_n(from, 3 * pixels, rest);
            const T *source = pixels < L ? rest : from;
            T *target = pixels < L ? rest : to;
            Colors<T, Bytes> x = {};
            for (Size i = 0; i < L; ++i, source += 3) {
                x.a[i] = source[0], x.b[i] = source[1], x.c[i] = source[2];
            }
            x = x.changed(change, amount);
            for (Size i = 0; i < L; ++i, target += 3) {
                target[0] = x.a[i], target[1] = x.b[i], target[2] = x.c[i];
            }
            if (pixels < L) std::copy_n(rest, 3 * pixels, to);
        }
    }
};

// `amount` is the turns of the hue, which must be few, or the factor of the saturation. Those two
// changes are for floats only.
template <class T>
void change_colors(const T *from, Size pixels, int change, T amount, T *to) {
    dispatch_unfused<ChangeColors>(from, pixels, ColorChange(change), amount, to);
}

}  // namespace hr
