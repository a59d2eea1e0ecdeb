// Loops that slide a window over images laid out as [batch, depth, height, width, channels].
// A flat image has a depth of 1, and only such images are pooled.
#pragma once

#include <algorithm>
#include <type_traits>

#include "kernels/native/parallel.h"
#include "kernels/native/simd.h"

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

    HR_INLINE Size taps_below(Size step, Size limit) const {
        Size room = limit - pixel(step, 0);
        if (room <= 0) return 0;
        if (room > (taps - 1) * dilation) return taps;
        return dilation == 1 ? room : (room + dilation - 1) / dilation;
    }
};

struct Windows {
    Size batch, channels;
    WindowAxis z, y, x;
    HR_INLINE Size image_size() const { return z.size * y.size * x.size * channels; }
    HR_INLINE Size window_size() const { return z.taps * y.taps * x.taps * channels; }
};

enum Pooling { MAX_POOL, AVG_POOL };

// Reduces each channel over the part of the window that is on the image.
template <Pooling Kind>
struct Pool {
    using Op = std::conditional_t<Kind == MAX_POOL, Max, Add>;

    template <int Bytes, class T>
    static HR_INLINE void run(const T *images, T *out, const Windows w, Size line, Size end) {
        for (out += line * w.x.out * w.channels; line < end; ++line) {
            const Size oy = line % w.y.out, top = w.y.first(oy), bottom = w.y.last(oy);
            const T *image = images + line / w.y.out * w.image_size();
            for (Size ox = 0; ox < w.x.out; ++ox, out += w.channels) {
                pixel<Bytes>(image, out, w, oy, ox, top, bottom);
            }
        }
    }

    template <int Bytes, class T>
    static HR_INLINE void pixel(const T *image, T *out, const Windows &w, Size oy, Size ox,
                                Size top, Size bottom) {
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
                        results[v] = Op::apply(results[v], load<V>(from + v * L));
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
static void pool(Pooling kind, const T *images, T *out, Windows w, int threads) {
    const Size lines = w.batch * w.y.out,
               work = w.batch * w.image_size() / 2 + lines * w.x.out * w.channels;
    parallel_for(threads, lines, work, [&](Size begin, Size end) {
        if (kind == MAX_POOL) return dispatch<Pool<MAX_POOL>>(images, out, w, begin, end);
        if constexpr (std::is_floating_point_v<T>)
            dispatch<Pool<AVG_POOL>>(images, out, w, begin, end);
    });
}

// Max pooling that also gives the index of each winner in its image, or in the whole batch. As in
// TensorFlow, the first of equal values wins, and a NaN wins only as the first of its window.
struct PoolArgmax {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *image, T *out, int64_t *places, const Windows w,
                              bool in_batch) {
        for (Size n = 0; n < w.batch; ++n, image += w.image_size()) {
            for (Size oy = 0; oy < w.y.out; ++oy) {
                for (Size ox = 0; ox < w.x.out; ++ox, out += w.channels, places += w.channels) {
                    pixel(image, out, places, w, oy, ox, in_batch ? n * w.image_size() : 0);
                }
            }
        }
    }

    template <class T>
    static HR_INLINE void pixel(const T *__restrict image, T *__restrict out,
                                int64_t *__restrict places, const Windows &w, Size oy, Size ox,
                                Size base) {
        bool first = true;
        for (Size i = w.y.first(oy); i < w.y.last(oy); ++i) {
            for (Size j = w.x.first(ox); j < w.x.last(ox); ++j, first = false) {
                Size from = (w.y.pixel(oy, i) * w.x.size + w.x.pixel(ox, j)) * w.channels;
                for (Size c = 0; c < w.channels; ++c) {
                    T value = image[from + c], best = out[c];
                    int64_t place = places[c];
                    bool wins = first | (value > best);
                    out[c] = wins ? value : best;
                    places[c] = wins ? base + from + c : place;
                }
            }
        }
    }
};

template <class T>
void pool_argmax(const T *image, T *out, int64_t *places, Windows w, bool in_batch) {
    dispatch<PoolArgmax>(image, out, places, w, in_batch);
}

// Visits `count` windows from `first` on, numbering them from 0. It calls `padded(window)` for one
// that is not wholly on its image, and then, for each contiguous run of its elements that is,
// `run(window, offset in the window, offset in the images, length)`.
template <class Padded, class Run>
inline HR_INLINE void for_each_run(const Windows &w, Size first, Size count, Padded padded,
                                   Run run) {
    const Size along = w.x.dilation * w.channels, tap_row = w.x.taps * w.channels;
    const Size image_row = w.x.size * w.channels;
    for (Size row = 0, line = first / w.x.out, start = first % w.x.out; row < count; ++line) {
        const Size oy = line % w.y.out, oz = line / w.y.out % w.z.out, n = line / w.y.out / w.z.out;
        const Size front = w.z.first(oz), back = w.z.last(oz);
        const Size top = w.y.first(oy), bottom = w.y.last(oy);
        const bool cut = bottom - top < w.y.taps || back - front < w.z.taps;
        const Size end = std::min(w.x.out, start + count - row);
        for (Size ox = start; ox < end; ++ox) {
            if (cut || w.x.last(ox) - w.x.first(ox) < w.x.taps) padded(row + ox - start);
        }
        for (Size k = front; k < back; ++k) {
            const Size above = (n * w.z.size + w.z.pixel(oz, k)) * w.y.size + w.y.pixel(oy, top);
            for (Size ox = start; ox < end; ++ox) {
                const Size left = w.x.first(ox), taps = w.x.last(ox) - left;
                const Size runs = w.x.dilation == 1 ? taps > 0 : taps;
                const Size length = w.x.dilation == 1 ? taps * w.channels : w.channels;
                for (Size j = 0; j < runs; ++j) {
                    Size tap = (k * w.y.taps + top) * tap_row + (left + j) * w.channels;
                    Size at = above * image_row + w.x.pixel(ox, left) * w.channels + j * along;
                    for (Size i = top; i < bottom; ++i) {
                        run(row + ox - start, tap, at, length);
                        tap += tap_row, at += w.y.dilation * image_row;
                    }
                }
            }
        }
        row += end - start, start = 0;
    }
}

// Copies windows into rows. Here `channels` counts bytes.
inline void im2col(const char *images, char *rows, Windows w, Size first, Size count) {
    Size width = w.window_size();
    auto clear = [&](Size row) { std::memset(rows + row * width, 0, width); };
    for_each_run(w, first, count, clear, [&](Size row, Size to, Size from, Size n) {
        std::memcpy(rows + row * width + to, images + from, n);
    });
}

// The transpose of im2col: adds rows to the windows that they stand for. With `weights`, a row is
// one pixel and its window gains their product, which is a transposed depthwise convolution.
struct Col2im {
    template <int Bytes, class T>
    static HR_INLINE void run(T *images, const T *rows, const T *weights, const Windows w,
                              Size first, Size count) {
        auto add = [&](Size row, Size from, Size to, Size n) HR_INLINE {
            T *__restrict out = images + to;
            if (!weights) {
                for (Size i = 0; i < n; ++i) out[i] += rows[row * w.window_size() + from + i];
                return;
            }
            const T *pixel = rows + row * w.channels, *weight = weights + from;
            for (; n; n -= w.channels, out += w.channels, weight += w.channels) {
                for (Size c = 0; c < w.channels; ++c) out[c] += pixel[c] * weight[c];
            }
        };
        for_each_run(w, first, count, [](Size) {}, add);
    }
};

template <class T>
void col2im(T *images, const T *rows, const T *weights, Windows w, Size first, Size count) {
    dispatch<Col2im>(images, rows, weights, w, first, count);
}

}  // namespace hr
