#include "render/indirect/web_store.h"

#include <tbb/parallel_for.h>

#include <glm/gtc/packing.hpp>

#include "render/fog/fog_column.h"
#include "render/sky/air_bands.h"
#include "scene/air_optics.h"

namespace airlight {
namespace {

constexpr std::array<web::Budget, 3> budgetsByQuality{
    {{1200, 0.1, 80'000}, {8000, 0.03, 1'000'000}, {14'000, 0.02, 2'000'000}}};

template <class Texel>
void store(gpu::Recorder& recorder, gpu::Image& image, const web::Table<Texel>& table, VkFormat format) {
    recorder.fill(image, {shared::tableWidth, table.rows(), table.fields(), gpu::ImageShape::Array, format, 0},
                  table.texels());
}

/// Only `final` follows noise, so wind alone needs no new web in a moving picture.
std::vector<web::TurningFog> turningFogsOf(const Setting& setting) {
    std::vector<web::TurningFog> fogs;
    for (const PlacedFog& fog : setting.fogs) {
        PlacedFog& kept = fogs.emplace_back(fog, forwardShare(fog, setting)).fog;
        if (setting.quality == Quality::Final) continue;
        kept.noise.reset();
        kept.drift = Vec3(0);
    }
    if (const std::optional<double> top = lowHazeTopOf(setting)) {
        Fog haze{.kind = FogKind::Height};
        haze.extinction = opticsOf(setting.sky).aerosol[2] / 1000;
        haze.albedo = Color::grey(setting.sky.aerosolAlbedo);
        haze.anisotropy = setting.sky.aerosolAnisotropy;
        haze.height = 0;
        haze.scaleHeight = 1000 * AirOptics::aerosolHeight;
        if (haze.extinction > 0) fogs.push_back({PlacedFog(haze), 0, *top});
    }
    return fogs;
}

}  // namespace

TracedStage::TracedStage(std::shared_ptr<const Stage> of)
    : stage(std::move(of)), rays(*stage, (stage->meshBounds.empty() ? stage->bounds : stage->meshBounds).centre()) {}

bool WebStore::update(const Frame& frame, const std::shared_ptr<const TracedStage>& traced) {
    const Setting& setting = frame.setting;
    Inputs inputs{traced,
                  setting.ground,
                  turningFogsOf(setting),
                  setting.shading,
                  web::regionOf(setting, traced->rays),
                  setting.quality,
                  setting.features.indirect != 0};
    if (inputs == inputs_) return false;
    map_.reset();
    space_ = std::make_unique<web::Space>(
        web::Space{*traced->stage, traced->rays, inputs.ground, web::FogFlights(inputs.fogs), inputs.shading});
    emitters_ = std::make_unique<web::Emitters>(*space_, inputs.bounces);
    web::Web woven = web::weave(*space_, *emitters_, inputs.region,
                                budgetsByQuality.at(static_cast<std::size_t>(setting.quality)), inputs.bounces);
    // Each table goes as soon as it is uploaded, which keeps the peak of memory down.
    store(frame.recorder, probeLinks, std::exchange(woven.probeLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(frame.recorder, siteLinks, std::exchange(woven.siteLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(frame.recorder, sites, woven.siteFields, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(frame.recorder, emitted, woven.emitted, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(frame.recorder, hanging, woven.hanging, VK_FORMAT_R32_UINT);
    store(frame.recorder, smoothing, woven.smoothing, VK_FORMAT_R32_UINT);
    store(frame.recorder, cells, woven.cells, VK_FORMAT_R32G32B32A32_UINT);
    if (setting.quality == Quality::Final) map_ = std::move(woven.map);
    matter_ = std::move(woven.sites);
    inputs_ = std::move(inputs);
    shadowed_ = {};
    return true;
}

/// By rays, as the cascades are fine only where the camera looks.
void WebStore::shadow(const Frame& frame) {
    std::vector<std::pair<Vec3, bool>> beams;
    for (const Beam& beam : frame.setting.beams) beams.emplace_back(beam.toLight, beam.shadows);
    if (!shadowed_.changedTo(beams)) return;
    web::Table<glm::uvec4> colors(matter_.size(), 1);
    tbb::parallel_for(std::size_t{shared::blackSite}, matter_.size(), [&](std::size_t i) {
        for (int beam = 0; beam < std::ssize(beams); ++beam) {
            const auto [toLight, shadows] = beams[beam];
            if (glm::dot(matter_[i].normal, toLight) < 0) continue;
            const Vec3 passing = shadows ? space_->passing({matter_[i].position, toLight}, infinity) : Vec3(1);
            colors.at(i)[beam] = glm::packUnorm4x8({passing, 0});
        }
    });
    store(frame.recorder, unshadowed, colors, VK_FORMAT_R32G32B32A32_UINT);
}

}  // namespace airlight
