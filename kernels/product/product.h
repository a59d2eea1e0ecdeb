// Cuts a product into blocks that fit the cache, and shares them among threads.
//
// An item of work is one block of rows by one panel of columns, in one matrix of the batch. The
// depth is summed in the same blocks whoever does it, so no result depends on the threads.
#pragma once

#include <limits>

#include "graphs/support/scratch.h"
#include "kernels/native/parallel.h"
#include "kernels/native/row_kernel.h"
#include "kernels/native/transpose.h"
#include "kernels/product/panels.h"
#include "kernels/product/patches.h"

namespace hr {

constexpr int MAX_BATCH_RANK = 64;

// Steps are in bytes.
struct Operand {
    char *data = nullptr;
    Size down = 0, along = 0;
};

struct BatchAxis {
    Size size, a, b, out, bias;
};

// out = activation(clamp(a @ b + bias + residual)). The rows of `a` and `out` are contiguous, and
// the residual is laid out as `out`. With `patches`, `a` is images, and its rows are their windows.
struct Product {
    Size rows = 0, depth = 0, width = 0;
    Operand a, b, out;
    // Whether `b` is packed already, as `Panels::pack_all` does it.
    bool packed = false;
    // Whether each column has its own channel of the images. Then `depth` counts the taps.
    bool depthwise = false;
    // Whether `a` is the transpose of `b`. Then one half of the result is a copy of the other.
    bool symmetric = false;
    const Patches *patches = nullptr;
    const char *bias = nullptr, *residual = nullptr;
    double low = -std::numeric_limits<double>::infinity(), high = -low;
    const RowKernel *activation = nullptr;
    int batch_rank = 0;
    BatchAxis batch[MAX_BATCH_RANK];
};

// The offsets of one matrix of the batch, in the fields that hold the steps.
inline BatchAxis matrix_at(const Product &p, Size index) {
    BatchAxis at{};
    for (int k = 0; k < p.batch_rank && index; index /= p.batch[k++].size) {
        const BatchAxis &axis = p.batch[k];
        const Size i = index % axis.size;
        at = {0, at.a + i * axis.a, at.b + i * axis.b, at.out + i * axis.out,
              at.bias + i * axis.bias};
    }
    return at;
}

inline Size matrix_count(const Product &p) {
    Size count = 1;
    for (int k = 0; k < p.batch_rank; ++k) count *= p.batch[k].size;
    return count;
}

inline Size divide_up(Size a, Size b) { return a <= b ? 1 : (a + b - 1) / b; }

template <class T>
class Multiplier {
    static constexpr Size ITEM = sizeof(T);
    // The bytes of each row that are summed at a time, so that a panel's weights stay near.
    static constexpr Size DEPTH_BYTES = 1024;
    // More rows in a block use each weight more often; fewer keep their results in the cache.
    static constexpr Size DEPTHWISE_BLOCK = 48, USUAL_BLOCK = 96, TALL_BLOCK = 216;
    static constexpr Size MAX_TABLE = 1 << 15, CACHED_BYTES = 32 << 10;

  public:
    Multiplier(const Product &product, int threads)
        : p_(product), panels_(p_.width, p_.depthwise), threads_(threads), run_(p_.depth),
          matrices_(matrix_count(p_)) {
        // A tile does about 32 multiply-adds in the time of one element operation.
        const Size each = (p_.depthwise ? 4 : 1) * p_.depth + 16;
        work_ = matrices_ * std::max<Size>(p_.rows, 4) * panels_.packed_width() * each / 32;
        split_depth();
        split_rows();
    }

    void run() const {
        // Weights that stream from memory do so best in the widest bands that use every thread.
        const Size count = items(), useful = useful_threads(threads_, work_);
        const Size bands = streams_ ? std::min(useful, count) : count;
        parallel_for(threads_, bands, work_, [&](Size begin, Size end) {
            if (streams_) run_items(count * begin / bands, count * end / bands);
            else run_items(begin, end);
        });
        if (p_.symmetric) mirror();
    }

    // On this thread, whether or not it holds the GIL.
    void run_here() const { run_items(0, items()); }

  private:
    Size items() const { return matrices_ * blocks_ * panels_.count; }
    Size weight_bytes() const { return p_.depth * p_.width * ITEM; }

    // The size of nearly equal parts, none larger than `most`.
    static Size evenly(Size total, Size most) {
        return total <= most ? total : divide_up(total, divide_up(total, most));
    }

    void split_depth() {
        if (const Patches *w = p_.patches) {
            taps_ = w->together(p_.depthwise);
            segments_ = w->z.taps * w->y.taps * w->x.taps / taps_;
            run_ = p_.depth / segments_;
        }
        const bool worth_packing = p_.rows >= 24 && weight_bytes() > CACHED_BYTES;
        packs_ = !p_.packed && (p_.b.along != ITEM || worth_packing);
        // Large weights that are read where they lie stream best a few whole rows at a time.
        const bool large = panels_.count > 2 && weight_bytes() > 16 * CACHED_BYTES;
        streams_ = large && !p_.packed && !packs_;
        const Size depth = streams_ ? 16 : DEPTH_BYTES / ITEM;
        run_block_ = evenly(run_, depth);
        segment_block_ = segments_ == 1 ? 1 : evenly(segments_, std::max<Size>(depth / run_, 1));
    }

    void split_rows() {
        Size most = weight_bytes() > 8 * CACHED_BYTES ? TALL_BLOCK : USUAL_BLOCK;
        if (p_.depthwise) most = DEPTHWISE_BLOCK;
        if (segments_ > 1) most = std::clamp(MAX_TABLE / segments_, TILE_HEIGHT, most);
        blocks_ = divide_up(p_.rows, most);
        const Size useful = useful_threads(threads_, work_);
        if (matrices_ < useful && (p_.rows > p_.width || panels_.count < useful)) {
            // Threads that share out the rows keep their own in their caches, from layer to layer.
            if (panels_.count < TASKS_PER_THREAD) blocks_ = std::max(blocks_, 2 * useful);
            blocks_ = divide_up(blocks_, useful) * useful;
        }
        block_ = p_.rows;
        if (blocks_ > 1) block_ = divide_up(divide_up(p_.rows, blocks_), TILE_HEIGHT) * TILE_HEIGHT;
        blocks_ = divide_up(p_.rows, block_);
    }

    void run_items(Size item, Size end) const {
        const Patches *w = p_.patches;
        const Size span = w ? taps_ * w->channels : 0;
        const Size partial = w ? w->most_partial(block_, taps_) * segments_ : 0;
        const Size panel_size =
            segment_block_ * run_block_ * panels_.tiles.widest * panels_.tiles.lanes;
        const Scratch<const T *, 4096> pointers(segments_ * block_);
        const Scratch<T, 4096> edges(span * (1 + partial));
        const Scratch<T> spare(packs_ ? panel_size : 0);
        const T **const table = pointers.get();
        T *const zeros = edges.get();
        std::fill_n(zeros, span, T(0));
        for (Size line = item ? item / panels_.count : 0; item < end; ++line) {
            const Size matrix = blocks_ == 1 ? line : line / blocks_;
            const Size row = (line - matrix * blocks_) * block_,
                       first = item - line * panels_.count;
            const Block block{matrix_at(p_, matrix), row, std::min(block_, p_.rows - row), first,
                              std::min(panels_.count, first + end - item)};
            const char *a = p_.a.data + block.at.a;
            if (w) w->find((const T *)a, row, block.rows, taps_, table, zeros, zeros + span);
            for (Size i = 0; !w && i < block.rows; ++i)
                table[i] = (const T *)(a + (row + i) * p_.a.down);
            multiply_block(block, table, spare.get());
            if (p_.activation) activate(block);
            item += block.stop - first;
        }
    }

    // Some rows of one matrix, by the panels from `first` up to `stop`.
    struct Block {
        BatchAxis at;
        Size row, rows, first, stop;
    };

    void multiply_block(const Block &block, const T *const *table, T *spare) const {
        constexpr double INFINITE = std::numeric_limits<double>::infinity();
        const Size place = block.at.out + block.row * p_.out.down;
        const T *const bias = p_.bias ? (const T *)(p_.bias + block.at.bias) : nullptr;
        const T *const residual = p_.residual ? (const T *)(p_.residual + place) : nullptr;
        Strip<T> s;
        s.count = s.table_step = block.rows, s.out_step = p_.out.down / ITEM;
        s.low = T(p_.low), s.high = T(p_.high);
        for (Size segment = 0; segment < segments_; segment += segment_block_) {
            s.rows = table + segment * block.rows;
            s.segments = std::min(segment_block_, segments_ - segment);
            for (Size skip = 0; skip < run_; skip += run_block_) {
                s.run = std::min(run_block_, run_ - skip);
                const Size k = segment * run_ + skip;
                const bool ends = k + s.segments * s.run == p_.depth;
                s.clamps = ends && (p_.low > -INFINITE || p_.high < INFINITE);
                s.addend_step = k ? s.out_step : 0;
                for (Size i = block.first; i < block.stop; ++i) {
                    const Panel panel = panels_[i];
                    if (p_.symmetric) {
                        const Size end = panel.column + panel.vectors * panels_.tiles.lanes;
                        if ((s.count = std::min(block.rows, end - block.row)) <= 0) continue;
                    }
                    s.skip = p_.depthwise ? panel.column : skip, s.last = panel.last;
                    s.out = (T *)(p_.out.data + place) + panel.column;
                    s.addend = k ? s.out : bias ? bias + panel.column : nullptr;
                    s.residual = ends && residual ? residual + panel.column : nullptr;
                    find_weights(s, block, i, panel, k, spare);
                    if (const Size together = thin_panels(block, i, panel)) {
                        const Size lanes = panels_.tiles.lanes;
                        s.last = (THIN_VECTORS - 1) * lanes;
                        s.panel_step = panel.vectors * lanes * (p_.packed ? p_.depth : 1);
                        panels_.tiles.thin(&s);
                        i += together - 1;
                    } else {
                        panels_.tiles.loops[panel.vectors - 1](&s);
                    }
                }
            }
        }
    }

    // How many panels the thin loop takes from panel `i` on, or 0 if it cannot.
    HR_INLINE Size thin_panels(const Block &block, Size i, Panel panel) const {
        const Tiles<T> &tiles = panels_.tiles;
        if (block.rows != THIN_ROWS || packs_ || !tiles.thin) return 0;
        const Size count = tiles.widest == 4 ? THIN_VECTORS / 4 : THIN_VECTORS / 2;
        const bool whole = panel.column + THIN_VECTORS * tiles.lanes <= p_.width;
        return whole && panel.vectors == tiles.widest && i + count <= block.stop ? count : 0;
    }

    // Points the strip at the weights of panel `i` from row `k` on, and at those that come next.
    HR_INLINE void find_weights(Strip<T> &s, const Block &block, Size i, Panel panel, Size k,
                                T *spare) const {
        const char *const b = p_.b.data + block.at.b;
        const Size lanes = panels_.tiles.lanes, depth = s.segments * s.run;
        s.weights_step = panel.vectors * lanes, s.weights_last = s.weights_step - lanes;
        s.ahead = s.ahead_end = nullptr;
        if (packs_) {
            panels_.pack(panel, b + k * p_.b.down, p_.b.down, p_.b.along, depth, spare);
            s.weights = spare;
        } else if (!p_.packed) {
            s.weights = (const T *)(b + k * p_.b.down) + panel.column;
            s.weights_step = p_.b.down / ITEM, s.weights_last = panel.last;
        } else {
            s.weights = (const T *)b + panel.column * p_.depth + k * s.weights_step;
            const bool wraps = i + 1 == block.stop && k + depth < p_.depth;
            if (!wraps && i + 1 == panels_.count) return;
            const Panel next = panels_[wraps ? block.first : i + 1];
            const Size pitch = next.vectors * lanes;
            const Size from = wraps ? k + depth : i + 1 < block.stop ? k : 0;
            s.ahead = b + (next.column * p_.depth + from * pitch) * ITEM;
            s.ahead_end = s.ahead + depth * pitch * ITEM;
        }
    }

    // Copies the upper half of the one matrix to its lower half.
    void mirror() const {
        constexpr Size BAND = 32;
        const Size pitch = p_.out.down / ITEM;
        T *const out = (T *)p_.out.data;
        parallel_for(threads_, divide_up(p_.rows, BAND), p_.rows * p_.rows, [&](Size i, Size end) {
            for (Size row = i * BAND; i < end; ++i, row += BAND) {
                const Size stop = std::min(row + BAND, p_.rows);
                copy_matrix(out + row * pitch, pitch, (const char *)(out + row), ITEM, p_.out.down,
                            stop - row, row);
                for (Size y = row; y < stop; ++y) {
                    for (Size x = row; x < y; ++x) out[y * pitch + x] = out[x * pitch + y];
                }
            }
        });
    }

    void activate(const Block &block) const {
        const Size column = panels_[block.first].column;
        const Size end = block.stop == panels_.count ? p_.width : panels_[block.stop].column;
        char *const start = p_.out.data + block.at.out + block.row * p_.out.down + column * ITEM;
        const RowView done{start, p_.out.down, ITEM};
        p_.activation->run(p_.activation->self, &done, &done, block.rows, end - column);
    }

    const Product &p_;
    const Panels<T> panels_;
    const int threads_;
    // A row of the left operand is `segments_` runs of `run_` elements, each of `taps_` pixels.
    Size segments_ = 1, run_, taps_ = 1;
    Size matrices_, segment_block_, run_block_, block_, blocks_, work_;
    bool packs_, streams_;
};

// Nothing may be empty.
template <class T>
static void multiply(const Product &product, int threads) {
    Multiplier<T>(product, threads).run();
}

// As `multiply`, for a `b` whose columns are contiguous, and an `out` with any steps.
template <class T>
static void multiply_by_dots(const Product &p, int threads) {
    constexpr Size ITEM = sizeof(T);
    const Size count = matrix_count(p) * p.rows;
    parallel_for(threads, count, count * p.depth * p.width / 4, [&](Size item, Size end) {
        while (item < end) {
            const Size row = item % p.rows, rows = std::min({p.rows - row, end - item, Size(32)});
            const BatchAxis at = matrix_at(p, item / p.rows);
            for (Size j = 0; j < p.width; ++j) {
                const T *const a = (const T *)(p.a.data + at.a + row * p.a.down);
                const T *const b = (const T *)(p.b.data + at.b + j * p.b.along);
                T *const out = (T *)(p.out.data + at.out + row * p.out.down + j * p.out.along);
                if (p.rows == 1) dispatch<LoneDot>(a, b, p.depth, out);
                else dispatch<Dots>(a, p.a.down / ITEM, b, p.depth, out, p.out.down / ITEM, rows);
            }
            item += rows;
        }
    });
}

// The elements that `pack` writes for one matrix.
template <class T>
Size packed_size(Size depth, Size width, bool depthwise) {
    return depth * Panels<T>(width, depthwise).packed_width();
}

template <class T>
void pack(const Operand &b, Size depth, Size width, bool depthwise, const char *scale, char *to) {
    Panels<T>(width, depthwise).pack_all(b.data, b.down, b.along, depth, (const T *)scale, (T *)to);
}

// `self` is a Product with packed weights. It is run on the caller's thread. The second input is a
// residual that is laid out as the output, or has no data.
template <class T>
static void multiply_rows(const void *self, const RowView *inputs, const RowView *outputs,
                          Size rows, Size) {
    const Product &model = *static_cast<const Product *>(self);
    Product p;
    p.rows = rows, p.depth = model.depth, p.width = model.width, p.b = model.b, p.packed = true;
    p.bias = model.bias, p.low = model.low, p.high = model.high, p.activation = model.activation;
    p.a = {inputs[0].data, inputs[0].down}, p.out = {outputs[0].data, outputs[0].down};
    p.residual = inputs[1].data;
    Multiplier<T>(p, 1).run_here();
}

template <class T>
static RowKernel row_kernel_for(const Product *model) {
    return {multiply_rows<T>, model};
}

}  // namespace hr
