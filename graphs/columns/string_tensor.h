// The two forms of a string tensor: bytes objects, and packed.
#pragma once

#include <Python.h>

#include <atomic>

#include "graphs/support/base.h"

namespace hr {

// How many bytes before a text must be readable. A bytes object has its header there.
constexpr Size TEXT_MARGIN = 16;
static_assert(offsetof(PyBytesObject, ob_sval) >= TEXT_MARGIN);

// One element of a packed tensor.
struct StringRef {
    const char *data;
    Size size;
};

inline StringRef empty_ref() {
    static const char margin[TEXT_MARGIN + 1] = {};
    return {margin + TEXT_MARGIN, 0};
}

// Reads either form. Objects are only borrowed: the caller must hold the GIL while it reads them,
// even on the pool's threads, so that no other thread can assign to the tensor and free one.
struct Strings {
    const void *items;
    Size count;
    bool packed;
    // Set on meeting an element that is not a string, which then reads as an empty one.
    mutable std::atomic<bool> invalid{false};

    HR_INLINE StringRef operator[](Size i) const {
        if (packed) return static_cast<const StringRef *>(items)[i];
        PyObject *const item = static_cast<PyObject *const *>(items)[i];
        if (HR_LIKELY(item && PyBytes_CheckExact(item))) {
            return {PyBytes_AS_STRING(item), PyBytes_GET_SIZE(item)};
        }
        invalid = true;
        return empty_ref();
    }

    bool failed() const { return invalid; }
};

}  // namespace hr
