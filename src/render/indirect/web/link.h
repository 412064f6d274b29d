// One way by which a site's light reaches a probe or another site. probe_data.h has its layout.
#pragma once

#include "render/indirect/web/dice.h"

namespace airlight::web {

class Link {
public:
    /// To the black site.
    Link();

    /// Along one straight ray.
    Link(std::uint32_t target, Vec3 direction, Vec3 weight, Dice& dice);

    std::uint32_t target() const;
    void retarget(std::uint32_t target);

    Vec3 weight() const;
    glm::vec3 arrival() const;
    glm::vec3 departure() const;

    /// This one, and then `next` from its target.
    Link followedBy(Link next, Dice& dice) const;

private:
    std::uint32_t end_, start_;
};

}  // namespace airlight::web
