// All that follows the matrix product in one step of an LSTM, in one pass over float32 arrays.
#pragma once

#include "kernels/native/exp.h"

namespace hr {

// Gates are in the order input, cell input, forget and output.
struct LstmStep {
    Size batch, units;
    // The gates' sums are `left + right`. Their rows have a block of `units` for each gate, at
    // `blocks`. `right_step` is 0 if every row has the same right term.
    const float *left, *right;
    Size right_step, blocks[4];
    const float *cs_prev;
    // Null if there are none.
    const float *peepholes[3];
    float forget_bias, clip;
    // i, cs, f, o, ci, co and h.
    float *out[7];
};

struct LstmGates {
    // Computes `count` units from `unit` on, which are at most one vector.
    template <class V>
    static HR_INLINE void lanes(const LstmStep &s, Size row, Size unit, Size count) {
        auto read = [&](const float *from) HR_INLINE {
            V value{};
            std::memcpy(&value, from + unit, count * sizeof(float));
            return value;
        };
        auto sum = [&](int gate) HR_INLINE {
            return read(s.left + row * 4 * s.units + s.blocks[gate]) +
                   read(s.right + row * s.right_step + s.blocks[gate]);
        };
        auto peep = [&](const V &x, int hole, const V &state) HR_INLINE {
            return s.peepholes[hole] ? x + state * read(s.peepholes[hole]) : x;
        };
        const V before = read(s.cs_prev + row * s.units);
        const V i = sigmoid_of(peep(sum(0), 0, before)), ci = tanh_of(sum(1));
        const V f = sigmoid_of(peep(sum(2) + s.forget_bias, 1, before));
        V cs = i * ci + f * before;
        if (s.clip > 0) cs = cs > s.clip ? splat<V>(s.clip) : cs < -s.clip ? splat<V>(-s.clip) : cs;
        const V o = sigmoid_of(peep(sum(3), 2, cs)), co = tanh_of(cs);
        const V results[] = {i, cs, f, o, ci, co, o * co};
        for (int k = 0; k < 7; ++k) {
            std::memcpy(s.out[k] + row * s.units + unit, &results[k], count * sizeof(float));
        }
    }

    template <int Bytes>
    static HR_INLINE void run(const LstmStep s) {
        using V = Vector<float, Bytes>;
        constexpr Size L = Bytes / sizeof(float);
        for (Size row = 0; row < s.batch; ++row) {
            Size unit = 0;
            for (; unit + L <= s.units; unit += L) lanes<V>(s, row, unit, L);
            if (unit < s.units) lanes<V>(s, row, unit, s.units % L);
        }
    }
};

inline void lstm_gates(const LstmStep &step) { dispatch<LstmGates>(step); }

}  // namespace hr
