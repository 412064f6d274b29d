#include "render/shadows/shadow_pass.h"

#include <algorithm>

namespace airlight {
namespace {

int resolutionOf(const Setting& setting) {
    const int height = std::max(setting.size.width * 9 / 16, setting.size.height);
    const bool large = height > 900;
    if (setting.quality == Quality::Draft) return large ? 1024 : 512;
    if (setting.quality == Quality::Final) return large ? 4096 : 1536;
    // As many texels for each pixel at 1080 rows as at 720.
    return std::clamp(512 * ((height + 180) / 360), 1024, 2048);
}

bool mayCastShadows(const Beam& beam, const Setting& setting) {
    // Past the horizon's dip at the top of the scene, the planet has hidden a body already.
    const double dip =
        std::sqrt(2 * glm::max(setting.bounds.high.y + setting.altitude, 0.0) / 6.36e6) + (2 * bodyAngularRadius);
    const bool hasSet = setting.features.air != 0 && beam.role != SkyRole::None && beam.toLight.y < -dip;
    return beam.shadows && !hasSet;
}

bool castsShadows(const Beam& beam, const Setting& setting) {
    return mayCastShadows(beam, setting) && setting.meshBounds.radius() > 0;
}

/// Depth is 0 nearest the light, and one half at the scene's centre.
double depthRangeOf(const Setting& setting) { return 2.02 * setting.meshBounds.radius(); }

}  // namespace

void ShadowPass::drawMap(const Frame& frame, const Rasteriser& rasteriser, const Map& map, int layer) {
    const glm::dmat3 basis = basisLookingAlong(-map.toLight);
    const glm::dmat4 rows(glm::dvec4(basis[0] / map.sphere.radius, 0), glm::dvec4(basis[1] / map.sphere.radius, 0),
                          glm::dvec4(-map.toLight / depthRangeOf(frame.setting), 0.5), glm::dvec4(0, 0, 0, 1));
    const double texel = 2 * map.sphere.radius / maps_.depths().spec().width;
    const double allowedTexels = frame.setting.quality == Quality::Draft ? 2 : 0.5;
    const RasterView view{map.sphere.centre, glm::transpose(rows), allowedTexels * texel, 0, true};
    maps_.draw(frame, rasteriser, view, layer, false);
}

void ShadowPass::record(const Frame& frame, const Rasteriser& rasteriser, VisibleRange visible,
                        const LampMaps& lampMaps) {
    const Setting& setting = frame.setting;
    frame.recorder.label("shadows");
    lamps_.record(frame, rasteriser, lampMaps);
    // Tiles keep those of the whole picture, which is drawn before them.
    if (frame.sample == 0 && !setting.wholeView) cascades_ = fitCascades(setting, visible);
    const auto casting =
        std::ranges::count_if(setting.beams, [&](const Beam& beam) { return castsShadows(beam, setting); });
    const int resolution = resolutionOf(setting);
    const int needed = static_cast<int>(casting * cascades_.size());
    const int side = needed > 0 || maps_.depths().exists() ? resolution : 1;
    const int layers = std::max(needed, maps_.depths().spec().width == side ? maps_.depths().spec().depth : 1);
    if (maps_.ensure(frame, side, layers)) drawn_.assign(layers, {});

    std::array<shared::CascadeData, shared::maxBeams> data{};
    int layer = 0;
    for (std::size_t beam = 0; beam < setting.beams.size(); ++beam) {
        if (!castsShadows(setting.beams[beam], setting)) continue;
        const Vec3 toLight = setting.beams[beam].toLight;
        const glm::dmat3 basis = basisLookingAlong(-toLight);
        const Vec3 eye = setting.viewpoint.position;
        const double range = depthRangeOf(setting);
        data.at(beam) = {
            .right = basis[0],
            .depthRange = static_cast<float>(range),
            .up = basis[1],
            .texel = 1.0F / static_cast<float>(resolution),
            .depthPlane = {-toLight / range, 0.5 - (glm::dot(eye - setting.meshBounds.centre(), toLight) / range)}};
        for (std::size_t i = 0; i < cascades_.size(); ++i, ++layer) {
            const Map map{toLight, snapped(cascades_[i], cascades_.back(), basis, resolution), rasteriser.generation()};
            const double scale = 0.5 / map.sphere.radius;
            data.at(beam).maps[i] = {scale, 0.5 + scale * glm::dvec2((eye - map.sphere.centre) * basis), layer};
            if (drawn_[layer].changedTo(map)) drawMap(frame, rasteriser, map, layer);
        }
    }
    std::vector<std::optional<Vec3>> toLights;
    for (const Beam& beam : setting.beams) {
        toLights.push_back(mayCastShadows(beam, setting) ? std::optional(beam.toLight) : std::nullopt);
    }
    terrain_.record(frame, rasteriser.terrain(), toLights, data);
    data_ = frame.recorder.uploadUniforms(data);
}

gpu::Bindings ShadowPass::bindings() const {
    return maps_.bindings(shared::shadowMapSlot, shared::shadowDepthSlot, shared::beamTintsSlot) + lamps_.bindings() +
           gpu::Bindings{gpu::uniform(shared::cascadesSlot, data_), terrain_.binding()};
}

}  // namespace airlight
