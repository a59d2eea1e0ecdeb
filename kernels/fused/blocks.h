// Runs a formula of NumPy's own inner loops over blocks that fit in the cache.
// Nothing here touches a Python object, so it runs without the GIL.
#pragma once

#include <numpy/ndarraytypes.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "kernels/fused/loops.h"
#include "kernels/native/narrow_rows.h"
#include "kernels/native/parallel.h"

namespace hr {

constexpr int MAX_RANK = 8;
constexpr int MAX_INPUTS = 64;
constexpr npy_intp MAX_BLOCK = 2048;
constexpr npy_intp MAX_ITEMSIZE = 8;

// How an input is read: as one number, in place, or copied into a buffer for each block.
enum Layout { SCALAR, DENSE, GATHERED };

// `values` are the operands and then the result.
struct Instruction {
    int count;
    int values[4];
    Loop loop;
    void *data;
};

// Where a value is stored: at `scalar` if it is a constant, else in the call's output number
// `output` if that is not -1, else in block buffer number `buffer`.
struct Value {
    npy_intp itemsize;
    int buffer;
    int output;
    char *scalar;
};

// The first `inputs` values are the inputs.
struct Program {
    std::vector<Value> values;
    std::vector<Instruction> instructions;
    int inputs;
    int buffers;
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
    Worker(const Program &program, const Call &call, npy_intp block)
        : program_(program), call_(call), block_(block) {
        // NumPy's loops take their slow path for operands that lie close together.
        pitch_ = (block * MAX_ITEMSIZE + 127) / 64 * 64;
        const size_t bytes = size_t(pitch_) * program.buffers + 64;
        if (bytes > sizeof(small_)) large_.reset(new char[bytes]);
        const auto start = reinterpret_cast<uintptr_t>(large_ ? large_.get() : small_);
        buffers_ = reinterpret_cast<char *>((start + 63) / 64 * 64);
    }

    void run(npy_intp start) {
        const npy_intp count = std::min(block_, call_.size - start);
        for (int i = 0; i < program_.inputs; ++i) load_input(i, start, count);
        for (const Instruction &instruction : program_.instructions) {
            char *at[4];
            npy_intp steps[4];
            for (int k = 0; k < instruction.count; ++k) {
                const int number = instruction.values[k];
                const Value &value = program_.values[number];
                if (number < program_.inputs) {
                    at[k] = input_at_[number];
                    steps[k] = call_.inputs[number].layout == SCALAR ? 0 : value.itemsize;
                } else {
                    at[k] = value.scalar       ? value.scalar
                            : value.output < 0 ? buffers_ + value.buffer * pitch_
                                               : call_.outputs[value.output] + start * value.itemsize;
                    steps[k] = value.scalar ? 0 : value.itemsize;
                }
            }
            instruction.loop(at, &count, steps, instruction.data);
        }
        loaded_ = loaded_ || count == block_;
    }

  private:
    void load_input(int i, npy_intp start, npy_intp count) {
        const Input &input = call_.inputs[i];
        const Value &value = program_.values[i];
        if (input.layout != GATHERED) {
            input_at_[i] = input.data + (input.layout == DENSE ? start * value.itemsize : 0);
        } else if (!loaded_ || block_ % input.period) {
            // A bias row whose length divides the block is the same in every block.
            input_at_[i] = buffers_ + value.buffer * pitch_;
            with_unsigned_type(value.itemsize, [&](auto width) {
                gather(call_, input, start, count, reinterpret_cast<decltype(width) *>(input_at_[i]));
            });
        }
    }

    const Program &program_;
    const Call &call_;
    const npy_intp block_;
    npy_intp pitch_;
    bool loaded_ = false;
    char *buffers_;
    char *input_at_[MAX_INPUTS];
    std::unique_ptr<char[]> large_;
    char small_[16384];
};

inline npy_intp block_size(const Program &program, const Call &call) {
    if (call.size <= MAX_BLOCK) return call.size;
    for (int i = 0; i < program.inputs; ++i) {
        const Input &input = call.inputs[i];
        if (input.layout == GATHERED && input.period <= MAX_BLOCK) {
            return MAX_BLOCK / input.period * input.period;
        }
    }
    return MAX_BLOCK;
}

static inline void run_program(const Program &program, const Call &call, int threads) {
    const npy_intp block = block_size(program, call), blocks = (call.size + block - 1) / block;
    // NumPy's loops take several elements at a time.
    const npy_intp work = call.size * npy_intp(program.instructions.size() + 1) / 2;
    parallel_for(threads, blocks, work, [&](npy_intp begin, npy_intp end) {
        Worker worker(program, call, block);
        for (; begin < end; ++begin) worker.run(begin * block);
    });
}

}  // namespace hr
