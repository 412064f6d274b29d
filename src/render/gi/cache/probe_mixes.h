// Tables that make each probe a weighted mean of others. A word is a probe with its weight above it.
#pragma once

#include "render/gi/cache/lattice.h"
#include "render/gi/cache/table.h"

namespace airlight::gi {

/// A probe that hangs on the side of a larger cell takes that cell's light, so that there is no seam between the two.
Table<std::uint32_t> hangingMixes(const Lattice& lattice);

/// Blends each probe with its neighbours, against noise. Only opposite pairs count, so an even gradient stays.
Table<std::uint32_t> smoothingMixes(const Lattice& lattice);

}  // namespace airlight::gi
