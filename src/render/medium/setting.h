// A frame as its passes see it. It holds no meshes, so the sky and fog passes serve any renderer.
#pragma once

#include <map>

#include "gpu/recorder.h"
#include "optics/fog_density.h"
#include "optics/light_profile.h"
#include "optics/lights.h"
#include "optics/panorama.h"
#include "optics/viewpoint.h"
#include "render/medium/features.h"
#include "render/medium/frame_data.h"

namespace airlight {

struct GroundPlane {
    double height = 0;
    Material material;

    bool operator==(const GroundPlane&) const = default;
};

/// Everything about a picture but its meshes and materials.
struct Setting {
    Size size;
    Quality quality = Quality::Realtime;
    int seed = 0;
    int firstPattern = 0;        ///< A host that accumulates by itself counts its frames here.
    int samplesPerLighting = 1;  ///< That share one lighting of the froxels, and one set of bounce rays.
    bool wireframe = false;
    bool fullMeshes = false;
    std::optional<Shading> shading;  ///< Overrides every material's.
    Features features;
    Viewpoint viewpoint;
    std::optional<Viewpoint> wholeView;  ///< If this is a tile of a picture.
    Bounds bounds;                       ///< Of all geometry.
    Bounds meshBounds;                   ///< Without the terrain.
    std::optional<GroundPlane> ground;
    std::vector<Beam> beams;   ///< planMedium() leaves at most shared::maxBeams.
    std::vector<Light> lamps;  ///< Points, spots, and the parallel lights past those.
    std::map<std::filesystem::path, std::shared_ptr<const LightProfile>> profiles;
    Sky sky;
    Firmament firmament;
    double altitude = 0;  ///< Of y = 0, above the sea.
    std::shared_ptr<const Panorama> panorama;
    std::vector<PlacedFog> fogs;  ///< The widest first.
    std::optional<ClassicFog> classicFog;
    double leastReach = 0;   ///< A host may draw beyond `bounds`.
    double froxelRange = 1;  ///< Scales how far the fine slices reach, which must not show in the picture.

    /// From the camera.
    glm::vec3 relative(Vec3 point) const { return point - viewpoint.position; }

    /// Radians a pixel; metres if orthographic.
    double pixelSpread() const;

    /// How many pixels a mesh's simplified level may stray.
    double meshError() const;

    /// The lowest height at which anything stands.
    double floor() const;

    /// No geometry or fog lies farther from the camera.
    double reach() const;

    /// Where an orthographic view's depth ends.
    double farPlane() const { return (1.01 * bounds.farthestFrom(viewpoint.position)) + viewpoint.near + 1e-6; }

    bool operator==(const Setting&) const = default;
};

/// One sample of a picture, while it is being recorded.
struct Frame {
    /// `earlier` samples, of other settings, are in the running mean already.
    Frame(gpu::Recorder& into, const Setting& of, int sampleIndex, int earlier = 0);

    /// Dispatches with the view and the features.
    void compute(const gpu::Shader& shader, const gpu::Bindings& bindings, gpu::Threads threads) const;

    bool renewsSmoothLight() const { return sample % setting.samplesPerLighting == 0; }
    int lighting() const { return sample / setting.samplesPerLighting; }

    gpu::Threads pixels() const { return {setting.size.width, setting.size.height}; }

    gpu::Recorder& recorder;
    const Setting& setting;
    int sample;
    glm::dvec2 jitter;  ///< From the pixel's centre, rightward and downward.
    gpu::Binding view;
};

/// Remembers the inputs of a pass, so that it runs only when they change.
template <class Inputs>
class Memo {
public:
    bool changedTo(const Inputs& inputs) { return std::exchange(last_, inputs) != inputs; }

private:
    std::optional<Inputs> last_;
};

}  // namespace airlight
