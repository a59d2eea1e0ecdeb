// Moves the rows of arrays, whatever their dtype. All sizes and steps are in bytes.
#pragma once

#include <vector>

#include "kernels/native/narrow_rows.h"
#include "kernels/native/parallel.h"
#include "kernels/native/transpose.h"

namespace hr {

// A copy moves about this many bytes in the time of one element operation.
constexpr Size BYTES_PER_WORK = 8;

struct RowSource {
    const char *data;
    Size width;
};

// Joins matrices side by side, in blocks of rows that stay in the cache until they are complete.
static inline void join_rows(const std::vector<RowSource> &parts, char *out, Size rows,
                             int threads) {
    Size width = 0;
    for (const RowSource &part : parts) width += part.width;
    const Size block = std::max<Size>((16 << 10) / std::max<Size>(width, 1), 1);
    const Size work = rows * (width / BYTES_PER_WORK + Size(parts.size()));
    parallel_for(threads, rows, work, [&](Size begin, Size end) {
        for (; begin < end; begin += block) {
            char *to = out + begin * width;
            for (const auto [from, bytes] : parts) {
                copy_rows(to, width, from + begin * bytes, bytes, std::min(block, end - begin),
                          bytes);
                to += bytes;
            }
        }
    });
}

// Copies row `indices[i]` of a table of `rows` rows to row i. False if an index is out of range.
template <class Index>
static bool pick_rows(RowSource table, Size rows, const Index *indices, Size count, char *out,
                      int threads) {
    constexpr Size LOOKAHEAD = 8, CACHED_BYTES = 1 << 20;
    const bool fetches = rows * table.width > CACHED_BYTES;
    std::atomic<bool> valid(true);
    const Size work = count * (table.width / BYTES_PER_WORK + (fetches ? 8 : 1));
    parallel_for(threads, count, work, [&](Size begin, Size end) {
        with_row_copy(table.width, [=, &valid](auto copy) HR_INLINE {
            for (Size i = begin; i < end; ++i) {
                const uint64_t row = int64_t(indices[i]);
                if (HR_UNLIKELY(row >= uint64_t(rows))) return void(valid = false);
                if (fetches && i + LOOKAHEAD < end) {
                    const uint64_t later = uint64_t(indices[i + LOOKAHEAD]) * table.width;
                    __builtin_prefetch((const void *)(uintptr_t(table.data) + later));
                }
                copy(out + i * table.width, table.data + row * table.width);
            }
        });
    });
    return valid;
}

// As `np.ravel_multi_index`, for `count` rows of coordinates. False if one is out of range.
static inline bool flatten_rows(const int64_t *coordinates, Size count,
                                const std::vector<Size> &bounds, int64_t *out, int threads) {
    const Size depth = bounds.size(), *const sizes = bounds.data();
    std::atomic<bool> valid(true);
    parallel_for(threads, count, count * depth, [=, &valid](Size i, Size end) {
        for (; i < end; ++i) {
            uint64_t flat = 0;
            for (Size k = 0; k < depth; ++k) {
                const uint64_t at = coordinates[i * depth + k];
                if (HR_UNLIKELY(at >= uint64_t(sizes[k]))) return void(valid = false);
                flat = flat * sizes[k] + at;
            }
            out[i] = flat;
        }
    });
    return valid;
}

// One axis of a strided array.
struct Stride {
    Size size, step;
};

// As `compact_rows`, where each row is one T and the axis `across` is the one that is contiguous.
template <class T>
static void compact_transposed(const char *data, const std::vector<Stride> &axes, size_t across,
                               T *out, Size size, int threads) {
    constexpr Size BLOCK = 64;
    const Stride down = axes[across], along = axes.back();
    Size pitch = 1;
    for (size_t k = across + 1; k < axes.size(); ++k) pitch *= axes[k].size;
    const Size tall = (down.size + BLOCK - 1) / BLOCK, wide = (along.size + BLOCK - 1) / BLOCK;
    const Size blocks = size / down.size / along.size * tall * wide;
    parallel_for(threads, blocks, size, [&](Size block, Size end) {
        for (; block < end; ++block) {
            const Size j = block % wide * BLOCK, i = block / wide % tall * BLOCK;
            const char *from = data + i * down.step + j * along.step;
            T *to = out + i * pitch + j;
            for (Size k = axes.size() - 2, rest = block / wide / tall, step = along.size; k >= 0;
                 --k) {
                if (size_t(k) != across) {
                    from += rest % axes[k].size * axes[k].step, to += rest % axes[k].size * step;
                    rest /= axes[k].size;
                }
                step *= axes[k].size;
            }
            copy_matrix(to, pitch, from, down.step, along.step, std::min(BLOCK, down.size - i),
                        std::min(BLOCK, along.size - j));
        }
    });
}

// Copies an array in C order. `axes` are all but those that make up its contiguous rows.
static inline void compact_rows(const char *data, const std::vector<Stride> &axes, Size width,
                                char *out, int threads) {
    const Stride inner = axes.back();
    Size rows = 1;
    for (const Stride &axis : axes) rows *= axis.size;
    for (size_t k = 0; k + 1 < axes.size(); ++k) {
        if (axes[k].step != width || axes[k].size * inner.size < 256) continue;
        if (width == 4) return compact_transposed(data, axes, k, (uint32_t *)out, rows, threads);
        if (width == 8) return compact_transposed(data, axes, k, (uint64_t *)out, rows, threads);
    }
    parallel_for(threads, rows, rows * (width / BYTES_PER_WORK + 1), [&](Size row, Size end) {
        while (row < end) {
            const char *from = data;
            for (Size k = axes.size() - 1, rest = row; k >= 0; rest /= axes[k--].size) {
                from += rest % axes[k].size * axes[k].step;
            }
            const Size run = std::min(inner.size - row % inner.size, end - row);
            copy_rows(out + row * width, width, from, inner.step, run, width);
            row += run;
        }
    });
}

}  // namespace hr
