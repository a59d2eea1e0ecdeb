// Runs a formula of NumPy's own inner loops over blocks that fit in the cache.
// Nothing here touches a Python object, so it runs without the GIL.
#pragma once

#include <numpy/ndarraytypes.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <thread>
#include <vector>

#include "kernels/fused/loops.h"
#include "kernels/native/gil.h"

namespace hr {

constexpr int MAX_RANK = 8;
constexpr int MAX_INPUTS = 64;
constexpr npy_intp MAX_BLOCK = 2048;
constexpr npy_intp MAX_ITEMSIZE = 8;
// In elements times instructions. Less work than this ends before a new thread has started.
constexpr npy_intp WORK_PER_THREAD = 1 << 19;
constexpr npy_intp BLOCKS_PER_TASK = 16;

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

// Copies elements [start, start + count) of a broadcast input, one run of its last axis at a time.
template <class T>
void gather(const Call &call, const Input &input, npy_intp start, npy_intp count, T *to) {
    const int last = call.rank - 1;
    npy_intp index[MAX_RANK];
    const char *from = input.data;
    for (int axis = last; axis >= 0; --axis) {
        index[axis] = start % call.shape[axis];
        start /= call.shape[axis];
        from += index[axis] * input.strides[axis];
    }
    const npy_intp step = input.strides[last];
    while (count) {
        const npy_intp run = std::min(count, call.shape[last] - index[last]);
        if (step == 0) {
            std::fill_n(to, run, *reinterpret_cast<const T *>(from));
        } else if (step == sizeof(T)) {
            std::memcpy(to, from, run * sizeof(T));
        } else {
            for (npy_intp i = 0; i < run; ++i) to[i] = *reinterpret_cast<const T *>(from + i * step);
        }
        to += run;
        count -= run;
        from -= index[last] * step;
        index[last] = 0;
        for (int axis = last - 1; axis >= 0; --axis) {
            from += input.strides[axis];
            if (++index[axis] < call.shape[axis]) break;
            from -= index[axis] * input.strides[axis];
            index[axis] = 0;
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

// Releases the GIL if the call is large. Threads are started for the call and joined before it
// returns, so a fork finds none.
inline void run_program(const Program &program, const Call &call, int threads) {
    const npy_intp work = call.size * npy_intp(program.instructions.size());
    const GilRelease released(work);
    const npy_intp block = block_size(program, call);
    Worker caller(program, call, block);
    const npy_intp extra_threads = std::min<npy_intp>(threads, work / WORK_PER_THREAD) - 1;
    if (extra_threads <= 0) {
        for (npy_intp start = 0; start < call.size; start += block) caller.run(start);
        return;
    }

    std::atomic<npy_intp> next(0);
    const npy_intp task_size = block * BLOCKS_PER_TASK;
    auto drain = [&](Worker &worker) {
        for (npy_intp first; (first = next.fetch_add(task_size)) < call.size;) {
            const npy_intp end = std::min(first + task_size, call.size);
            for (npy_intp start = first; start < end; start += block) worker.run(start);
        }
    };
    std::vector<std::thread> workers;
    try {
        for (npy_intp i = 0; i < extra_threads; ++i) {
            auto worker = std::make_shared<Worker>(program, call, block);
            workers.emplace_back([&drain, worker] { drain(*worker); });
        }
    } catch (const std::exception &) {
        // If a thread cannot be started, those that did start share the work.
    }
    drain(caller);
    for (std::thread &thread : workers) thread.join();
}

}  // namespace hr
