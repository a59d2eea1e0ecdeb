// How one native kernel calls another, on some rows of matrices and with no Python between them.
// A product runs its activation so, and a recurrent loop all of its steps.
#pragma once

#include "graphs/support/base.h"

namespace hr {

// Steps are in bytes. `along` is the size of an element, or 0 for a column that is broadcast.
struct RowView {
    char *data;
    Size down, along;
};

// Its owner hands it out in a capsule of this name, and must outlive its use.
constexpr const char *ROW_KERNEL_CAPSULE = "headrace.row_kernel";

struct RowKernel {
    void (*run)(const void *self, const RowView *inputs, const RowView *outputs, Size rows,
                Size width);
    const void *self;
};

}  // namespace hr
