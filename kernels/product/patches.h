// Finds the windows of a convolution in its images, as the table of pointers that a tile reads.
#pragma once

#include <algorithm>

#include "graphs/support/base.h"

namespace hr {

// How a window of `taps` moves along `size` pixels, after `before` of padding, in `out` steps.
struct PatchAxis {
    Size size = 1, taps = 1, stride = 1, dilation = 1, before = 0, out = 1;

    Size pixel(Size step, Size tap) const { return step * stride - before + tap * dilation; }

    // How many of the first steps have this tap at a pixel below `limit`.
    Size steps_below(Size tap, Size limit) const {
        const Size room = limit - pixel(0, tap);
        return room <= 0 ? 0 : std::min(out, stride == 1 ? room : (room + stride - 1) / stride);
    }
};

// Images are [batch, z, y, x, channels]. The product reads `depth` of the channels: one group.
struct Patches {
    PatchAxis z, y, x;
    Size channels, depth;

    // How many taps along x one segment holds: all of them, if they are contiguous.
    Size together(bool depthwise) const {
        return !depthwise && x.dilation == 1 && depth == channels ? x.taps : 1;
    }

    // At most this many of `rows` windows in a row lie partly beside the image.
    Size most_partial(Size rows, Size taps) const {
        if (taps == 1) return 0;
        const Size inside = x.steps_below(taps - 1, x.size) - x.steps_below(0, 0);
        return std::min(rows, (rows / x.out + 2) * (x.out - std::max<Size>(inside, 0)));
    }

    // Fills `table[segment * rows + i]` for the windows from `first` on, in segments of `taps`
    // pixels. One in the padding points at `zeros`; one that is partly there is copied to `spare`.
    template <class T>
    void find(const T *images, Size first, Size rows, Size taps, const T **table, const T *zeros,
              T *spare) const {
        const Size along = x.stride * channels;
        for (Size done = 0; done < rows;) {
            const Size line = (first + done) / x.out, begin = (first + done) - line * x.out;
            const Size plane = line / y.out, oy = line - plane * y.out;
            const Size image = z.out == 1 ? plane : plane / z.out, oz = plane - image * z.out;
            const Size end = std::min(x.out, begin + rows - done);
            for (Size kx = 0, across = x.taps / taps; kx < across; ++kx) {
                const Size low = std::clamp(x.steps_below(kx, 0), begin, end);
                const Size high = std::clamp(x.steps_below(kx + taps - 1, x.size), low, end);
                for (Size kz = 0; kz < z.taps; ++kz) {
                    for (Size ky = 0; ky < y.taps; ++ky) {
                        const Size iz = z.pixel(oz, kz), iy = y.pixel(oy, ky);
                        const T **to = table + ((kz * y.taps + ky) * across + kx) * rows + done;
                        if (iz < 0 || iz >= z.size || iy < 0 || iy >= y.size) {
                            std::fill_n(to, end - begin, zeros);
                            continue;
                        }
                        const T *row =
                            images + ((image * z.size + iz) * y.size + iy) * x.size * channels;
                        Size ox = begin;
                        for (; ox < low; ++ox)
                            *to++ = at_edge(row, x.pixel(ox, kx), taps, zeros, spare);
                        for (Size at = x.pixel(ox, kx) * channels; ox < high; ++ox, at += along)
                            *to++ = row + at;
                        for (; ox < end; ++ox)
                            *to++ = at_edge(row, x.pixel(ox, kx), taps, zeros, spare);
                    }
                }
            }
            done += end - begin;
        }
    }

  private:
    template <class T>
    const T *at_edge(const T *row, Size left, Size taps, const T *zeros, T *&spare) const {
        const Size begin = std::max<Size>(left, 0), end = std::min(left + taps, x.size);
        if (begin >= end) return zeros;
        T *const copy = spare;
        spare = std::fill_n(spare, (begin - left) * channels, T(0));
        spare = std::copy(row + begin * channels, row + end * channels, spare);
        spare = std::fill_n(spare, (left + taps - end) * channels, T(0));
        return copy;
    }
};

}  // namespace hr
