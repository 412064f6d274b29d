// A scene's web on the device. It is woven again only when the stage, the fog or its region has changed.
#pragma once

#include "render/indirect/web/fog_rays.h"
#include "render/indirect/web/pixel_rays.h"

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
    bool update(gpu::Recorder& recorder, const Setting& setting, const std::shared_ptr<const TracedStage>& traced);

    /// Finds which sites each beam reaches.
    void shadow(const Frame& frame);

    web::PixelRays tracePixels(const Frame& frame, const Blocks& blocks) const {
        return web::tracePixels(*space_, *map_, *emitters_, frame, blocks);
    }

    web::FogRays traceFog(const Frame& frame) const { return web::traceFog(*space_, *map_, *emitters_, frame); }

    const web::Region& region() const { return inputs_->region; }

    gpu::Image sites, siteLinks, unshadowed, probeLinks, emitted, hanging, smoothing, cells;

private:
    struct Inputs {
        std::shared_ptr<const TracedStage> traced;
        std::optional<GroundPlane> ground;
        std::vector<web::TurningFog> fogs;
        std::optional<Shading> shading;
        web::Region region;
        web::Budget budget;
        bool bounces;

        bool operator==(const Inputs&) const = default;
    };

    struct Spot {
        Vec3 position;
        glm::vec3 normal;
    };

    std::optional<Inputs> inputs_;
    Bounds matter_;
    std::unique_ptr<web::Space> space_;
    std::unique_ptr<web::Emitters> emitters_;
    std::unique_ptr<web::SiteMap> map_;  ///< Only `final` keeps it.
    std::vector<Spot> spots_;            ///< One for each site.
    Memo<std::vector<std::pair<Vec3, bool>>> shadowed_;
};

}  // namespace airlight
