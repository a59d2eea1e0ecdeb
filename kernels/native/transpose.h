// Copies a strided matrix into one with contiguous rows.
#pragma once

#include <algorithm>

#include "kernels/native/simd.h"

namespace hr {

// to[i * pitch + j] = the T at `from + i * down + j * along`, where those two are in bytes.
template <class T>
void copy_matrix(T *to, Size pitch, const char *from, Size down, Size along, Size rows,
                 Size width) {
    // A strip of this many columns reads few enough cache lines to use each of them fully.
    constexpr Size STRIP = 16;
    for (Size first = 0; first < width; first += STRIP) {
        const Size last = std::min(first + STRIP, width);
        Size i = 0;
        if constexpr (sizeof(T) == 4) {
            using V = Vector<T, 16>;
            for (; down == sizeof(T) && (last - first) % 4 == 0 && i + 4 <= rows; i += 4) {
                for (Size j = first; j < last; j += 4) {
                    const char *at = from + i * down + j * along;
                    const V a = load<V>(at), b = load<V>(at + along);
                    const V c = load<V>(at + 2 * along), d = load<V>(at + 3 * along);
                    const V e{a[0], b[0], a[1], b[1]}, f{c[0], d[0], c[1], d[1]};
                    const V g{a[2], b[2], a[3], b[3]}, h{c[2], d[2], c[3], d[3]};
                    store(to + i * pitch + j, V{e[0], e[1], f[0], f[1]});
                    store(to + (i + 1) * pitch + j, V{e[2], e[3], f[2], f[3]});
                    store(to + (i + 2) * pitch + j, V{g[0], g[1], h[0], h[1]});
                    store(to + (i + 3) * pitch + j, V{g[2], g[3], h[2], h[3]});
                }
            }
        } else if constexpr (sizeof(T) == 8) {
            using V = Vector<T, 16>;
            for (; down == sizeof(T) && (last - first) % 2 == 0 && i + 2 <= rows; i += 2) {
                for (Size j = first; j < last; j += 2) {
                    const char *at = from + i * down + j * along;
                    const V a = load<V>(at), b = load<V>(at + along);
                    store(to + i * pitch + j, V{a[0], b[0]});
                    store(to + (i + 1) * pitch + j, V{a[1], b[1]});
                }
            }
        }
        for (; i < rows; ++i) {
            for (Size j = first; j < last; ++j)
                to[i * pitch + j] = load<T>(from + i * down + j * along);
        }
    }
}

}  // namespace hr
