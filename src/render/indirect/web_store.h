// A scene's web on the device. It is woven again only when the stage, the fog or its region has changed.
#pragma once

#include "render/indirect/web/web.h"

namespace airlight {

/// The stage, ready for rays.
struct TracedStage {
    explicit TracedStage(std::shared_ptr<const Stage> of);

    std::shared_ptr<const Stage> stage;
    RayScene rays;
};

class WebStore {
public:
    /// Returns whether the web is new.
    bool update(const Frame& frame, const std::shared_ptr<const TracedStage>& traced);

    /// Finds which sites each beam reaches.
    void shadow(const Frame& frame);

    const web::Region& region() const { return inputs_->region; }

    gpu::Image sites, siteLinks, unshadowed, probeLinks, emitted, neighbours, cells;

private:
    struct Inputs {
        std::shared_ptr<const TracedStage> traced;
        std::optional<GroundPlane> ground;
        std::vector<web::TurningFog> fogs;
        std::optional<Shading> shading;
        web::Region region;
        Quality quality;
        bool bounces;

        web::Space space() const { return {*traced->stage, traced->rays, ground, web::FogFlights(fogs), shading}; }
        bool operator==(const Inputs&) const = default;
    };

    std::optional<Inputs> inputs_;
    std::vector<web::Matter> matter_;
    Memo<std::vector<std::pair<Vec3, bool>>> shadowed_;
};

}  // namespace airlight
