// A NumPy allocator for the large results of native kernels.
//
// Its blocks start on a cache line, so that no vector load spans two. It keeps the last few that
// were freed: malloc would give them back to the system, and each run would fault them in again.
#pragma once

#include <Python.h>
#include <numpy/ndarraytypes.h>

#include <algorithm>
#include <vector>

#include "graphs/support/scratch.h"

namespace hr {

// NumPy calls an allocator with the GIL held, which guards this state.
class Buffers {
  public:
    static PyDataMem_Handler *handler(const PyDataMem_Handler *numpy) {
        static PyDataMem_Handler made{"headrace", 1, {nullptr, allocate, zeroed, resize, release}};
        made.allocator.ctx = new Buffers{numpy->allocator};
        return &made;
    }

    PyDataMemAllocator base;
    // The most recently freed block is last.
    std::vector<void *> spare = {};
    // The limit grows to 3 times the largest block, so that a batch of images fits too.
    size_t spare_bytes = 0, spare_limit = 32 << 20;

  private:
#if defined(HR_CHECKED)
    // AddressSanitizer must see each block freed.
    static constexpr size_t MAX_SPARE = 0;
#else
    static constexpr size_t MAX_SPARE = 24;
#endif
    static constexpr size_t MAX_KEPT_BLOCK = 64 << 20, EXTRA = 2 * CACHE_LINE;

    // Stored just before a block.
    struct Header {
        void *start;
        size_t capacity;
    };
    static Header &header(void *block) { return static_cast<Header *>(block)[-1]; }

    static void *allocate(void *context, size_t size) {
        Buffers &self = *static_cast<Buffers *>(context);
        for (size_t i = self.spare.size(); i--;) {
            void *block = self.spare[i];
            if (const size_t capacity = header(block).capacity;
                size <= capacity && capacity / 2 <= size) {
                self.spare.erase(self.spare.begin() + i);
                self.spare_bytes -= capacity;
                return block;
            }
        }
        char *start = static_cast<char *>(self.base.malloc(self.base.ctx, size + EXTRA));
        if (!start) return nullptr;
        void *block = align_up(start + sizeof(Header));
        header(block) = {start, size};
        return block;
    }

    static void *zeroed(void *context, size_t count, size_t size) {
        void *block = allocate(context, count * size);
        return block ? std::memset(block, 0, count * size) : nullptr;
    }

    static void *resize(void *context, void *old, size_t size) {
        void *block = allocate(context, size);
        if (block && old) {
            std::memcpy(block, old, std::min(size, header(old).capacity));
            release(context, old, 0);
        }
        return block;
    }

    static void release(void *context, void *block, size_t) {
        if (!block) return;
        Buffers &self = *static_cast<Buffers *>(context);
        if (header(block).capacity > MAX_KEPT_BLOCK) return self.give_back(block);
        self.spare_limit = std::max(self.spare_limit, 3 * header(block).capacity);
        self.spare.push_back(block);
        self.spare_bytes += header(block).capacity;
        while (self.spare.size() > MAX_SPARE || self.spare_bytes > self.spare_limit) {
            self.spare_bytes -= header(self.spare[0]).capacity;
            self.give_back(self.spare[0]);
            self.spare.erase(self.spare.begin());
        }
    }

    void give_back(void *block) {
        base.free(base.ctx, header(block).start, header(block).capacity + EXTRA);
    }
};

}  // namespace hr
