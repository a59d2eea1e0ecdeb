// Replays the calls of a recurrence for many steps, with no Python between them.
//
// Rows are independent, so each block of rows goes through all of the steps alone: it stays in the
// cache, and threads never wait for each other.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/native/narrow_rows.h"
#include "kernels/native/parallel.h"
#include "kernels/native/row_kernel.h"
#include "graphs/support/scratch.h"

namespace hr {

// As `Storage` in graphs/passes/row_programs.py.
enum Storage { IN_ARRAY, IN_BLOCK, IN_STEP };

// A matrix for each step. `step` and `down` are the bytes from one step, and one row, to the next.
struct RowBuffer {
    Storage storage;
    Size width, itemsize;
    char *data;
    Size step, down;
};

// The columns of a buffer from `offset` bytes on.
struct RowOperand {
    Size buffer, offset, along;
};

// With no kernel, it copies its input.
struct RowCall {
    const RowKernel *kernel;
    std::vector<RowOperand> inputs, outputs;
    Size width;
};

struct RowProgram {
    std::vector<RowCall> loads, ahead, steps;
    // The work for one row in one step, in the units of gil.h.
    Size cost;
};

// One thread's buffers, for blocks of at most `rows` rows and `steps` steps.
class RowWorker {
  public:
    RowWorker(const RowProgram &program, const std::vector<RowBuffer> &buffers, Size rows,
              Size steps)
        : program_(program),
          buffers_(buffers),
          steps_(steps),
          memory_(total_bytes(buffers, rows, steps)) {
        char *next = memory_.get();
        for (RowBuffer &buffer : buffers_) {
            if (buffer.storage == IN_ARRAY) continue;
            buffer.data = next, buffer.down = buffer.width * buffer.itemsize;
            next += bytes(buffer, rows, steps);
        }
        size_t most = 0;
        for (const auto *calls : {&program.loads, &program.ahead, &program.steps}) {
            for (const RowCall &call : *calls)
                most = std::max(most, call.inputs.size() + call.outputs.size());
        }
        views_.resize(most + 1);
    }

    void run(Size row, Size rows, Size steps) {
        row_ = row, rows_ = rows;
        for (first_ = 0; first_ < steps; first_ += steps_) {
            const Size count = std::min(steps_, steps - first_);
            for (Size step = 0; step < count; ++step) replay(program_.loads, step, rows);
            replay(program_.ahead, 0, count * rows);
            for (Size step = 0; step < count; ++step) replay(program_.steps, step, rows);
        }
    }

  private:
    // With a gap, as NumPy's loops take their slow path for operands that lie close together.
    static Size bytes(const RowBuffer &buffer, Size rows, Size steps) {
        if (buffer.storage == IN_ARRAY) return 0;
        const Size size =
            buffer.width * buffer.itemsize * rows * (buffer.storage == IN_BLOCK ? steps : 1);
        return (size + 2 * CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    }

    static Size total_bytes(const std::vector<RowBuffer> &buffers, Size rows, Size steps) {
        Size total = 0;
        for (const RowBuffer &buffer : buffers) total += bytes(buffer, rows, steps);
        return total;
    }

    RowView view(const RowOperand &operand, Size step) const {
        const RowBuffer &buffer = buffers_[operand.buffer];
        Size offset = operand.offset;
        if (buffer.storage == IN_ARRAY)
            offset += (first_ + step) * buffer.step + row_ * buffer.down;
        if (buffer.storage == IN_BLOCK) offset += step * rows_ * buffer.down;
        return {buffer.data + offset, buffer.down, operand.along};
    }

    void replay(const std::vector<RowCall> &calls, Size step, Size rows) {
        for (const RowCall &call : calls) {
            RowView *const inputs = views_.data(), *next = inputs;
            for (const RowOperand &operand : call.inputs) *next++ = view(operand, step);
            // A product's residual, if it has none.
            *next++ = {};
            RowView *const outputs = next;
            for (const RowOperand &operand : call.outputs) *next++ = view(operand, step);
            if (call.kernel) call.kernel->run(call.kernel->self, inputs, outputs, rows, call.width);
            else copy(*inputs, *outputs, rows, call.width);
        }
    }

    static void copy(const RowView &from, const RowView &to, Size rows, Size width) {
        const Size bytes = width * to.along;
        if (!from.along) {
            for (Size j = 0; j < bytes; j += to.along)
                copy_rows(to.data + j, to.down, from.data, from.down, rows, to.along);
        } else if (from.down == bytes && to.down == bytes) {
            std::memcpy(to.data, from.data, rows * bytes);
        } else {
            copy_rows(to.data, to.down, from.data, from.down, rows, bytes);
        }
    }

    const RowProgram &program_;
    std::vector<RowBuffer> buffers_;
    const Size steps_;
    const Scratch<char> memory_;
    std::vector<RowView> views_;
    Size row_ = 0, rows_ = 0, first_ = 0;
};

static inline void run_row_program(const RowProgram &program, const std::vector<RowBuffer> &buffers,
                                   Size steps, Size rows, int threads) {
    // A product needs some rows to make up for reading its weights, even if they spill the cache.
    constexpr Size BLOCK_BYTES = 96 << 10, MIN_ROWS = 48, MAX_ROWS = 512;
    const auto divide_up = [](Size a, Size b) { return (a + b - 1) / b; };
    Size row_bytes = 1;
    for (const RowBuffer &buffer : buffers) row_bytes += buffer.width * buffer.itemsize;
    const Size most = std::clamp(BLOCK_BYTES / row_bytes, MIN_ROWS, MAX_ROWS);
    const Size work = steps * rows * program.cost, useful = useful_threads(threads, work);
    const Size block = divide_up(rows, divide_up(divide_up(rows, most), useful) * useful);
    const Size together = std::min(most / block, steps);
    parallel_for(threads, divide_up(rows, block), work, [&](Size begin, Size end) {
        RowWorker worker(program, buffers, block, together);
        for (; begin < end; ++begin)
            worker.run(begin * block, std::min(block, rows - begin * block), steps);
    });
}

}  // namespace hr
