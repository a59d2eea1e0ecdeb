// The one pool of native threads. Kernels reach it through kernels/native/parallel.h.
//
// It runs one job at a time. The caller takes part, and a second caller works alone, so the pool
// never queues. Each thread starts on its own range of the tasks, which keeps the data of
// consecutive kernels in one core's cache, and then steals from the others' ranges. A worker that
// wakes late finds the job closed, and so cannot hold up the caller.
#pragma once

#include <pthread.h>
#include <signal.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "graphs/support/pool_api.h"

namespace hr {

class Pool {
    using Size = std::ptrdiff_t;
    using Task = void (*)(void *, Size);

  public:
    // Never destroyed, as a daemon thread may be inside it when the process exits.
    static Pool &instance() {
        static Pool *const pool = [] {
            pthread_atfork([] { instance().stop(); }, [] { instance().owned_ = false; },
                           [] { instance().busy_ = depth_ > 0, instance().owned_ = false; });
            return new Pool;
        }();
        return *pool;
    }

    // A thread between these two counts against the `threads` of every job.
    void enter() { busy_ += depth_++ == 0; }
    void leave() { busy_ -= --depth_ == 0; }

    // The number of workers that have been started.
    int size() const { return started_; }

    void run(Task task, void *context, Size tasks, int threads) {
        enter();
        const int wanted = int(std::min<Size>({threads - busy_, tasks - 1, MAX_WORKERS}));
        if (wanted > 0 && !owned_.exchange(true)) {
            share(task, context, tasks, start_workers(wanted));
            owned_ = false;
        } else {
            for (Size i = 0; i < tasks; ++i) task(context, i);
        }
        leave();
    }

  private:
    static constexpr int MAX_WORKERS = 255;
    // Longer than most gaps between the kernels of one run. Waking a thread takes about as long.
    static constexpr std::chrono::microseconds SPIN{200};
    // The fields of `job_`: its number, how many workers may join it, and how many are inside.
    static constexpr uint64_t NUMBER = uint64_t(1) << 32, HELPERS = 1 << 16, FIELD = 0xFFFF;

    struct alignas(64) Range {
        std::atomic<Size> next;
        Size end;
    };

    struct alignas(64) Worker {
        std::thread thread;
        std::mutex lock;
        std::condition_variable wake;
        std::atomic<bool> asleep{false};
    };

    static void pause() {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        __asm__ volatile("yield");
#endif
    }

    // Returns how many there are. If a thread cannot be started, the others do its share.
    int start_workers(int wanted) {
        if (started_ >= wanted) return wanted;
        // Signals are for Python's threads.
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        try {
            for (; started_ < wanted; ++started_) {
                workers_[started_].thread = std::thread(&Pool::serve, this, int(started_));
            }
        } catch (const std::exception &) {
        }
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
        return started_;
    }

    void share(Task task, void *context, Size tasks, int helpers) {
        task_ = task, context_ = context, members_ = helpers + 1;
        for (int i = 0; i < members_; ++i) {
            ranges_[i].next.store(tasks * i / members_, std::memory_order_relaxed);
            ranges_[i].end = tasks * (i + 1) / members_;
        }
        job_ = (job_ / NUMBER + 1) * NUMBER + helpers * HELPERS;
        for (int i = 0; i < helpers; ++i) wake(workers_[i]);
        drain(0);
        job_ &= ~(FIELD * HELPERS);
        for (int spins = 0; job_ & FIELD; ++spins) {
            // The worker may be waiting for this very core.
            spins < 1000 ? pause() : std::this_thread::yield();
        }
    }

    static void wake(Worker &worker) {
        if (!worker.asleep) return;
        { const std::lock_guard<std::mutex> held(worker.lock); }
        worker.wake.notify_one();
    }

    void drain(int member) {
        for (int k = 0; k < members_; ++k) {
            Range &range = ranges_[(member + k) % members_];
            for (Size i; (i = range.next.fetch_add(1, std::memory_order_relaxed)) < range.end;) {
                task_(context_, i);
            }
        }
    }

    void serve(int index) {
        using Clock = std::chrono::steady_clock;
        Worker &self = workers_[index];
        uint64_t served = 0, job;
        const auto invited = [&] {
            job = job_;
            return job / NUMBER != served && job / HELPERS % HELPERS > uint64_t(index);
        };
        for (auto until = Clock::now() + SPIN; !stopping_;) {
            if (invited()) {
                if (!job_.compare_exchange_weak(job, job + 1)) continue;
                served = job / NUMBER;
                drain(index + 1);
                --job_;
                until = Clock::now() + SPIN;
            } else if (Clock::now() < until) {
                for (int i = 0; i < 8; ++i) pause();
            } else {
                std::unique_lock<std::mutex> held(self.lock);
                self.asleep = true;
                // A job that has closed again still ends the sleep, as the next is likely near.
                if (!invited() && !stopping_) self.wake.wait(held);
                self.asleep = false;
                until = Clock::now() + SPIN;
            }
        }
    }

    // Before a fork: waits for the job, and joins the workers. Either side starts new ones.
    void stop() {
        while (owned_.exchange(true)) std::this_thread::yield();
        stopping_ = true;
        for (int i = 0; i < started_; ++i) wake(workers_[i]);
        for (; started_; --started_) workers_[started_ - 1].thread.join();
        stopping_ = false;
    }

    alignas(64) std::atomic<uint64_t> job_{0};
    std::atomic<bool> stopping_{false};
    Task task_;
    void *context_;
    int members_;
    alignas(64) std::atomic<bool> owned_{false};
    std::atomic<int> busy_{0}, started_{0};
    static inline thread_local int depth_ = 0;
    Range ranges_[MAX_WORKERS + 1];
    Worker workers_[MAX_WORKERS];
};

inline PoolApi POOL_API{[](void (*task)(void *, std::ptrdiff_t), void *context,
                           std::ptrdiff_t tasks, int threads) {
    Pool::instance().run(task, context, tasks, threads);
}};

}  // namespace hr
