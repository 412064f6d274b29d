// Reads a fog's 3D texture.
#pragma once

#include <airlight/scene.h>

#include "optics/density_grid.h"

namespace airlight {

/// The keys of a [[fog]] that say what to read.
struct VolumeSource {
    std::filesystem::path file;  ///< A run of # or a %04d in its name stands for `frame`.
    std::string grid;
    std::optional<Size> sheet;
    bool flipY = false;
    std::optional<int> frame;  ///< Unset unless the file is a sequence.

    static VolumeSource of(const Fog& fog, int frame);

    std::filesystem::path fileAtFrame() const;

    bool operator==(const VolumeSource&) const = default;
};

/// Reads by the file's extension, checks the densities, and shrinks a grid that no device could hold.
DensityGrid loadVolume(const VolumeSource& source);

}  // namespace airlight
