// Conversions between RGB and HSV. They work on a vector of pixels, and so have no branches.
#pragma once

#include <algorithm>

#include "kernels/native/simd.h"

namespace hr {

// In the order of `Change` in color.py.
enum class ColorChange { to_hsv, to_rgb, hue, saturation };

template <class T>
struct Colors {
    using V = Vector<T, 16>;
    static constexpr Size LANES = 16 / sizeof(T);
    V a, b, c;

    static V larger(V x, V y) { return x < y ? y : x; }
    static V smaller(V x, V y) { return y < x ? y : x; }
    static V magnitude(V x) { return larger(x, -x); }
    static V unit(V x) { return smaller(larger(x, V{}), splat<V>(T(1))); }

    V highest() const { return larger(larger(a, b), c); }
    V lowest() const { return smaller(smaller(a, b), c); }

    HR_INLINE Colors hsv() const {
        const V value = highest(), range = value - lowest(), step = 1 / range * (T(1) / 6);
        V hue = a == value   ? step * (b - c)
                : b == value ? step * (c - a) + T(2) / 6
                             : step * (a - b) + T(4) / 6;
        hue = range > 0 ? hue : V{};
        return {hue < 0 ? hue + 1 : hue, value > 0 ? range / value : V{}, value};
    }

    // Red, green and blue, each from how much of it the pure hue has.
    template <class Mix>
    static HR_INLINE Colors from_hue(V hue, Mix mix) {
        const V sector = hue * 6;
        return {mix(unit(magnitude(sector - 3) - 1)), mix(unit(2 - magnitude(sector - 2))),
                mix(unit(2 - magnitude(sector - 4)))};
    }

    HR_INLINE Colors changed(ColorChange change, T amount) const {
        if (change == ColorChange::to_rgb) {
            return from_hue(a, [&](V share) { return (1 - b + b * share) * c; });
        }
        const Colors polar = hsv();
        if (change == ColorChange::to_hsv) return polar;
        V hue = polar.a, high = polar.c, low = lowest();
        if (change == ColorChange::hue) {
            hue += amount;
            hue = hue >= 1 ? hue - 1 : hue;
        } else {
            low = high - unit(polar.b * amount) * high;
        }
        return from_hue(hue, [&](V share) { return share == 1 ? high : low + (high - low) * share; });
    }
};

// `amount` is the turn of the hue, in [0, 1], or the factor of the saturation.
template <class T>
void change_colors(const T *from, Size pixels, int change, T amount, T *to) {
    constexpr Size L = Colors<T>::LANES;
    const auto block = [&](const T *source, T *target) HR_INLINE {
        Colors<T> x = {};
        for (Size i = 0; i < L; ++i, source += 3) {
            x.a[i] = source[0], x.b[i] = source[1], x.c[i] = source[2];
        }
        x = x.changed(ColorChange(change), amount);
        for (Size i = 0; i < L; ++i, target += 3) {
            target[0] = x.a[i], target[1] = x.b[i], target[2] = x.c[i];
        }
    };
    for (; pixels >= L; pixels -= L, from += 3 * L, to += 3 * L) block(from, to);
    T rest[3 * L] = {};
    std::copy_n(from, 3 * pixels, rest);
    block(rest, rest);
    std::copy_n(rest, 3 * pixels, to);
}

}  // namespace hr
