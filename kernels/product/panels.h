// How the columns of a product are cut into panels, and how its weights are packed for them.
#pragma once

#include "kernels/native/narrow_rows.h"
#include "kernels/native/transpose.h"
#include "kernels/product/tile.h"

namespace hr {

// `vectors` vectors from `column` on. The last of them starts `last` columns in.
struct Panel {
    Size column, vectors, last;
};

// The panels are nearly equal, and the wider ones come last. So the final vector, which may
// overlap the one before it, shares a panel with it, and no two tiles write to one element.
template <class T>
class Panels {
  public:
    Tiles<T> tiles;
    Size count;

    Panels() = default;
    Panels(Size width, bool depthwise)
        : tiles(depthwise ? choose_tiles<T, true>(width) : choose_tiles<T, false>(width)),
          width_(width) {
        // These are small, and a 32-bit division is several times as fast.
        const auto divide = [](Size a, Size b) {
            return a >> 32 ? a / b : uint32_t(a) / uint32_t(b);
        };
        vectors_ = divide(width + tiles.lanes - 1, tiles.lanes);
        count = divide(vectors_ + tiles.widest - 1, tiles.widest);
        each_ = divide(vectors_, count);
        narrow_ = count - (vectors_ - each_ * count);
    }

    Panel operator[](Size i) const {
        const Size column = (i * each_ + std::max<Size>(i - narrow_, 0)) * tiles.lanes;
        const Size vectors = each_ + (i >= narrow_);
        return {column, vectors,
                std::min((vectors - 1) * tiles.lanes, width_ - tiles.lanes - column)};
    }

    // The elements in one row of all the packed panels.
    Size packed_width() const { return vectors_ * tiles.lanes; }

    // Copies `depth` rows of a panel of `b`, one after another. Its steps are in bytes.
    void pack(Panel panel, const char *b, Size down, Size along, Size depth, T *to) const {
        const Size pitch = panel.vectors * tiles.lanes, whole = pitch - tiles.lanes;
        const auto copy = [&](Size place, Size column, Size width) {
            const char *from = b + (panel.column + column) * along;
            if (along != sizeof(T))
                return copy_matrix(to + place, pitch, from, down, along, depth, width);
            copy_rows((char *)(to + place), pitch * sizeof(T), from, down, depth,
                      width * sizeof(T));
        };
        if (panel.last == whole) return copy(0, 0, pitch);
        copy(0, 0, whole);
        copy(whole, panel.last, tiles.lanes);
    }

    // Packs all of `b`, with each column times its `scale` unless that is null.
    void pack_all(const char *b, Size down, Size along, Size depth, const T *scale, T *to) const {
        for (Size i = 0; i < count; ++i) {
            const Panel panel = (*this)[i];
            const Size pitch = panel.vectors * tiles.lanes, whole = pitch - tiles.lanes;
            T *const first = to + panel.column * depth;
            pack(panel, b, down, along, depth, first);
            if (!scale) continue;
            T factors[4 * 64 / sizeof(T)];
            std::copy_n(scale + panel.column, whole, factors);
            std::copy_n(scale + panel.column + panel.last, tiles.lanes, factors + whole);
            for (Size k = 0; k < depth; ++k) {
                for (Size j = 0; j < pitch; ++j) first[k * pitch + j] *= factors[j];
            }
        }
    }

  private:
    Size width_, vectors_, each_, narrow_;
};

}  // namespace hr
