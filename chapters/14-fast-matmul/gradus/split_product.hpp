// Cutting one product into several that can be computed at once.
#pragma once

#include <cstdint>
#include <gradus/slot.hpp>

namespace gradus::detail {

// The extents of the pieces into which a result is cut. Those at the edges may be smaller.
struct Piece {
  std::int64_t rows, columns;
};

// Cuts fall on multiples of this, which is whole tiles on every instruction set.
inline constexpr Piece cutting_unit = {6, 64};

// Less work than this is done in one piece.
inline constexpr std::int64_t worth_halving = 3'000'000;

// The cut for a result of this size, each number of which takes about `cost` work.
//
// The piece starts as the whole result. It is halved once if the work of the whole is
// `worth_halving` or more, again if it is 8 times that, again at 64 times, and so on. Halve the
// number of columns if they are at least as many as the rows, and more than one unit. Otherwise
// halve the number of rows, if they are more than one unit. Round a half up to whole units.
Piece split_product(std::int64_t rows, std::int64_t columns, std::int64_t cost);

}  // namespace gradus::detail

namespace gradus::slots {

// How many pieces can be of use. The cuts change no result, so this may depend on the machine.
extern Slot<std::int64_t()> most_pieces;

}  // namespace gradus::slots
