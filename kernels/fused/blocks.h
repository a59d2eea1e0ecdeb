// Runs a formula over blocks that fit in the cache, through chains and NumPy's own inner loops.
// Nothing here touches a Python object, so it runs without the GIL.
#pragma once

#include <numpy/ndarraytypes.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "kernels/fused/chain.h"
#include "kernels/fused/loops.h"
#include "kernels/native/narrow_rows.h"
#include "kernels/native/parallel.h"
#include "kernels/native/row_kernel.h"
#include "graphs/support/scratch.h"

namespace hr {

constexpr int MAX_RANK = 8;
constexpr int MAX_INPUTS = 64, MAX_OUTPUTS = 256;
constexpr npy_intp MAX_BLOCK = 2048;
// Rows of this length are worth a block each.
constexpr npy_intp MIN_RUN = 768;
constexpr npy_intp MAX_ITEMSIZE = 8;

// How an input is read: as one number, in place, or copied into a buffer for each block.
enum Layout { SCALAR, DENSE, GATHERED };

// A loop, whose `values` are the operands and then the result; or with no loop, a chain of `links`
// on floats of `itemsize` bytes.
struct Instruction {
    int count;
    int values[4];
    Loop loop;
    void *data;
    std::vector<Link> links;
    int itemsize;
};

// Where a value is stored, unless it is a result: at `scalar` if it is a constant, and otherwise
// in block buffer number `buffer`.
struct Value {
    npy_intp itemsize;
    int buffer;
    char *scalar;
};

// The first `inputs` values are the inputs. The first `outputs` results are written to arrays.
struct Program {
    std::vector<Value> values;
    std::vector<Instruction> instructions;
    std::vector<int> results;
    int inputs, outputs, buffers;
    // The work for 8 elements, in the units of gil.h.
    npy_intp cost;
};

// An input as broadcast to the result's shape. It repeats after `period` elements, and is made of
// runs of `run` elements that are each contiguous or each one number.
struct Input {
    Layout layout;
    char *data;
    npy_intp period, run;
    bool contiguous;
    npy_intp strides[MAX_RANK];
};

struct Call {
    int rank;
    npy_intp shape[MAX_RANK];
    npy_intp size;
    Input inputs[MAX_INPUTS];
    char **outputs;
};

// Finds the longest runs of a gathered input, which may span several of the last axes.
inline void find_runs(const Call &call, Input &input, npy_intp itemsize) {
    input.run = 1, input.contiguous = true;
    for (int axis = call.rank - 1; axis >= 0; input.run *= call.shape[axis--]) {
        if (call.shape[axis] == 1) continue;
        if (input.run == 1) input.contiguous = input.strides[axis] != 0;
        if (input.strides[axis] != (input.contiguous ? input.run * itemsize : 0)) break;
    }
}

inline char *element_at(const Call &call, const Input &input, npy_intp start) {
    char *from = input.data;
    for (int axis = call.rank - 1; axis >= 0 && start; start /= call.shape[axis--]) {
        from += start % call.shape[axis] * input.strides[axis];
    }
    return from;
}

// Copies elements [start, start + count) of a broadcast input, as rows of its last axis.
template <class T>
void gather(const Call &call, const Input &input, npy_intp start, npy_intp count, T *to) {
    const int last = call.rank - 1;
    const npy_intp width = call.shape[last], step = input.strides[last];
    const npy_intp height = last ? call.shape[last - 1] : 1,
                   down = last ? input.strides[last - 1] : 0;
    npy_intp index[MAX_RANK + 1] = {};
    npy_intp *const at = index + 1;
    for (int axis = last; axis >= 0; --axis) {
        at[axis] = start % call.shape[axis];
        start /= call.shape[axis];
    }
    while (count) {
        const char *from = input.data;
        for (int axis = 0; axis <= last; ++axis) from += at[axis] * input.strides[axis];
        const npy_intp run = std::min(count, width - at[last]);
        npy_intp rows = 1;
        if (run == width) {
            rows = height - at[last - 1];
            if (rows * width > count) rows = count / width;
        }
        if (step == 0) {
            fill_rows(to, run, from, down, rows);
        } else if (step == sizeof(T)) {
            copy_rows(reinterpret_cast<char *>(to), run * step, from, down, rows, run * step);
        } else {
            for (npy_intp i = 0; i < rows; ++i) {
                for (npy_intp j = 0; j < run; ++j)
                    to[i * run + j] = load<T>(from + i * down + j * step);
            }
        }
        to += rows * run;
        count -= rows * run;
        at[last] = 0;
        at[last - 1] += rows;
        for (int axis = last - 1; axis >= 0 && at[axis] == call.shape[axis]; --axis) {
            at[axis] = 0;
            ++at[axis - 1];
        }
    }
}

// One thread's buffers, and the work on one block.
class Worker {
  public:
    // NumPy's loops take their slow path for operands that lie close together.
    Worker(const Program &program, const Call &call, npy_intp block)
        : program_(program), call_(call),
          pitch_((block * MAX_ITEMSIZE + 127) / 64 * 64), buffers_(pitch_ * program.buffers),
          places_(program.values.size()) {
        for (size_t number = 0; number < program.values.size(); ++number) {
            const Value &value = program.values[number];
            char *const buffer = buffers_.get() + std::max(value.buffer, 0) * pitch_;
            places_.get()[number] = {value.scalar ? value.scalar : buffer, !value.scalar};
        }
    }

    char *block_of(int value) const { return places_.get()[value].data; }

    void run(npy_intp start, npy_intp count) {
        Place *const places = places_.get();
        for (int i = 0; i < program_.inputs; ++i) load_input(i, start, count);
        for (int k = 0; k < program_.outputs; ++k) {
            const int number = program_.results[k];
            places[number].data = call_.outputs[k] + start * program_.values[number].itemsize;
        }
        for (const Instruction &instruction : program_.instructions) {
            if (!instruction.loop) {
                const Link *first = instruction.links.data(),
                           *last = first + instruction.links.size();
                const Place *all = places;
                if (instruction.itemsize == 4) dispatch<Chain<float>, 64>(first, last, all, count);
                else dispatch<Chain<double>, 64>(first, last, all, count);
                continue;
            }
            char *at[4];
            npy_intp steps[4];
            for (int k = 0; k < instruction.count; ++k) {
                const int number = instruction.values[k];
                at[k] = places[number].data;
                steps[k] = places[number].dense ? program_.values[number].itemsize : 0;
            }
            instruction.loop(at, &count, steps, instruction.data);
        }
    }

  private:
    void load_input(int i, npy_intp start, npy_intp count) {
        const Input &input = call_.inputs[i];
        const Value &value = program_.values[i];
        Place &place = places_.get()[i];
        if (input.layout != GATHERED) {
            place = {input.data + (input.layout == DENSE ? start * value.itemsize : 0),
                     input.layout == DENSE};
        } else if (count <= input.run && start % input.run + count <= input.run) {
            place = {element_at(call_, input, start), input.contiguous};
        } else {
            place = {buffers_.get() + value.buffer * pitch_, true};
            // A bias row whose length divides the block is the same in every block.
            const npy_intp held = start && input.period <= MAX_BLOCK ? start % input.period : start;
            Held &last = held_[i];
            if ((repeated_ >> i & 1) && last.start == held && count <= last.count) return;
            with_unsigned_type(value.itemsize, [&](auto width) {
                gather(call_, input, start, count, reinterpret_cast<decltype(width) *>(place.data));
            });
            last = {held, count};
            repeated_ |= uint64_t(input.period <= MAX_BLOCK) << i;
        }
    }

    // What an input's buffer has in it, if its bit is set in `repeated_`.
    struct Held {
        npy_intp start, count;
    } held_[MAX_INPUTS];
    const Program &program_;
    const Call &call_;
    const npy_intp pitch_;
    const Scratch<char, 32768> buffers_;
    const Scratch<Place, 2048> places_;
    uint64_t repeated_ = 0;
};

// The length of the stretches that no block should cross, so that long runs need no copy. Runs are
// products of the last sizes, so the shortest divides the others.
inline npy_intp stretch_size(const Program &program, const Call &call) {
    npy_intp stretch = call.size;
    if (call.size <= MAX_BLOCK) return stretch;
    for (int i = 0; i < program.inputs; ++i) {
        const Input &input = call.inputs[i];
        if (input.layout == GATHERED && input.run >= MIN_RUN)
            stretch = std::min(stretch, input.run);
    }
    return stretch;
}

inline npy_intp block_size(const Program &program, const Call &call) {
    const npy_intp stretch = stretch_size(program, call);
    if (stretch <= MAX_BLOCK) return stretch;
    for (int i = 0; i < program.inputs; ++i) {
        const Input &input = call.inputs[i];
        if (input.layout == GATHERED && input.period <= MAX_BLOCK)
            return MAX_BLOCK / input.period * input.period;
    }
    return MAX_BLOCK;
}

// A call cut into blocks.
struct Blocks {
    npy_intp stretch, size, per_stretch = 1, count = 1;

    Blocks(const Program &program, const Call &call)
        : stretch(stretch_size(program, call)), size(block_size(program, call)) {
        if (size == call.size) return;
        per_stretch = (stretch + size - 1) / size;
        count = call.size / stretch * per_stretch;
    }

    void run(Worker &worker, npy_intp begin, npy_intp end) const {
        npy_intp base = begin ? begin / per_stretch * stretch : 0,
                 at = begin ? begin % per_stretch * size : 0;
        for (; begin < end; ++begin) {
            worker.run(base + at, std::min(size, stretch - at));
            if ((at += size) >= stretch) base += stretch, at = 0;
        }
    }
};

static inline void run_program(const Program &program, const Call &call, int threads) {
    const Blocks blocks(program, call);
    parallel_for(threads, blocks.count, call.size * program.cost / 8,
                 [&](npy_intp begin, npy_intp end) {
                     Worker worker(program, call, blocks.size);
                     blocks.run(worker, begin, end);
                 });
}

// Runs a program that has no chains once, with each value in a register of MAX_ITEMSIZE bytes.
static inline void run_scalars(const Program &program, char *registers) {
    const GilRelease released(8 * program.instructions.size());
    for (const Instruction &instruction : program.instructions) {
        char *at[4];
        npy_intp steps[4], count = 1;
        for (int k = 0; k < instruction.count; ++k) {
            at[k] = registers + instruction.values[k] * MAX_ITEMSIZE;
            steps[k] = program.values[instruction.values[k]].itemsize;
        }
        instruction.loop(at, &count, steps, instruction.data);
    }
}

// The program as a RowKernel. Outputs whose rows lie apart are done one row at a time.
static inline void run_rows(const void *self, const RowView *inputs, const RowView *outputs,
                            Size rows, Size width) {
    const Program &program = *static_cast<const Program *>(self);
    bool apart = false;
    for (int k = 0; k < program.outputs; ++k) apart |= outputs[k].down != width * outputs[k].along;
    char *results[MAX_OUTPUTS];
    Call call;
    call.rank = 2, call.shape[0] = apart ? 1 : rows, call.shape[1] = width;
    call.size = call.shape[0] * width, call.outputs = results;
    for (int i = 0; i < program.inputs; ++i) {
        const RowView &view = inputs[i];
        const bool dense = view.along && (call.shape[0] == 1 || view.down == width * view.along);
        Input &input = call.inputs[i];
        input.layout = dense ? DENSE : GATHERED,
        input.period = view.down || apart ? NPY_MAX_INTP : width;
        input.strides[0] = view.down, input.strides[1] = view.along;
        find_runs(call, input, program.values[i].itemsize);
    }
    const Blocks blocks(program, call);
    Worker worker(program, call, blocks.size);
    for (Size row = 0; row < rows; row += call.shape[0]) {
        for (int i = 0; i < program.inputs; ++i)
            call.inputs[i].data = inputs[i].data + row * inputs[i].down;
        for (int k = 0; k < program.outputs; ++k)
            results[k] = outputs[k].data + row * outputs[k].down;
        blocks.run(worker, 0, blocks.count);
    }
}

static inline RowKernel row_kernel_for(const Program *program) { return {run_rows, program}; }

}  // namespace hr
