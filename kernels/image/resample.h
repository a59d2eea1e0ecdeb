// Separable resampling of one image, whose channels are its last axis. The caller works out which
// pixels each output reads, so these two loops serve every corner rule and every filter.
//
// Both round in TensorFlow's order, without fused multiply-adds. Models cast the result to uint8,
// which turns an error in the last bit into a whole level.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/image/unfused.h"
#include "kernels/native/gil.h"

namespace hr {

// Output i lies `fraction[i]` of the way from pixel low[i] to high[i]. It is outside the image if
// low[i] is negative.
struct Neighbors {
    const Size *low, *high;
    const float *fraction;
    Size count;
};

// Output i is the sum of weight[k] * the input at pixel[k], for k from start[i] to start[i + 1].
struct Taps {
    const Size *start, *pixel;
    const float *weight;
    Size count;
};

// A float, or a vector of them, from as many floats or bytes.
template <class V, class T>
inline HR_INLINE V load_floats(const T *from) {
    if constexpr (std::is_same_v<T, float>) {
        return load<V>(from);
    } else if constexpr (std::is_same_v<V, float>) {
        return *from;
    } else {
        Vector<int32_t, sizeof(V)> wide;
        for (size_t lane = 0; lane < sizeof(V) / 4; ++lane) wide[lane] = from[lane];
        return __builtin_convertvector(wide, V);
    }
}

template <class V>
inline HR_INLINE V lerp(const V &a, const V &b, float fraction) {
    return a + (b - a) * fraction;
}

struct Interpolate {
    template <int Channels, class T>
    static void along_row(const T *__restrict row, Neighbors x, float *__restrict out) {
        for (Size i = 0; i < x.count; ++i, out += Channels) {
            const T *left = row + std::max<Size>(x.low[i], 0) * Channels;
            const T *right = row + x.high[i] * Channels;
            const float across = x.fraction[i];
            for (int c = 0; c < Channels; ++c) out[c] = lerp<float>(left[c], right[c], across);
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void by_pixel(const T *top, const T *bottom, float down, Size channels,
                                   Neighbors x, float *out) {
        for (Size j = 0; j < x.count; ++j, out += channels) {
            const Size left = std::max<Size>(x.low[j], 0) * channels, right = x.high[j] * channels;
            const float across = x.fraction[j];
            for_each_vector<float, Bytes>(channels, [&](auto lanes, Size c) HR_INLINE {
                using V = decltype(lanes);
                const auto along = [&](const T *row) HR_INLINE {
                    const V first = load_floats<V>(row + left + c);
                    return lerp(first, load_floats<V>(row + right + c), across);
                };
                store(out + c, lerp(along(top), along(bottom), down));
            });
        }
    }

    // Gray and RGB pixels cannot fill a vector, so their rows are interpolated whole. `buffer`
    // keeps two of those, since the next output row often needs them too.
    template <int Bytes, class T>
    static HR_INLINE void run(const T *image, Size width, Size channels, Neighbors y, Neighbors x,
                              float fill, float *buffer, float *out) {
        const Size length = x.count * channels, stride = width * channels;
        const bool all_inside = std::none_of(x.low, x.low + x.count, [](Size i) { return i < 0; });
        Size held[2] = {-1, -1};
        const auto row = [&](Size wanted, Size keep) {
            const int slot = held[0] == wanted ? 0 : held[1] == wanted || held[0] == keep;
            const auto compute = channels == 1 ? along_row<1, T> : along_row<3, T>;
            if (held[slot] != wanted) compute(image + wanted * stride, x, buffer + slot * length);
            held[slot] = wanted;
            return buffer + slot * length;
        };
        for (Size i = 0; i < y.count; ++i, out += length) {
            const Size low = y.low[i], high = y.high[i];
            const float down = y.fraction[i];
            if (low < 0) {
                std::fill_n(out, length, fill);
            } else if (channels == 1 || channels == 3) {
                const float *top = row(low, high), *bottom = row(high, low);
                for (Size j = 0; j < length; ++j) out[j] = lerp(top[j], bottom[j], down);
            } else {
                const T *top = image + low * stride, *bottom = image + high * stride;
                by_pixel<Bytes>(top, bottom, down, channels, x, out);
            }
            for (Size j = 0; !all_inside && j < x.count; ++j) {
                if (x.low[j] < 0) std::fill_n(out + j * channels, channels, fill);
            }
        }
    }
};

// Bilinear interpolation. Outputs that are outside the image get `fill`.
template <class T>
void interpolate(const T *image, Size width, Size channels, Neighbors y, Neighbors x, float fill,
                 float *out) {
    const GilRelease released(y.count * x.count * channels);
    std::vector<float> buffer(channels <= 3 ? 2 * x.count * channels : 0);
    dispatch_unfused<Interpolate>(image, width, channels, y, x, fill, buffer.data(), out);
}

struct Filter {
    // The weighted sum of `N` vectors in each of the rows or pixels that output `i` reads.
    template <class V, int N, class T>
    static HR_INLINE void sum(const T *from, Size stride, Taps taps, Size i, float gain,
                              float *out) {
        constexpr Size L = sizeof(V) / sizeof(float);
        V sums[N] = {};
        for (Size k = taps.start[i], end = taps.start[i + 1]; k < end; ++k) {
            const T *source = from + taps.pixel[k] * stride;
            for (int j = 0; j < N; ++j) sums[j] += load_floats<V>(source + L * j) * taps.weight[k];
        }
        for (int j = 0; j < N; ++j) store(out + L * j, sums[j] * gain);
    }

    // The same for all of a row or a pixel, which has `length` values.
    template <int Bytes, class T>
    static HR_INLINE void sum_all(const T *from, Size length, Taps taps, Size i, float gain,
                                  float *out) {
        constexpr Size BLOCK = 4 * Bytes / sizeof(float);
        Size j = 0;
        for (; j + BLOCK <= length; j += BLOCK) {
            sum<Vector<float, Bytes>, 4>(from + j, length, taps, i, gain, out + j);
        }
        for_each_vector<float, Bytes>(length - j, [&](auto lanes, Size c) HR_INLINE {
            sum<decltype(lanes), 1>(from + j + c, length, taps, i, gain, out + j + c);
        });
    }

    // How many rows of a gray image are filtered together, as if they were the channels of one.
    static constexpr Size GRAY_ROWS = 4;

    // `blended` holds a row between the two passes. After it is room for GRAY_ROWS gray rows.
    template <int Bytes, class T>
    static HR_INLINE void run(const T *image, Size width, Size channels, Taps y, Taps x, float gain,
                              float *blended, float *out) {
        using Four = Vector<float, 16>;
        float *stacked = blended + width;
        for (Size i = 0; i < y.count; ++i, out += x.count * channels) {
            sum_all<Bytes>(image, width * channels, y, i, 1, blended);
            Size j = 0;
            if (channels == 1) {
                const Size lane = i % GRAY_ROWS;
                for (Size k = 0; k < width; ++k) stacked[k * GRAY_ROWS + lane] = blended[k];
                if (lane + 1 < GRAY_ROWS && i + 1 < y.count) continue;
                for (float column[GRAY_ROWS]; j < x.count; ++j) {
                    sum<Four, 1>(stacked, GRAY_ROWS, x, j, gain, column);
                    for (Size k = 0; k <= lane; ++k) out[(k - lane) * x.count + j] = column[k];
                }
            } else if (channels < 4) {
                // Each vector reaches into the next pixel, which is then written over.
                for (; j + 1 < x.count; ++j) {
                    sum<Four, 1>(blended, channels, x, j, gain, out + j * channels);
                }
            }
            for (; j < x.count; ++j) {
                sum_all<Bytes>(blended, channels, x, j, gain, out + j * channels);
            }
        }
    }
};

// Filters down the columns and then along the rows, and multiplies by `gain`.
template <class T>
void filter(const T *image, Size width, Size channels, Taps y, Taps x, float gain, float *out) {
    const GilRelease released((y.start[y.count] * width + y.count * x.count) * channels);
    std::vector<float> blended(width * (channels + Filter::GRAY_ROWS));
    dispatch_unfused<Filter>(image, width, channels, y, x, gain, blended.data(), out);
}

}  // namespace hr
