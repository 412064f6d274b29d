// One way by which a surfel's light reaches a probe or another surfel. probe_data.h has its layout.
#pragma once

#include "render/gi/cache/sampling.h"

namespace airlight::gi {

class Link {
public:
    /// To the black surfel.
    Link();

    /// Along one straight ray.
    Link(std::uint32_t target, Vec3 direction, Vec3 weight, Rng& rng);

    std::uint32_t target() const;
    void retarget(std::uint32_t target);

    Vec3 weight() const;
    glm::vec3 arrival() const;
    glm::vec3 departure() const;

    /// This one, and then `next` from its target.
    Link followedBy(Link next, Rng& rng) const;

private:
    std::uint32_t end_, start_;
};

}  // namespace airlight::gi
