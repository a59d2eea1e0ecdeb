// The last two steps of decoding a JPEG, with libjpeg's rounding: "fancy" upsampling of the chroma
// by a triangle filter, and conversion to RGB. jpeg.py says why Pillow cannot do them.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/native/gil.h"
#include "kernels/native/simd.h"

namespace hr {

struct SmoothChroma {
    // A pixel's four bytes as a word, with the first lowest, or the reverse.
    static HR_INLINE uint32_t in_order(uint32_t word) {
        return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap32(word);
    }
    static HR_INLINE uint32_t pixel(const uint8_t *row, int x) {
        return in_order(load<uint32_t>(row + 4 * Size(x)));
    }
    // Cb and Cr are worked on together, in the two halves of a word.
    static HR_INLINE uint32_t chroma(uint32_t ycc) { return (ycc >> 8 & 255) | (ycc & 0xff0000); }
    static HR_INLINE uint32_t level(int value) { return std::min(std::max(value, 0), 255); }

    template <int Bytes>
    static HR_INLINE void run(const uint8_t *image, Size height, Size width, int down, int across,
                              uint32_t *__restrict column, uint32_t *__restrict rgb, uint8_t *out) {
        for (Size y = 0; y < height; ++y, out += 3 * width) {
            const Size other = std::clamp<Size>(y + (y % 2 ? down - 1 : 1 - down), 0, height - 1);
            const uint8_t *near = image + 4 * y * width, *far = image + 4 * other * width;
            for (int x = 0; x < int(width); ++x) {
                column[x] = 3 * chroma(pixel(near, x)) + chroma(pixel(far, x));
            }
            column[-1] = column[0], column[width] = column[width - 1];
            // The bias alternates, so that rounding does not shift the colours.
            const uint32_t even = 0x10001 * (across == 1 ? 4 << y % 2 : down == 1 ? 4 : 8);
            const uint32_t odd = across == 1 ? even : 0x10001 * (down == 1 ? 8 : 7);
            const uint32_t *before = column - (across - 1), *after = column + (across - 1);
            for (int x = 0; x < int(width); ++x) {
                const uint32_t left = before[x] + even, right = after[x] + odd;
                const uint32_t both = (3 * column[x] + (x & 1 ? right : left)) >> 4;
                const int cb = int(both & 255) - 128, cr = int(both >> 16) - 128;
                const int luma = (pixel(near, x) & 255) << 16 | 32768;
                rgb[x] = in_order(level((luma + 91881 * cr) >> 16) |
                                  level((luma - 22554 * cb - 46802 * cr) >> 16) << 8 |
                                  level((luma + 116130 * cb) >> 16) << 16);
            }
#pragma GCC unroll 8
            for (Size x = 0; x + 1 < width; ++x) store(out + 3 * x, rgb[x]);
            std::memcpy(out + 3 * (width - 1), rgb + width - 1, 3);
        }
    }
};

// Each pixel of `image` is Y, Cb, Cr and a spare byte. The chroma comes in blocks of equal values,
// `down` by `across` pixels, each of which is 1 or 2.
inline void smooth_chroma(const uint8_t *image, Size height, Size width, int down, int across,
                          uint8_t *out) {
    const GilRelease released(3 * height * width);
    std::vector<uint32_t> column(width + 2), rgb(width);
    dispatch<SmoothChroma>(image, height, width, down, across, column.data() + 1, rgb.data(), out);
}

}  // namespace hr
