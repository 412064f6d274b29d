// The textures of all volumes in one 3D image, since lavapipe cannot index an array of samplers.
#pragma once

#include "optics/fog_density.h"

namespace airlight {

class VolumeAtlas {
public:
    struct Place {
        std::shared_ptr<const DensityGrid> grid;
        glm::ivec3 corner{0}, size{0};
    };

    /// Only plans the layout. If the textures do not fit together, they all shrink.
    explicit VolumeAtlas(const std::vector<PlacedFog>& fogs);

    glm::ivec3 size() const { return size_; }
    const std::vector<Place>& places() const { return places_; }
    const Place& placeOf(const DensityGrid& grid) const;

    /// Half floats, as shares of each texture's peak.
    std::vector<std::uint16_t> texels() const;

    /// From reading the textures, and from fitting them.
    Warnings warnings() const;

private:
    bool layOut(double scale);

    std::vector<Place> places_;
    glm::ivec3 size_{1};
};

}  // namespace airlight
