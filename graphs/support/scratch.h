// Working memory for one call, aligned to a cache line: on the stack if it is small.
#pragma once

#include <memory>

#include "graphs/support/base.h"

namespace hr {

constexpr Size CACHE_LINE = 64;

template <class T>
inline T *align_up(T *address) {
    return reinterpret_cast<T *>((uintptr_t(address) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

template <class T, Size StackBytes = 8192>
class Scratch {
  public:
    explicit Scratch(Size count) {
        if (count * Size(sizeof(T)) <= StackBytes) return;
        heap_.reset(new char[count * sizeof(T) + CACHE_LINE]);
        data_ = align_up(heap_.get());
    }
    Scratch(const Scratch &) = delete;

    T *get() const { return reinterpret_cast<T *>(data_); }

  private:
    alignas(CACHE_LINE) char stack_[StackBytes];
    std::unique_ptr<char[]> heap_;
    char *data_ = stack_;
};

}  // namespace hr
