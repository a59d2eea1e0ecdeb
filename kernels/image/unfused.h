// As `dispatch`, but a multiply is never fused with an add, so every processor gives the same bits.
#pragma once

#include "kernels/native/simd.h"

namespace hr {

#if defined(__x86_64__)
template <class Loop, class... Args>
__attribute__((target("avx2"))) void run_avx2_unfused(Args... args) {
    Loop::template run<32>(args...);
}
#endif

template <class Loop, class... Args>
static void dispatch_unfused(Args... args) {
#if defined(__x86_64__)
    if (VECTOR_BYTES >= 32) return run_avx2_unfused<Loop>(args...);
#endif
    Loop::template run<16>(args...);
}

}  // namespace hr
