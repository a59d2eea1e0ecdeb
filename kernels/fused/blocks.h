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
#include "kernels/native/scratch.h"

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

// The first `inputs` values are the inputs.
struct Program {
    std::vector<Value> values;
    std::vector<Instruction> instructions;
    std::vector<int> results;
    int inputs, outputs, buffers;
    // The work for 8 elements, in the units of gil.h.
    npy_intp cost;
};

// An input as broadcast to the result's shape. It repeats after `period` elements.
struct Input {
    Layout layout;
    char *data;
    npy_intp period;
    npy_intp strides[MAX_RANK];
};

struct Call {
    int rank;
    npy_intp shape[MAX_RANK];
    npy_intp size;
    Input inputs[MAX_INPUTS];
    char **outputs;
};

// Where elements [start, start + count) of an input are, if they lie in one long contiguous row.
inline const char *contiguous_run(const Call &call, const Input &input, npy_intp start, npy_intp count,
                                  npy_intp itemsize) {
    const int last = call.rank - 1;
    if (call.shape[last] < MIN_RUN || input.strides[last] != itemsize) return nullptr;
    if (start % call.shape[last] + count > call.shape[last]) return nullptr;
    const char *from = input.data;
    for (int axis = last; axis >= 0 && start; start /= call.shape[axis--]) {
        from += start % call.shape[axis] * input.strides[axis];
    }
    return from;
}

// Copies elements [start, start + count) of a broadcast input, as rows of its last axis.
template <class T>
void gather(const Call &call, const Input &input, npy_intp start, npy_intp count, T *to) {
    const int last = call.rank - 1;
    const npy_intp width = call.shape[last], step = input.strides[last];
    const npy_intp height = last ? call.shape[last - 1] : 1, down = last ? input.strides[last - 1] : 0;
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
                for (npy_intp j = 0; j < run; ++j) to[i * run + j] = load<T>(from + i * down + j * step);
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
        : program_(program), call_(call), block_(block),
          pitch_((block * MAX_ITEMSIZE + 127) / 64 * 64), buffers_(pitch_ * program.buffers),
          places_(program.values.size()) {
        for (size_t number = 0; number < program.values.size(); ++number) {
            const Value &value = program.values[number];
            char *const buffer = buffers_.get() + std::max(value.buffer, 0) * pitch_;
            places_.get()[number] = {value.scalar ? value.scalar : buffer, !value.scalar};
        }
    }

    void run(npy_intp start) {
        const npy_intp count = std::min(block_, call_.size - start);
        Place *const places = places_.get();
        for (int i = 0; i < program_.inputs; ++i) load_input(i, start, count);
        for (int k = 0; k < program_.outputs; ++k) {
            const int number = program_.results[k];
            places[number].data = call_.outputs[k] + start * program_.values[number].itemsize;
        }
        for (const Instruction &instruction : program_.instructions) {
            if (!instruction.loop) {
                const Link *first = instruction.links.data(), *last = first + instruction.links.size();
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
            place = {input.data + (input.layout == DENSE ? start * value.itemsize : 0), input.layout == DENSE};
        } else if (const char *run = contiguous_run(call_, input, start, count, value.itemsize)) {
            place.data = const_cast<char *>(run);
        } else if (place.data = buffers_.get() + value.buffer * pitch_; !(repeated_ >> i & 1)) {
            with_unsigned_type(value.itemsize, [&](auto width) {
                gather(call_, input, start, count, reinterpret_cast<decltype(width) *>(place.data));
            });
            // A bias row whose length divides the block is the same in every block.
            repeated_ |= uint64_t(count < call_.size && block_ % input.period == 0) << i;
        }
    }

    const Program &program_;
    const Call &call_;
    const npy_intp block_, pitch_;
    const Scratch<char, 32768> buffers_;
    const Scratch<Place, 2048> places_;
    uint64_t repeated_ = 0;
};

inline npy_intp block_size(const Program &program, const Call &call) {
    if (call.size <= MAX_BLOCK) return call.size;
    npy_intp block = MAX_BLOCK;
    for (int i = program.inputs - 1; i >= 0; --i) {
        const Input &input = call.inputs[i];
        if (input.layout != GATHERED) continue;
        const npy_intp width = call.shape[call.rank - 1];
        // One wide row at a time needs no copy.
        if (MIN_RUN <= width && width <= MAX_BLOCK) return width;
        if (input.period <= MAX_BLOCK) block = MAX_BLOCK / input.period * input.period;
    }
    return block;
}

static inline void run_program(const Program &program, const Call &call, int threads) {
    const npy_intp block = block_size(program, call);
    const npy_intp blocks = block == call.size ? 1 : (call.size + block - 1) / block;
    parallel_for(threads, blocks, call.size * program.cost / 8, [&](npy_intp begin, npy_intp end) {
        Worker worker(program, call, block);
        for (; begin < end; ++begin) worker.run(begin * block);
    });
}

// The program as a RowKernel. Outputs whose rows lie apart are done one row at a time.
static inline void run_rows(const void *self, const RowView *inputs, const RowView *outputs, Size rows,
                            Size width) {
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
        input.layout = dense ? DENSE : GATHERED, input.period = view.down || apart ? NPY_MAX_INTP : width;
        input.strides[0] = view.down, input.strides[1] = view.along;
    }
    const npy_intp block = block_size(program, call);
    Worker worker(program, call, block);
    for (Size row = 0; row < rows; row += call.shape[0]) {
        for (int i = 0; i < program.inputs; ++i) call.inputs[i].data = inputs[i].data + row * inputs[i].down;
        for (int k = 0; k < program.outputs; ++k) results[k] = outputs[k].data + row * outputs[k].down;
        for (npy_intp start = 0; start < call.size; start += block) worker.run(start);
    }
}

static inline RowKernel row_kernel_for(const Program *program) { return {run_rows, program}; }

}  // namespace hr
