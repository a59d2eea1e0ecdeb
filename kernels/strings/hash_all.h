// Hashes each string of a tensor, on the thread pool.
#pragma once

#include "kernels/native/modulus.h"
#include "kernels/native/parallel.h"
#include "kernels/strings/hashes.h"

namespace hr::hashes {

enum Method { FARM, MURMUR, SIP };

// Returns false if an element is not a string. The caller keeps the GIL while the pool's threads
// read the strings, so no other thread can assign to the tensor and free one.
static bool hash_all(Method method, uint64_t key0, uint64_t key1, uint64_t buckets,
                     PyObject *const *strings, Size count, uint64_t *out, int threads) {
    constexpr Size BLOCK = 1024, WORK_PER_STRING = 16;
    const Modulus modulus(buckets);
    std::atomic<bool> valid{true};
    const auto hash_block = [&](Size block) {
        for (Size i = block * BLOCK, end = std::min(i + BLOCK, count); i < end; ++i) {
            if (!strings[i] || !PyBytes_CheckExact(strings[i])) return valid.store(false);
            const auto *text = reinterpret_cast<unsigned char *>(PyBytes_AS_STRING(strings[i]));
            const size_t size = PyBytes_GET_SIZE(strings[i]);
            out[i] = modulus.of(method == FARM     ? fingerprint64(text, size)
                                : method == MURMUR ? murmur64(text, size)
                                                   : siphash(text, size, key0, key1));
        }
    };
    threads = useful_threads(threads, count * WORK_PER_STRING);
    run_tasks(threads, (count + BLOCK - 1) / BLOCK, hash_block);
    return valid;
}

}  // namespace hr::hashes
