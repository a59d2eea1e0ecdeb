// Loops that slide a window over images laid out as [batch, height, width, channels].
#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "kernels/native/gil.h"
#include "kernels/native/simd.h"
#include "kernels/native/tiles.h"

namespace hr {

// How the window moves along one axis of `size` pixels, after `before` pixels of padding. It has
// `taps` elements on that axis, and takes `out` steps.
struct WindowAxis {
    Size size, taps, stride, dilation, before, out;

    HR_INLINE Size pixel(Size step, Size tap) const {
        return step * stride - before + tap * dilation;
    }
    // The taps from `first` up to `last` are on the image.
    HR_INLINE Size first(Size step) const { return taps_below(step, 0); }
    HR_INLINE Size last(Size step) const { return taps_below(step, size); }
    HR_INLINE Size span() const { return (out - 1) * stride + (taps - 1) * dilation + 1; }

    HR_INLINE Size taps_below(Size step, Size limit) const {
        Size room = limit - pixel(step, 0);
        if (room <= 0) return 0;
        if (room > (taps - 1) * dilation) return taps;
        return dilation == 1 ? room : (room + dilation - 1) / dilation;
    }
};

struct Windows {
    Size batch, channels;
    WindowAxis y, x;
    HR_INLINE Size image_size() const { return y.size * x.size * channels; }
};

enum Pooling { MAX_POOL, AVG_POOL, DEPTHWISE };

// Reduces each channel over the part of the window that is on the image. DEPTHWISE is a weighted
// sum, which makes it a depthwise convolution.
template <Pooling Kind>
struct Pool {
    using Op = std::conditional_t<Kind == MAX_POOL, Max, Add>;

    template <int Bytes, class T>
    static HR_INLINE void run(const T *image, const T *weights, T *out, const Windows w) {
        for (Size n = 0; n < w.batch; ++n, image += w.image_size()) {
            for (Size oy = 0; oy < w.y.out; ++oy) {
                Size top = w.y.first(oy), bottom = w.y.last(oy);
                for (Size ox = 0; ox < w.x.out; ++ox, out += w.channels) {
                    pixel<Bytes>(image, weights, out, w, oy, ox, top, bottom);
                }
            }
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void pixel(const T *image, const T *weights, T *out, const Windows &w, Size oy,
                                Size ox, Size top, Size bottom) {
        Size left = w.x.first(ox), right = w.x.last(ox), channels = w.channels;
        Size corner = (w.y.pixel(oy, 0) * w.x.size + w.x.pixel(ox, 0)) * channels;
        Size down = w.y.dilation * w.x.size * channels, along = w.x.dilation * channels;
        auto combine = [&](auto zero, Size c, auto count) HR_INLINE {
            using V = decltype(zero);
            constexpr Size L = sizeof(V) / sizeof(T);
            V results[count];
            for (V &result : results) result = splat<V>(Op::template identity<T>());
            for (Size i = top; i < bottom; ++i) {
                for (Size j = left; j < right; ++j) {
                    const T *from = image + (corner + i * down + j * along + c);
                    for (Size v = 0; v < count; ++v) {
                        V value = load<V>(from + v * L);
                        if constexpr (Kind == DEPTHWISE) {
                            value *= load<V>(weights + (i * w.x.taps + j) * channels + c + v * L);
                        }
                        results[v] = Op::apply(results[v], value);
                    }
                }
            }
            for (Size v = 0; v < count; ++v) {
                if constexpr (Kind == AVG_POOL) results[v] /= T((bottom - top) * (right - left));
                store(out + c + v * L, results[v]);
            }
        };
        // Four vectors at a time share the cost of the two loops.
        constexpr Size WIDE = 4 * Bytes / sizeof(T);
        Size done = 0;
        for (; done + WIDE <= channels; done += WIDE) {
            combine(Vector<T, Bytes>{}, done, std::integral_constant<Size, 4>());
        }
        for_each_vector<T, Bytes>(channels - done, [&](auto zero, Size c) HR_INLINE {
            combine(zero, done + c, std::integral_constant<Size, 1>());
        });
    }
};

template <class T>
void pool(Pooling kind, const T *image, const T *weights, T *out, Windows w) {
    if (kind == MAX_POOL) return dispatch<Pool<MAX_POOL>>(image, weights, out, w);
    if constexpr (std::is_floating_point_v<T>) {
        if (kind == AVG_POOL) dispatch<Pool<AVG_POOL>>(image, weights, out, w);
        else dispatch<Pool<DEPTHWISE>>(image, weights, out, w);
    }
}

// Copies the windows of `count` output pixels into rows. Here `channels` counts bytes.
inline void im2col(const char *images, char *out, Windows w, Size first, Size count) {
    Size ox = first % w.x.out, oy = first / w.x.out % w.y.out, row = w.x.taps * w.channels;
    const char *image = images + first / w.x.out / w.y.out * w.image_size();
    for (; count; --count) {
        Size left = w.x.first(ox), right = w.x.last(ox), top = w.y.first(oy), bottom = w.y.last(oy);
        if (right - left < w.x.taps || bottom - top < w.y.taps) std::memset(out, 0, w.y.taps * row);
        Size together = w.x.dilation == 1 ? right - left : 1;
        for (Size i = top; i < bottom; ++i) {
            for (Size j = left; j < right; j += together) {
                Size from = (w.y.pixel(oy, i) * w.x.size + w.x.pixel(ox, j)) * w.channels;
                std::memcpy(out + i * row + j * w.channels, image + from, together * w.channels);
            }
        }
        out += w.y.taps * row;
        if (++ox < w.x.out) continue;
        ox = 0;
        if (++oy < w.y.out) continue;
        oy = 0;
        image += w.image_size();
    }
}

// Iterates over the top left pixel of each window, as the rows of a matrix product.
template <class T>
struct WindowOrigins {
    const T *image;
    Size across, along, down, row = 0, column = 0;

    HR_INLINE const T *next() {
        const T *corner = image + (row * down + column * along);
        if (++column == across) column = 0, ++row;
        return corner;
    }
};

// A convolution that reads its windows in place, from a padded copy of one image if it must.
template <class T>
void convolve(const T *image, const T *filter, T *out, Windows w, Size filters) {
    bool pads = w.y.before || w.x.before || w.y.span() > w.y.size || w.x.span() > w.x.size;
    Size line = (pads ? w.x.span() : w.x.size) * w.channels, pixels = w.y.out * w.x.out;
    // A tile does about 16 multiply-adds in the time of one element operation.
    const GilRelease released(w.batch * pixels * filters * (w.y.taps * w.x.taps * w.channels) / 16);
    std::vector<T> padded(pads ? w.y.span() * line : 0);
    std::vector<Size> offsets(w.y.taps * w.x.taps * w.channels);
    Size *offset = offsets.data(), depth = offsets.size();
    for (Size i = 0; i < w.y.taps; ++i) {
        for (Size j = 0; j < w.x.taps; ++j) {
            Size tap = i * w.y.dilation * line + j * w.x.dilation * w.channels;
            for (Size c = 0; c < w.channels; ++c) *offset++ = tap + c;
        }
    }
    Size rows = std::min(w.y.size, w.y.span() - w.y.before);
    Size columns = std::min(w.x.size, w.x.span() - w.x.before);
    for (Size n = 0; n < w.batch; ++n, image += w.image_size(), out += pixels * filters) {
        for (Size i = 0; pads && columns > 0 && i < rows; ++i) {
            std::copy_n(image + i * w.x.size * w.channels, columns * w.channels,
                        padded.data() + (w.y.before + i) * line + w.x.before * w.channels);
        }
        WindowOrigins<T> origins{pads ? padded.data() : image, w.x.out, w.x.stride * w.channels,
                                 w.y.stride * line};
        Product<T> product{filter, out, pixels, depth, filters, filters, filters};
        dispatch<MatMul>(origins, (const Size *)offsets.data(), product);
    }
}

}  // namespace hr
