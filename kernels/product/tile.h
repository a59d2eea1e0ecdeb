// The innermost loop of a product: a tile of the result, summed in registers.
//
// The left operand is read through pointers, one for each row and segment, so a convolution reads
// its windows in place: a segment is the part of a window that is contiguous in the image.
//
//                         run     run             Count vectors
//                      +-------+-------+         +---+---+---+
//       Height rows    | seg 0 | seg 1 |    x    |  weights  |  segments * run
//                      +-------+-------+         +---+---+---+
#pragma once

#include "kernels/native/simd.h"

namespace hr {

// One panel of columns, for some rows and some of the depth. Steps and offsets are in elements.
template <class T>
struct Strip {
    // Segment s of row i starts at `rows[s * table_step + i] + skip`.
    const T *const *rows;
    Size count, table_step, segments, run, skip;
    const T *weights;
    // `panel_step` leads to the next panel, for a tile that spans several.
    Size weights_step, panel_step;
    // Where the last vector starts, in the result and in a row of weights. It overlaps the one
    // before it if the width is no multiple of the lanes.
    Size last, weights_last;
    // Added to the sums unless null: the bias, or the sums of the depth so far; and a residual.
    const T *addend, *residual;
    Size addend_step;
    bool clamps;
    T low, high;
    T *out;
    Size out_step;
    // The weights that come next, which are fetched into the cache meanwhile.
    const char *ahead, *ahead_end;
};

// In a depthwise tile, each column has an input of its own, and each segment is one pixel.
template <class V, int Height, int Count, bool Depthwise, int PerPanel = Count, class T>
inline HR_INLINE void tile(const Strip<T> &s, Size row, const char *ahead) {
    constexpr Size L = sizeof(V) / sizeof(T);
    const Size last = s.last, weights_last = s.weights_last, step = s.weights_step;
    const auto column = [](int j, Size final) HR_INLINE { return j == Count - 1 ? final : j * L; };
    V sums[Height * Count];
    HR_UNROLL for (V &sum : sums) sum = V{};
    const T *b = s.weights;
    for (Size segment = 0; segment < s.segments; ++segment) {
        const T *a[Height];
        HR_UNROLL for (int i = 0; i < Height; ++i) a[i] = s.rows[segment * s.table_step + row + i];
        for (Size k = s.skip, end = k + (Depthwise ? 1 : s.run); k < end; ++k, b += step) {
            V weights[Count];
            HR_UNROLL for (int j = 0; j < Count; ++j) {
                const Size across = j / PerPanel * s.panel_step + j % PerPanel * L;
                weights[j] = load<V>(b + (PerPanel < Count ? across : column(j, weights_last)));
            }
            if constexpr (!Depthwise && Height >= 4 && sizeof(V) >= 32) {
                __builtin_prefetch(ahead, 0, 2);
                ahead += Count * sizeof(V) / 4;
            }
            HR_UNROLL for (int n = 0; n < Height * Count; ++n) {
                const int i = n / Count, j = n % Count;
                const T *const x = a[i] + k;
                if constexpr (Depthwise) sums[n] += load<V>(x + column(j, last)) * weights[j];
                else sums[n] += *x * weights[j];
            }
        }
    }
    const auto add = [&](const T *from, Size down) HR_INLINE {
        HR_UNROLL for (int n = 0; n < Height * Count; ++n) {
            sums[n] += load<V>(from + (row + n / Count) * down + column(n % Count, last));
        }
    };
    if (s.addend) add(s.addend, s.addend_step);
    if (s.residual) add(s.residual, s.out_step);
    if (s.clamps) {
        // Written so that a NaN stays one.
        const V low = splat<V>(s.low), high = splat<V>(s.high);
        HR_UNROLL for (V &sum : sums) sum = low > sum ? low : sum, sum = high < sum ? high : sum;
    }
    const Size down = s.out_step;
    T *const out = s.out + row * down;
    HR_UNROLL for (int n = 0; n < Height * Count; ++n) {
        store(out + n / Count * down + column(n % Count, last), sums[n]);
    }
}

// A vector of `Bytes`, or one number if that is all that fits.
template <class T, int Bytes>
using Lanes = std::conditional_t<Bytes == sizeof(T), T, Vector<T, Bytes>>;

constexpr Size TILE_HEIGHT = 6;

template <class T, int Bytes, int Count, bool Depthwise>
struct StripLoop {
    template <int>
    static HR_INLINE void run(const Strip<T> *strip) {
        using V = Lanes<T, Bytes>;
        const Strip<T> &s = *strip;
        // Each tile fetches a quarter as many weights as it reads.
        const Size fetched = s.segments * s.run * Count * Bytes / 4;
        const auto ahead = [&](Size row) HR_INLINE {
            const Size offset = row / TILE_HEIGHT * fetched;
            return offset < s.ahead_end - s.ahead ? s.ahead + offset : (const char *)s.weights;
        };
        Size row = 0;
        for (; row + TILE_HEIGHT <= s.count; row += TILE_HEIGHT) {
            tile<V, TILE_HEIGHT, Count, Depthwise>(s, row, ahead(row));
        }
        if constexpr (!Depthwise && Bytes >= 32) {
            if (row + 4 <= s.count) tile<V, 4, Count, false>(s, row, ahead(row)), row += 4;
            if (row + 2 <= s.count) tile<V, 2, Count, false>(s, row, nullptr), row += 2;
        }
        for (; row < s.count; ++row) tile<V, 1, Count, Depthwise>(s, row, nullptr);
    }
};

// With few rows, one panel has too few sums to hide the latency of their multiply-adds.
constexpr Size THIN_ROWS = 1, THIN_VECTORS = 8;

template <class T, int Bytes, int PerPanel>
struct ThinLoop {
    template <int>
    static HR_INLINE void run(const Strip<T> *strip) {
        tile<Lanes<T, Bytes>, THIN_ROWS, THIN_VECTORS, false, PerPanel>(*strip, 0, nullptr);
    }
};

// The loops for one width of vector: `loops[n - 1]` takes a panel of n vectors.
template <class T>
struct Tiles {
    Size lanes, widest;
    void (*loops[4])(const Strip<T> *);
    // Takes THIN_VECTORS vectors of the widest panels. It may be null.
    void (*thin)(const Strip<T> *);
};

template <class T, int Register, int Bytes, bool Depthwise>
Tiles<T> tiles_of() {
    const auto loop = [](auto count) {
        using Loop = StripLoop<T, Bytes, decltype(count)::value, Depthwise>;
        return &Compiled<Register>::template run<Loop, const Strip<T> *>;
    };
    Tiles<T> tiles{Bytes / sizeof(T), 2, {loop(Constant<1>()), loop(Constant<2>())}, nullptr};
    // 24 sums and 4 vectors of weights need 32 registers.
    constexpr bool WIDE = vector_registers(Register) >= 32 && Bytes == Register;
    if constexpr (!Depthwise && Bytes == Register) {
        using Loop = ThinLoop<T, Bytes, WIDE ? 4 : 2>;
        tiles.thin = &Compiled<Register>::template run<Loop, const Strip<T> *>;
    }
    if constexpr (WIDE) {
        tiles.widest = 4;
        tiles.loops[2] = loop(Constant<3>()), tiles.loops[3] = loop(Constant<4>());
    }
    return tiles;
}

// The widest vectors that the processor has, and that fit in `width` columns.
template <class T, bool Depthwise>
Tiles<T> choose_tiles(Size width) {
    const Size bytes = width * sizeof(T);
#if defined(__x86_64__)
    if (VECTOR_BYTES >= 64 && bytes >= 64) return tiles_of<T, 64, 64, Depthwise>();
    if (VECTOR_BYTES >= 32 && bytes >= 32) return tiles_of<T, 32, 32, Depthwise>();
    if constexpr (!Depthwise) {
        // Even narrow vectors gain from fused multiply-adds and from loads that broadcast.
        if (VECTOR_BYTES >= 32 && bytes >= 16) return tiles_of<T, 32, 16, false>();
    }
#endif
    return bytes >= 16 ? tiles_of<T, 16, 16, Depthwise>() : tiles_of<T, 16, sizeof(T), Depthwise>();
}

// The products of rows with one column, both contiguous. A tile would leave most lanes empty.
struct Dots {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *a, Size a_step, const T *column, Size depth, T *out,
                              Size out_step, Size rows) {
        Size row = 0;
        for (; row + 4 <= rows; row += 4) {
            sum<Bytes, 4>(a + row * a_step, a_step, column, depth, out + row * out_step, out_step);
        }
        for (; row < rows; ++row) {
            sum<Bytes, 1>(a + row * a_step, a_step, column, depth, out + row * out_step, out_step);
        }
    }

    template <int Bytes, int Height, class T>
    static HR_INLINE void sum(const T *a, Size a_step, const T *column, Size depth, T *out,
                              Size out_step) {
        using V = Vector<T, Bytes>;
        constexpr Size L = Bytes / sizeof(T);
        double totals[Height] = {};
        Size k = 0;
        while (k + L <= depth) {
            V sums[Height] = {};
            for (const Size end = std::min(depth, k + FOLD_BLOCK); k + L <= end; k += L) {
                const V factor = load<V>(column + k);
                HR_UNROLL for (int i = 0; i < Height; ++i) {
                    sums[i] += load<V>(a + i * a_step + k) * factor;
                }
            }
            HR_UNROLL for (int i = 0; i < Height; ++i) {
                totals[i] += reduce_lanes<Add, T, Bytes>(sums[i]);
            }
        }
        HR_UNROLL for (int i = 0; i < Height; ++i) {
            T rest = 0;
            for (Size j = k; j < depth && j < k + L; ++j) rest += a[i * a_step + j] * column[j];
            out[i * out_step] = T(totals[i] + rest);
        }
    }
};

// As `Dots` for one row. Four sums run side by side in it, as one alone would wait for itself.
struct LoneDot {
    template <int Bytes, class T>
    static HR_INLINE void run(const T *a, const T *b, Size depth, T *out) {
        using V = Vector<T, Bytes>;
        constexpr Size L = Bytes / sizeof(T), BLOCK = 4 * FOLD_BLOCK;
        double total = 0;
        for (; depth >= BLOCK; depth -= BLOCK, a += BLOCK, b += BLOCK) {
            V sums[4] = {};
            for (Size k = 0; k < BLOCK; k += 4 * L) {
                HR_UNROLL for (int i = 0; i < 4; ++i) {
                    sums[i] += load<V>(a + k + i * L) * load<V>(b + k + i * L);
                }
            }
            total += reduce_lanes<Add, T, Bytes>((sums[0] + sums[1]) + (sums[2] + sums[3]));
        }
        Dots::sum<Bytes, 1>(a, 0, b, depth, out, 0);
        *out = T(total + *out);
    }
};

}  // namespace hr
