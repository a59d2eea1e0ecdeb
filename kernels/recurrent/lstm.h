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
    template <class V>
    static HR_INLINE V exp_of_minus_abs(const V &x) {
        return exp_negative<float, sizeof(V)>(x < 0 ? x : -x);
    }

    template <class V>
    static HR_INLINE V sigmoid(const V &x) {
        const V e = exp_of_minus_abs(x);
        return (x < 0 ? e : splat<V>(1.f)) / (1 + e);
    }

    template <class V>
    static HR_INLINE V tanh(const V &x) {
        const V e = exp_of_minus_abs(2 * x), far = (x < 0 ? e - 1 : 1 - e) / (1 + e), s = x * x;
        // Near zero, 1 - e would cancel.
        const V series = -1 / 3.f + s * (2 / 15.f + s * (-17 / 315.f + s * (62 / 2835.f)));
        return s < 0.09f ? x + x * s * series : far;
    }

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
        const V i = sigmoid(peep(sum(0), 0, before)), ci = tanh(sum(1));
        const V f = sigmoid(peep(sum(2) + s.forget_bias, 1, before));
        V cs = i * ci + f * before;
        if (s.clip > 0) cs = cs > s.clip ? splat<V>(s.clip) : cs < -s.clip ? splat<V>(-s.clip) : cs;
        const V o = sigmoid(peep(sum(3), 2, cs)), co = tanh(cs);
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
