// Reduces a formula's last result block by block, so that it is never stored whole.
//
// The result is seen as [outer, n, inner], and n is reduced. Floats are combined in their own type
// within a block and in double between blocks. The cuts follow from the shape alone, so the result
// does not depend on the number of threads.
#pragma once

#include <stdexcept>

#include "kernels/fused/blocks.h"

namespace hr {

enum Reducer { SUM, MEAN, MAX, MIN };

struct Reduction {
    Reducer reducer;
    // NumPy's number for the dtype.
    int type;
    Size outer, n, inner;
    char *out;
};

// The most elements in one task, if its rows are narrow.
constexpr Size SLAB = 1 << 15;
constexpr Size FEW_ROWS = 32;

template <class Op, class T>
struct Fold {
    static constexpr bool FLOAT = std::is_floating_point_v<T>;
    using Total = std::conditional_t<FLOAT, double, T>;

    // With the length known, the compiler vectorises across rows.
    template <int N>
    static HR_INLINE void short_rows(const T *__restrict x, Total *__restrict totals, Size rows) {
        for (Size i = 0; i < rows; ++i) {
            T result = Op::template identity<T>();
            for (int j = 0; j < N; ++j) result = Op::apply(result, x[i * N + j]);
            totals[i] = result;
        }
    }

    // Combines [outer, n, inner] into [outer, inner] totals, and overwrites `x` on the way. The
    // totals must be fresh unless `outer` is 1.
    template <int Bytes>
    static HR_INLINE void run(T *x, Total *totals, Size outer, Size n, Size inner) {
        if (inner == 1 && outer > 1) {
            if (n == 2) return short_rows<2>(x, totals, outer);
            if (n == 3) return short_rows<3>(x, totals, outer);
        }
        for (Size i = 0; i < outer; ++i, x += n * inner, totals += inner) {
            if (inner == 1) {
                Total total = *totals;
                if constexpr (FLOAT) {
                    total = Op::apply(total, fold_long<Op, Bytes>(x, n));
                } else {
                    for (Size j = 0; j < n; ++j) total = Op::apply(total, x[j]);
                }
                *totals = total;
                continue;
            }
            // Folding the last rows onto the first fills vectors however narrow the rows are. A few
            // rows are taken in order, which rounds as the unfused op does.
            for (Size rows = n, moved; rows > 1; rows -= moved) {
                moved = n <= FEW_ROWS ? 1 : rows / 2;
                const Size from = n <= FEW_ROWS ? n - rows + 1 : rows - moved;
                combine<Bytes>(x, x + from * inner, moved * inner);
            }
            combine<Bytes>(totals, x, inner);
        }
    }

    template <int Bytes, class U>
    static HR_INLINE void combine(U *to, const T *from, Size count) {
        using V = Vector<U, Bytes>;
        constexpr Size L = Bytes / sizeof(U);
        Size j = 0;
        for (; j + L <= count; j += L) {
            const V next = __builtin_convertvector(load<Vector<T, L * sizeof(T)>>(from + j), V);
            store(to + j, Op::apply(load<V>(to + j), next));
        }
        for (Size rest = 0; rest < L - 1 && j < count; ++rest, ++j)
            to[j] = Op::apply(to[j], U(from[j]));
    }

    static void finish(const Reduction &r, const Total *totals, Size at, Size count) {
        T *const out = reinterpret_cast<T *>(r.out) + at;
        if (FLOAT && r.reducer == MEAN) {
            for (Size j = 0; j < count; ++j) out[j] = totals[j] / double(r.n);
        } else {
            // NumPy takes every byte but 0 as true.
            for (Size j = 0; j < count; ++j) out[j] = sizeof(T) == 1 ? totals[j] != 0 : totals[j];
        }
    }

    // A task is a box of `deep` matrices, `tall` rows and `wide` columns, and takes `rows` rows at
    // a time. Only matrices that fit in a block share a task.
    static void reduce(const Program &program, const Call &call, const Reduction &r, int threads) {
        const Size block = block_size(program, call), n = r.n, inner = r.inner;
        const Size limit = n * inner <= MAX_BLOCK ? std::max(block, n * inner) : block;
        const Size wide = std::min(inner, MAX_BLOCK), rows = std::clamp<Size>(limit / wide, 1, n);
        const Size deep = std::max<Size>(limit / (n * inner), 1);
        const Size tall = r.outer < 16 ? std::max<Size>(SLAB / wide, 128) / rows * rows : n;
        const Size slabs = (n + tall - 1) / tall, tiles = (inner + wide - 1) / wide;
        const Size results = r.outer * inner, tasks = (r.outer + deep - 1) / deep * slabs * tiles;
        std::vector<Total> parts(slabs > 1 ? slabs * results : 0);
        parallel_for(threads, tasks, call.size * (program.cost + 2) / 8, [&](Size task, Size end) {
            Worker worker(program, call, std::min(call.size, MAX_BLOCK));
            Total totals[MAX_BLOCK];
            for (; task < end; ++task) {
                const Size column = task % tiles * wide, slab = task / tiles % slabs;
                const Size first = task / tiles / slabs * deep,
                           depth = std::min(deep, r.outer - first);
                const Size width = std::min(wide, inner - column),
                           last = std::min(n, (slab + 1) * tall);
                std::fill_n(totals, depth * width, Op::template identity<Total>());
                for (Size row = slab * tall; row < last; row += rows) {
                    const Size height = std::min(rows, last - row);
                    worker.run((first * n + row) * inner + column, depth * height * width);
                    T *const values =
                        reinterpret_cast<T *>(worker.block_of(program.results.back()));
                    dispatch<Fold>(values, &totals[0], depth, height, width);
                }
                const Size at = first * inner + column;
                if (slabs == 1) finish(r, totals, at, depth * width);
                else std::copy_n(totals, width, &parts[slab * results + at]);
            }
        });
        if (slabs == 1) return;
        for (Size slab = 1; slab < slabs; ++slab) {
            for (Size j = 0; j < results; ++j)
                parts[j] = Op::apply(parts[j], parts[slab * results + j]);
        }
        finish(r, parts.data(), 0, results);
    }
};

// Sums of integers wrap around, which C++ promises only for unsigned numbers.
template <class T, class Summed = T>
static void reduce_as(const Program &program, const Call &call, const Reduction &r, int threads) {
    if (r.reducer == MAX) return Fold<Max, T>::reduce(program, call, r, threads);
    if (r.reducer == MIN) return Fold<Min, T>::reduce(program, call, r, threads);
    if constexpr (sizeof(T) > 1) Fold<Add, Summed>::reduce(program, call, r, threads);
}

static inline void reduce_program(const Program &program, const Call &call, const Reduction &r,
                                  int threads) {
    switch (r.type) {
        case NPY_FLOAT32: return reduce_as<float>(program, call, r, threads);
        case NPY_FLOAT64: return reduce_as<double>(program, call, r, threads);
        case NPY_INT32: return reduce_as<int32_t, uint32_t>(program, call, r, threads);
        case NPY_INT64: return reduce_as<int64_t, uint64_t>(program, call, r, threads);
        case NPY_BOOL: return reduce_as<uint8_t>(program, call, r, threads);
        default: throw std::invalid_argument("the loop cannot reduce this dtype");
    }
}

}  // namespace hr
