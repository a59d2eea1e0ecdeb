// When and how a native loop releases the GIL.
//
// A loop states its `work` in element operations: one is about the cost of adding a number to a
// sum or of parsing a byte, which is a nanosecond or less. A short loop keeps the GIL, because
// getting it back from another thread can take longer than the loop does.
#pragma once

#include <Python.h>

#include "graphs/support/base.h"

namespace hr {

constexpr Size MIN_WORK_WITHOUT_GIL = 16384;

// Returns what `restore_gil` takes. Nothing between the two may touch a Python object or throw.
inline PyThreadState *release_gil(Size work) {
    return work >= MIN_WORK_WITHOUT_GIL ? PyEval_SaveThread() : nullptr;
}

inline void restore_gil(PyThreadState *state) {
    if (state) PyEval_RestoreThread(state);
}

// The same pair around a C++ scope that may throw, so that Cython catches with the GIL held.
class GilRelease {
  public:
    explicit GilRelease(Size work) : state_(release_gil(work)) {}
    GilRelease(const GilRelease &) = delete;
    GilRelease &operator=(const GilRelease &) = delete;
    ~GilRelease() { restore_gil(state_); }

  private:
    PyThreadState *const state_;
};

}  // namespace hr
