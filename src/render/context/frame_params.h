// A frame as its passes see it. It holds no meshes, so the sky and fog passes serve any renderer.
#pragma once

#include <map>

#include "optics/cloud_layer.h"
#include "optics/fog_density.h"
#include "optics/light_profile.h"
#include "optics/lights.h"
#include "optics/panorama.h"
#include "optics/viewpoint.h"
#include "optics/water.h"
#include "render/context/quality.h"

namespace airlight {

struct GroundPlane {
    double height = 0;
    Material material;

    bool operator==(const GroundPlane&) const = default;
};

/// From where the clouds' shadows and their light on the scene are worked out. It stays put while the camera moves a
/// little.
struct CloudSite {
    Vec3 position{0};
    double eyeY = 0;
    double spread = 1;   ///< Shadows are finest within this distance.
    double heading = 0;  ///< The dome is finest toward it. Radians.
};

/// Everything about a picture but its meshes and materials.
struct FrameParams {
    Size size;
    QualitySettings quality;
    DeviceClass device = DeviceClass::Gpu;
    int seed = 0;
    int firstPattern = 0;  ///< A host that accumulates by itself counts its frames here.
    bool layers = false;
    bool indirect = false;
    bool classic = false;
    bool wireframe = false;
    bool fullMeshes = false;
    bool usesCache = false;          ///< Ambient light comes from the radiance cache or a host's probes.
    bool airShafts = false;          ///< Shadows show in the air's haze.
    bool hostShadows = false;        ///< The shadow maps are laid out by a host engine.
    bool fogOnly = false;            ///< The surfaces show the sky and the haze already.
    std::optional<Shading> shading;  ///< Overrides every material's.
    Viewpoint viewpoint;
    std::optional<Viewpoint> wholeView;  ///< If this is a tile of a picture.
    std::optional<double> section;       ///< The camera sees no mesh above it.
    Bounds bounds;                       ///< Of all geometry.
    Bounds meshBounds;                   ///< Without the terrain.
    std::optional<GroundPlane> ground;
    std::optional<PlacedWater> water;
    bool catchesShadows = false;          ///< The ground does.
    bool bendsLight = false;              ///< Some glass or water does, so that even a draft needs rays.
    bool mirrorsSky = false;              ///< Some surface is smooth enough to show the forms of clouds.
    std::vector<DirectionalLight> beams;  ///< settleMedium() leaves at most shared::maxBeams.
    std::vector<Light> lamps;             ///< Points, spots, and the directional lights past those.
    std::map<std::filesystem::path, std::shared_ptr<const LightProfile>> profiles;
    Sky sky;
    NightSky nightSky;
    double altitude = 0;  ///< Of y = 0, above the sea.
    std::shared_ptr<const Panorama> panorama;
    std::vector<PlacedFog> fogs;      ///< The widest first.
    std::vector<PlacedCloud> clouds;  ///< The lowest first.
    CloudSite cloudSite;              ///< settleMedium() picks it.
    std::optional<ClassicFog> classicFog;
    double leastReach = 0;   ///< A host may draw beyond `bounds`.
    double froxelRange = 1;  ///< Scales how far the fine slices reach, which must not show in the picture.

    bool hasAir() const { return sky.model == SkyModel::Atmosphere; }

    /// The first beams, which light the air and are dimmed by it.
    int bodyCount() const;

    /// From the camera.
    glm::vec3 relative(Vec3 point) const { return point - viewpoint.position; }

    /// Radians a pixel; metres if orthographic.
    double pixelSpread() const;

    /// The lowest height at which anything stands.
    double floor() const;

    /// No geometry or fog lies farther from the camera.
    double reach() const;

    /// Where an orthographic view's depth ends.
    double farPlane() const { return (1.01 * bounds.farthestFrom(viewpoint.position)) + viewpoint.near + 1e-6; }

    /// Passes whose results must outlast a move of the camera measure from here.
    Vec3 anchor() const;
};

}  // namespace airlight
