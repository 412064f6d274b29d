#include "render/indirect/web_store.h"

#include <tbb/parallel_for.h>

#include <glm/gtc/packing.hpp>

#include "render/fog/fog_column.h"

namespace airlight {
namespace {

constexpr std::array<web::Budget, 3> budgetsByQuality{{{900, 0.2, 80'000}, {6000, 0.05, 1'000'000}, {16'000, 0.03, 3'500'000}}};

template <class Texel>
void store(gpu::Recorder& recorder, gpu::Image& image, const web::Table<Texel>& table, VkFormat format) {
    recorder.fill(image, {shared::tableWidth, table.rows(), table.fields(), gpu::ImageShape::Array, format, 0}, table.texels());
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
    return fogs;
}

}  // namespace

TracedStage::TracedStage(std::shared_ptr<const Stage> of)
    : stage(std::move(of)), rays(*stage, (stage->meshBounds.empty() ? stage->bounds : stage->meshBounds).centre()) {}

bool WebStore::update(const Frame& frame, const std::shared_ptr<const TracedStage>& traced) {
    const Setting& setting = frame.setting;
    Inputs inputs{traced,          setting.ground,
                  turningFogsOf(setting), setting.shading,
                  web::regionOf(setting, traced->rays), setting.quality,
                  setting.features.indirect != 0};
    if (inputs == inputs_) return false;
    web::Web woven = web::weave(inputs.space(), inputs.region, budgetsByQuality.at(static_cast<std::size_t>(setting.quality)), inputs.bounces);
    if (getenv("WEB")) fprintf(stderr, "side %g focus %g %g %g w %g probes %d rays %d sites %zu powers %d cells %d\n", inputs.region.side, inputs.region.focus.x, inputs.region.focus.y, inputs.region.focus.z, inputs.region.focusWidth, woven.probeLinks.rows()*256, woven.probeLinks.fields()*2, woven.sites.size(), woven.siteLinks.fields()/4, woven.cells.rows()*256/9);
    // Each table goes as soon as it is uploaded, which keeps the peak of memory down.
    store(frame.recorder, probeLinks, std::exchange(woven.probeLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(frame.recorder, siteLinks, std::exchange(woven.siteLinks, {}), VK_FORMAT_R32G32B32A32_UINT);
    store(frame.recorder, sites, woven.siteFields, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(frame.recorder, emitted, woven.emitted, VK_FORMAT_R32G32B32A32_SFLOAT);
    store(frame.recorder, neighbours, woven.neighbours, VK_FORMAT_R32G32B32A32_SINT);
    store(frame.recorder, cells, woven.cells, VK_FORMAT_R32G32B32A32_UINT);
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
    const web::Space space = inputs_->space();
    web::Table<glm::uvec4> colors(matter_.size(), 1);
    tbb::parallel_for(std::size_t{shared::blackSite}, matter_.size(), [&](std::size_t i) {
        for (int beam = 0; beam < std::ssize(beams); ++beam) {
            const auto [toLight, shadows] = beams[beam];
            if (glm::dot(matter_[i].normal, toLight) < 0) continue;
            const Vec3 passing = shadows ? space.passing({matter_[i].position, toLight}, infinity) : Vec3(1);
            colors.at(i)[beam] = glm::packUnorm4x8({passing, 0});
        }
    });
    store(frame.recorder, unshadowed, colors, VK_FORMAT_R32G32B32A32_UINT);
}

}  // namespace airlight
