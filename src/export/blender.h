// The whole scene, for blender/airlight_import.py. All of it keeps Airlight's axes and units, and the script converts
// them.
#pragma once

#include <set>
#include <span>
#include "export/lighting.h"

namespace airlight::exporting {

constexpr std::array blenderFileNames{"blender.py", "blender.json", "blender.bin"};

/// The arrays of blender.bin, which blender.json points into.
class BlenderArrays {
public:
    /// Returns where they lie: their first byte, and their count of bytes.
    template <class Values>
    Json add(const Values& values) {
        const auto raw = std::as_bytes(std::span(values));
        const std::size_t first = bytes.size();
        bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
        return {first, raw.size()};
    }

    std::string bytes;
};

/// The three axes, and then the position.
inline Json columnsOf(const glm::dmat4& transform) {
    return {listOf(transform[0]), listOf(transform[1]), listOf(transform[2]), listOf(transform[3])};
}

inline Json columnsOf(const glm::dmat3& axes, Vec3 position) {
    return {listOf(axes[0]), listOf(axes[1]), listOf(axes[2]), listOf(position)};
}

/// Adds "meshes", "images", "materials" and "objects".
void addBlenderSurfaces(Json& scene, BlenderArrays& arrays, const Lighting& lighting, std::set<std::string>& lost);

Json blenderFogsOf(const Lighting& lighting, std::set<std::string>& lost);

void addBlender(Package& package, const Lighting& lighting, double ev100);

}  // namespace airlight::exporting
