// The inner loops that NumPy lacks, select and cast, and those that it does not vectorise.
// They have the signature of a ufunc's loop, with each step either 0 or the width of an element.
#pragma once

#include <numpy/ndarraytypes.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "kernels/native/simd.h"

namespace hr {

using Loop = void (*)(char **, const npy_intp *, const npy_intp *, void *);

// Calls `f` with a value of the unsigned type that is `itemsize` wide.
template <class F>
inline auto with_unsigned_type(npy_intp itemsize, F f) {
    switch (itemsize) {
        case 1: return f(uint8_t());
        case 2: return f(uint16_t());
        case 4: return f(uint32_t());
        default: return f(uint64_t());
    }
}

// Masks in place of branches, so that the compiler vectorises it whatever the data.
template <class T, int Then, int Else>
void select(const uint8_t *condition, const T *then, const T *otherwise, T *to, npy_intp count) {
    const T first = *then, second = *otherwise;
    for (npy_intp i = 0; i < count; ++i) {
        const T mask = T(0) - T(condition[i] != 0);
        to[i] = ((Then ? then[i] : first) & mask) | ((Else ? otherwise[i] : second) & ~mask);
    }
}

template <class T>
void select_loop(char **at, const npy_intp *size, const npy_intp *steps, void *) {
    const npy_intp count = *size;
    const auto *condition = reinterpret_cast<const uint8_t *>(at[0]);
    const T *then = reinterpret_cast<const T *>(at[1]), *other = reinterpret_cast<const T *>(at[2]);
    T *to = reinterpret_cast<T *>(at[3]);
    if (!steps[0]) {
        const int chosen = *condition ? 1 : 2;
        if (steps[chosen]) std::memmove(to, at[chosen], count * sizeof(T));
        else std::fill_n(to, count, *reinterpret_cast<const T *>(at[chosen]));
    } else if (steps[1]) {
        (steps[2] ? select<T, 1, 1> : select<T, 1, 0>)(condition, then, other, to, count);
    } else {
        (steps[2] ? select<T, 0, 1> : select<T, 0, 0>)(condition, then, other, to, count);
    }
}

inline Loop find_select(npy_intp itemsize) {
    return with_unsigned_type(itemsize, [](auto width) -> Loop {
        return select_loop<decltype(width)>;
    });
}

// NumPy takes any byte but 0 as true.
struct NumpyBool {
    uint8_t byte;
    template <class T>
    explicit NumpyBool(T value) : byte(value != 0) {}
    NumpyBool() = default;
    template <class T>
    explicit operator T() const { return T(byte != 0); }
};

template <class From, class To>
void cast_loop(char **at, const npy_intp *size, const npy_intp *steps, void *) {
    const From *from = reinterpret_cast<const From *>(at[0]);
    To *to = reinterpret_cast<To *>(at[1]);
    const npy_intp count = *size;
    if (!steps[0]) return void(std::fill_n(to, count, static_cast<To>(*from)));
    for (npy_intp i = 0; i < count; ++i) to[i] = static_cast<To>(from[i]);
}

template <class F>
Loop with_numpy_type(int number, F f) {
    switch (number) {
        case NPY_BOOL: return f(NumpyBool());
        case NPY_INT8: return f(int8_t());
        case NPY_INT16: return f(int16_t());
        case NPY_INT32: return f(int32_t());
        case NPY_INT64: return f(int64_t());
        case NPY_UINT8: return f(uint8_t());
        case NPY_UINT16: return f(uint16_t());
        case NPY_UINT32: return f(uint32_t());
        case NPY_UINT64: return f(uint64_t());
        case NPY_FLOAT32: return f(float());
        case NPY_FLOAT64: return f(double());
        default: return nullptr;
    }
}

inline Loop find_cast(int from, int to) {
    return with_numpy_type(from, [to](auto source) {
        using From = decltype(source);
        return with_numpy_type(to, [](auto target) -> Loop {
            return cast_loop<From, decltype(target)>;
        });
    });
}

// The maximum or minimum of integers. NumPy's loop is not vectorised where one is a scalar.
template <class Op, class T>
struct IntegerExtreme {
    template <int Bytes>
    static HR_INLINE void run(const T *x, const T *y, bool one_y, T *to, npy_intp count) {
        const T bound = *y;
        if (one_y) for (npy_intp i = 0; i < count; ++i) to[i] = Op::apply(x[i], bound);
        else for (npy_intp i = 0; i < count; ++i) to[i] = Op::apply(x[i], y[i]);
    }

    static void loop(char **at, const npy_intp *size, const npy_intp *steps, void *) {
        const int x = steps[0] ? 0 : 1, y = 1 - x;
        const T *first = reinterpret_cast<const T *>(at[x]);
        const T *second = reinterpret_cast<const T *>(at[y]);
        T *to = reinterpret_cast<T *>(at[2]);
        if (!steps[x]) return void(std::fill_n(to, *size, Op::apply(*first, *second)));
        dispatch<IntegerExtreme>(first, second, !steps[y], to, *size);
    }
};

// For NPY_INT32 or NPY_INT64.
inline Loop find_extreme(bool larger, int type) {
    const auto find = [larger](auto value) -> Loop {
        using T = decltype(value);
        return larger ? IntegerExtreme<Max, T>::loop : IntegerExtreme<Min, T>::loop;
    };
    return type == NPY_INT32 ? find(int32_t()) : find(int64_t());
}

}  // namespace hr
