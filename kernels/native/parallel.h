// Splits a loop over the shared thread pool. A module calls `import_pool()` when it is imported.
#pragma once

#include <Python.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "graphs/columns/string_tensor.h"
#include "graphs/support/pool_api.h"
#include "kernels/native/gil.h"

namespace hr {

// In the element operations of gil.h. With less, a second thread costs what it saves.
constexpr Size MIN_WORK_PER_THREAD = 1 << 15;
// Spare tasks even out threads that start late or run at unequal speeds.
constexpr Size TASKS_PER_THREAD = 4;

static const PoolApi *shared_pool;

static inline int import_pool() {
    PyObject *module = PyImport_ImportModule("headrace.graphs.support._pool");
    PyObject *capsule = module ? PyObject_GetAttrString(module, "API") : nullptr;
    if (capsule) shared_pool = static_cast<PoolApi *>(PyCapsule_GetPointer(capsule, POOL_CAPSULE));
    Py_XDECREF(capsule);
    Py_XDECREF(module);
    return shared_pool ? 0 : -1;
}

// How many of `threads` this much work can keep busy.
inline int useful_threads(int threads, Size work) {
    return int(std::max<Size>(std::min<Size>(threads, work / MIN_WORK_PER_THREAD), 1));
}

// Calls `task(i)` for each i below `tasks`, and throws the first exception that any of them did.
template <class Task>
static void run_tasks(int threads, Size tasks, const Task &task) {
    struct Job {
        const Task &task;
        std::atomic<bool> failed;
        std::exception_ptr error;
    } job{task, {false}, nullptr};
    const auto call = [](void *context, Size i) {
        Job &job = *static_cast<Job *>(context);
        try {
            job.task(i);
        } catch (...) {
            if (!job.failed.exchange(true)) job.error = std::current_exception();
        }
    };
    shared_pool->run(call, &job, tasks, threads);
    if (job.error) std::rethrow_exception(job.error);
}

// Covers [0, count) with calls of `body(begin, end)`. `work` is that of the whole loop. An item's
// result must not depend on where its range begins, so that no result depends on the threads.
template <class Body>
static void share_ranges(int threads, Size count, Size work, const Body &body) {
    threads = useful_threads(threads, work);
    const Size tasks = threads > 1 ? std::min(count, threads * TASKS_PER_THREAD) : 1;
    if (tasks <= 1) return void(body(Size(0), count));
    const Size each = count / tasks, longer = count % tasks;
    run_tasks(threads, tasks, [&](Size i) {
        const Size begin = i * each + std::min(i, longer);
        body(begin, begin + each + (i < longer));
    });
}

// As `share_ranges`, and releases the GIL if that is worth it.
template <class Body>
static void parallel_for(int threads, Size count, Size work, const Body &body) {
    const GilRelease released(work);
    share_ranges(threads, count, work, body);
}

// The same over a string tensor, where only packed strings can do without the GIL.
template <class Body>
static void over_strings(int threads, const Strings &strings, Size work_each, const Body &body) {
    const GilRelease released(strings.packed ? strings.count * work_each : 0);
    share_ranges(threads, strings.count, strings.count * work_each, body);
}

}  // namespace hr
