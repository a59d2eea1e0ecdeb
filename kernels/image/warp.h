// Projective transforms. They are not separable, so each output pixel finds its own source.
#pragma once

#include <algorithm>
#include <cmath>

#include "graphs/support/base.h"

namespace hr {

// What lies beyond the edges, in the order of FILL_MODES in warp.py.
enum class Border { constant, nearest, reflect, wrap };

// Any coordinate within this converts to an index safely.
constexpr float FAR = 1 << 30;

// Moves a coordinate into the image, unless the border is constant.
inline HR_INLINE float fold_into(float at, Size size, Border border) {
    const float last = size - 1, period = 2 * size;
    if (border == Border::constant || (at >= 0 && at <= last)) return at;
    if (size <= 1) return 0;
    if (border == Border::reflect) {
        at -= period * std::trunc(at / period);
        at = at < -size ? at + period : at < 0 ? -at - 1 : at >= size ? period - at - 1 : at;
    } else if (border == Border::wrap) {
        // TensorFlow counts the periods by `last`, and steps by `size`.
        at -= size * (std::trunc(at / last) - (at < 0));
    }
    return std::min(std::max(at, 0.0f), last);
}

// One image. A pixel is `depth` items of type T, and `fill` is the pixel beyond the edges.
template <class T>
struct Warp {
    const T *image, *fill;
    Size height, width, depth;

    HR_INLINE const T *pixel(Size y, Size x) const {
        return y >= 0 && y < height && x >= 0 && x < width ? image + (y * width + x) * depth : fill;
    }

    // Calls `sample(y, x, to)` for each output pixel whose source is not at infinity.
    template <class Sample>
    void each(const float *m, Border border, Size rows, Size columns, T *out, Sample sample) const {
        for (Size row = 0; row < rows; ++row) {
            for (Size column = 0; column < columns; ++column, out += depth) {
                const float i = row, j = column, scale = m[6] * j + m[7] * i + 1;
                const float x = fold_into((m[0] * j + m[1] * i + m[2]) / scale, width, border);
                const float y = fold_into((m[3] * j + m[4] * i + m[5]) / scale, height, border);
                if (scale != 0 && std::abs(y) < FAR && std::abs(x) < FAR) {
                    sample(y, x, out);
                } else {
                    std::copy_n(fill, depth, out);
                }
            }
        }
    }
};

// Copies pixels, so it takes those of any dtype as bytes.
inline void warp_nearest(const Warp<char> &from, const float *matrix, int border, Size rows,
                         Size columns, char *out) {
    const auto nearest = [](double at) { return Size(at + std::copysign(0.5, at)); };
    from.each(matrix, Border(border), rows, columns, out, [&](float y, float x, char *to) {
        std::copy_n(from.pixel(nearest(y), nearest(x)), from.depth, to);
    });
}

inline void warp_bilinear(const Warp<float> &from, const float *matrix, int border, Size rows,
                          Size columns, float *out) {
    const auto below = [](float at) { return Size(at) - (at < Size(at)); };
    from.each(matrix, Border(border), rows, columns, out, [&](float y, float x, float *to) {
        const Size i = below(y), j = below(x);
        const float *a = from.pixel(i, j), *b = from.pixel(i, j + 1);
        const float *c = from.pixel(i + 1, j), *d = from.pixel(i + 1, j + 1);
        const float top = (i + 1) - y, bottom = y - i, left = (j + 1) - x, right = x - j;
        for (Size k = 0; k < from.depth; ++k) {
            to[k] = top * (left * a[k] + right * b[k]) + bottom * (left * c[k] + right * d[k]);
        }
    });
}

}  // namespace hr
