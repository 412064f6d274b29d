#include "render/indirect/web_store.h"

#include <tbb/parallel_for.h>

#include <glm/gtc/packing.hpp>

#include "optics/air_optics.h"
#include "render/fog/fog_column.h"
#include "render/sky/air_bands.h"

namespace airlight {
namespace {

/// A thumbnail cannot show what a whole web holds, but under a quarter of one lets daylight through walls.
web::Budget budgetOf(const Setting& setting) {
    constexpr std::array<web::Budget, 3> byQuality{
        {{1200, 0.1, 80'000}, {8000, 0.03, 1'000'000}, {14'000, 0.02, 2'000'000}}};
    const web::Budget whole = byQuality.at(static_cast<std::size_t>(setting.quality));
    const double share = std::clamp(setting.size.width / 320.0 * setting.size.height / 180, 0.25, 1.0);
    return {static_cast<int>(whole.cells * share), whole.finestAngle, static_cast<int>(whole.rays * share)};
}

template <class Texel>
void store(gpu::Recorder& recorder, gpu::Image& image, const web::Table<Texel>& table, VkFormat format) {
    recorder.fill(image, {shared::tableWidth, table.rows(), table.fields(), gpu::ImageShape::Array, format, 0},
                  table.texels());
}

/// Only `final` follows noise, so wind alone needs no new web in a moving picture. Light that crosses many wisps
/// before it turns meets only their mean, and the same goes for fine octaves.
std::vector<web::TurningFog> turningFogsOf(const Setting& setting) {
    std::vector<web::TurningFog> fogs;
    for (const PlacedFog& fog : setting.fogs) {
        PlacedFog& kept = fogs.emplace_back(fog, forwardShare(fog, setting)).fog;
        if (fog.noise && setting.quality == Quality::Final && fullExtinction(fog) * fog.noise->scale > 0.5) {
            kept.noise->octaves = std::min(fog.noise->octaves, 2);
            continue;
        }
        kept.noise.reset();
        kept.drift = Vec3(0);
    }
    if (const std::optional<double> top = lowHazeTopOf(setting)) {
        Fog haze{.kind = FogKind::Height};
        haze.extinction = opticsOf(setting.sky).aerosol[2] / 1000;
        haze.albedo = Color::grey(setting.sky.aerosolAlbedo);
        haze.anisotropy = setting.sky.aerosolAnisotropy;
        haze.height = -setting.altitude;
        haze.scaleHeight = 1000 * AirOptics::aerosolHeight;
        if (haze.extinction > 0) fogs.push_back({PlacedFog(haze), 0, *top});
    }
    return fogs;
}

}  // namespace

TracedStage::TracedStage(std::shared_ptr<const Stage> of)
    : stage(std::move(of)), rays(*stage, (stage->meshBounds.empty() ? stage->bounds : stage->meshBounds).centre()) {}

bool WebStore::update(gpu::Recorder& recorder, const Setting& setting,
                      const std::shared_ptr<const TracedStage>& traced) {
    const std::optional<double> groundHeight = setting.ground ? std::optional(setting.ground->height) : std::nullopt;
    if (!inputs_ || inputs_->traced != traced || inputs_->ground != setting.ground)
        matter_ = web::matterOf(*traced->stage, groundHeight);
    Inputs inputs{traced,
                  setting.ground,
                  turningFogsOf(setting),
                  setting.shading,
                  web::regionOf(setting, traced->rays, matter_),
                  setting.wholeView && inputs_ ? inputs_->budget : budgetOf(setting),
                  setting.features.indirect != 0};
    if (inputs == inputs_) return false;
    map_.reset();
    space_ = std::make_unique<web::Space>(
        web::Space{*traced->stage, traced->rays, inputs.ground, web::FogFlights(inputs.fogs), inputs.shading});
    emitters_ = std::make_unique<web::Emitters>(*space_, inputs.bounces);
    web::Web woven = web::weave(*space_, *emitters_, inputs.region, inputs.budget, inputs.bounces);
    // Each table goes as soon as it is uploaded, which keeps the peak of memory down.
    store(recorder, probeLinks, std::exchange(woven.probeLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(recorder, siteLinks, std::exchange(woven.siteLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(recorder, sites, woven.siteFields, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(recorder, emitted, woven.emitted, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(recorder, hanging, woven.hanging, VK_FORMAT_R32_UINT);
    store(recorder, smoothing, woven.smoothing, VK_FORMAT_R32_UINT);
    store(recorder, cells, woven.cells, VK_FORMAT_R32G32B32A32_UINT);
    if (setting.quality == Quality::Final) map_ = std::move(woven.map);
    spots_.clear();
    spots_.reserve(woven.sites.size());
    for (const web::Matter& site : woven.sites) spots_.push_back({site.position, site.normal});
    inputs_ = std::move(inputs);
    shadowed_ = {};
    return true;
}

/// By rays, as the cascades are fine only where the camera looks.
void WebStore::shadow(const Frame& frame) {
    std::vector<std::pair<Vec3, bool>> beams;
    for (const Beam& beam : frame.setting.beams) beams.emplace_back(beam.toLight, beam.shadows);
    if (!shadowed_.changedTo(beams)) return;
    web::Table<glm::uvec4> colors(spots_.size(), 1);
    tbb::parallel_for(std::size_t{shared::blackSite}, spots_.size(), [&](std::size_t i) {
        for (int beam = 0; beam < std::ssize(beams); ++beam) {
            const auto [toLight, shadows] = beams[beam];
            if (glm::dot(Vec3(spots_[i].normal), toLight) < 0) continue;
            const Vec3 passing = shadows ? space_->passing({spots_[i].position, toLight}, infinity) : Vec3(1);
            colors.at(i)[beam] = glm::packUnorm4x8({passing, 0});
        }
    });
    store(frame.recorder, unshadowed, colors, VK_FORMAT_R32G32B32A32_UINT);
}

}  // namespace airlight
