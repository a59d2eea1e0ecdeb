// What the thread pool offers to other native modules, through the capsule `_pool.API`.
#pragma once

#include <cstddef>

namespace hr {

struct PoolApi {
    // Calls `task(context, i)` for each i below `tasks`, on the caller and up to `threads - 1`
    // other threads, and returns when all have ended. A task must not throw or touch Python.
    void (*run)(void (*task)(void *, std::ptrdiff_t), void *context, std::ptrdiff_t tasks,
                int threads);
};

constexpr const char *POOL_CAPSULE = "headrace.graphs.support._pool.API";

}  // namespace hr
