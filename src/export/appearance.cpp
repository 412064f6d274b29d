#include "export/appearance.h"

#include <airlight/renderer.h>

#include <algorithm>

#include "core/failure.h"

namespace airlight::exporting {
namespace {

Vec3 fogLuminanceBetween(const Picture& clear, const Picture& foggy) {
    Vec3 added(0), opacity(0);
    for (std::size_t i = 0; i < foggy.inscatter.size(); ++i) {
        const double through = glm::min(1.0 * foggy.transmittance[i] / clear.transmittance[i], 1.0);
        const int channel = static_cast<int>(i % 3);
        added[channel] += foggy.inscatter[i] - (through * clear.inscatter[i]);
        opacity[channel] += 1 - through;
    }
    // Fog that is out of sight leaves only rounding errors to divide.
    const double least = 1e-5 * foggy.size.width * foggy.size.height;
    return glm::max(added, 0.0) / glm::max(opacity, least);
}

}  // namespace

Appearance appearanceOf(const Lighting& lighting, const DeviceOptions& device, const Assets& assets,
                        const Progress& progress) {
    Scene scene = lighting.scene;
    const auto isEndless = [](const Fog& fog) { return fog.kind != FogKind::Volume; };
    const bool foggy = std::ranges::any_of(lighting.fogs, isEndless);
    if (scene.exposure.ev100 && !foggy) return {*scene.exposure.ev100 - scene.exposure.compensation};

    RenderSettings& settings = scene.render;
    const double scale = glm::min(std::sqrt(128.0 * 72 / settings.size.width / settings.size.height), 1.0);
    settings.size = {std::max(static_cast<int>(scale * settings.size.width), 1),
                     std::max(static_cast<int>(scale * settings.size.height), 1)};
    settings.quality = Quality::Realtime;
    settings.samples = 4;
    Renderer renderer = unwrap(Renderer::create(device, assets));
    const Picture picture = unwrap(renderer.render(scene, PictureContent::Layers, progress));
    if (!foggy) return {picture.ev100};
    std::erase_if(scene.fogs, isEndless);
    return {picture.ev100,
            fogLuminanceBetween(unwrap(renderer.render(scene, PictureContent::Layers, progress)), picture)};
}

}  // namespace airlight::exporting
