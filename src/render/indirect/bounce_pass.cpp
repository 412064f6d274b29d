#include "render/indirect/bounce_pass.h"

#include "shaders/air_share_comp.h"
#include "shaders/fog_bounce_comp.h"
#include "shaders/fog_check_comp.h"
#include "shaders/gather_comp.h"
#include "shaders/mix_probes_comp.h"
#include "shaders/pixel_blend_comp.h"
#include "shaders/pixel_light_comp.h"
#include "shaders/pixel_smooth_comp.h"
#include "shaders/relay_comp.h"
#include "shaders/site_lamps_comp.h"
#include "shaders/site_light_comp.h"
#include "shaders/surface_lookup_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

ImageSpec words(int width, int height, int layers) {
    return {width, height, layers, ImageShape::Array, VK_FORMAT_R32G32B32A32_UINT};
}

Binding table(int slot, const Image& image) { return sampled(slot, image, unfiltered); }

}  // namespace

void BouncePass::weave(Recorder& recorder, const Setting& setting, const std::shared_ptr<const Stage>& stage) {
    if (setting.features.probes == 0) return;
    if (!traced_ || traced_->stage != stage) traced_ = std::make_shared<TracedStage>(stage);
    if (webs_.at(static_cast<std::size_t>(setting.quality)).update(recorder, setting, traced_)) lampInputs_ = {};
}

void BouncePass::record(const Frame& frame, const std::shared_ptr<const Stage>& stage, const Bindings& light,
                        const Image& surround, const Bindings& gbuffer) {
    const Setting& setting = frame.setting;
    Recorder& recorder = frame.recorder;
    if (setting.features.probes == 0) {
        // Shaders still name these.
        recorder.ensure(noCells_, words(1, 1, 1));
        recorder.ensure(lookups_, words(1, 1, 2));
        if (!probes_.exists()) recorder.ensure(probes_, {.shape = ImageShape::Array});
        cells_ = &noCells_;
        data_ = recorder.upload(WebData{});
        return;
    }
    recorder.label("bounce");
    if (frame.sample == 0) weave(recorder, setting, stage);
    WebStore& web = webs_.at(static_cast<std::size_t>(setting.quality));
    cells_ = &web.cells;
    const Blocks blocks(frame);
    data_ = recorder.upload(WebData{setting.relative(web.region().corner), static_cast<float>(web.region().side),
                                    blocks.pick, blocks.side});
    if (!frame.renewsSmoothLight()) return;
    if (frame.sample == 0) {
        const bool newLamps = lampInputs_.changedTo({setting.lamps, setting.fogs, setting.quality});
        if (newLamps) {
            recorder.ensure(fromLamps_, words(tableWidth, web.sites.spec().height, 1));
            frame.compute(shaders::site_lamps_comp,
                          light + Bindings{storage(webSlot, data_), table(0, web.sites), target(1, fromLamps_)},
                          threadsFor(fromLamps_));
        }
        if (skyInputs_.changedTo({setting.beams, setting.sky, setting.altitude, setting.panorama}) || newLamps) {
            web.shadow(frame);
            lightSites(frame, web, light, surround);
            lightProbes(frame, web);
        }
    }
    recorder.label("bounce lookup");
    recorder.ensure(lookups_, words(blocks.count.x, blocks.count.y, 2));
    frame.compute(shaders::surface_lookup_comp, light + gbuffer + bindings() + Bindings{target(0, lookups_)},
                  threadsFor(lookups_));
    if (!fogChecks_.exists()) recorder.ensure(fogChecks_, {1, 1, 2, ImageShape::Array});
    if (setting.quality != Quality::Final) return;
    recorder.label("bounce rays");
    addPixelRays(frame, web.tracePixels(frame, blocks));
    if (!setting.fogs.empty()) checkFog(frame, web.traceFog(frame), light);
}

void BouncePass::checkFog(const Frame& frame, const web::FogRays& rays, const Bindings& light) {
    Recorder& recorder = frame.recorder;
    recorder.fill(fogLinks_, words(rays.cells.x, rays.cells.y, 2 * fogPoints), rays.links);
    recorder.fill(fogPoints_, {rays.cells.x, rays.cells.y, fogPointFields * fogPoints, ImageShape::Array}, rays.points);
    recorder.ensure(fogChecks_, {rays.cells.x, rays.cells.y, 2, ImageShape::Array});
    frame.compute(
        shaders::fog_check_comp,
        light + probes() + Bindings{target(0, fogChecks_), table(1, fogPoints_), table(2, glows_), table(3, fogLinks_)},
        threadsFor(fogChecks_));
}

void BouncePass::addPixelRays(const Frame& frame, const web::PixelRays& rays) {
    Recorder& recorder = frame.recorder;
    const Threads blocks = threadsFor(lookups_);
    recorder.fill(pixelLinks_, words(blocks.x, blocks.y, glossyPair + 1), rays.links);
    recorder.fill(findings_, {blocks.x, blocks.y, findingFields, ImageShape::Array}, rays.findings);
    recorder.ensure(pixelSums_, {blocks.x, blocks.y, 2, ImageShape::Array});
    recorder.ensure(pixelMeans_, pixelSums_.spec());
    recorder.ensure(spareLookups_, lookups_.spec());
    const Bindings both{storage(webSlot, data_), table(lookupsSlot, lookups_), table(1, findings_)};
    frame.compute(shaders::pixel_light_comp,
                  both + Bindings{target(0, pixelSums_), table(2, glows_), table(3, pixelLinks_)}, blocks);
    frame.compute(shaders::pixel_blend_comp, both + Bindings{target(0, pixelMeans_), table(2, pixelSums_)}, blocks);
    frame.compute(shaders::pixel_smooth_comp, both + Bindings{target(0, spareLookups_), table(2, pixelMeans_)}, blocks);
    std::swap(lookups_, spareLookups_);
}

void BouncePass::lightSites(const Frame& frame, const WebStore& web, const Bindings& light, const Image& surround) {
    Recorder& recorder = frame.recorder;
    recorder.ensure(glows_, fromLamps_.spec());
    recorder.ensure(spareGlows_, fromLamps_.spec());
    const Bindings sites{storage(webSlot, data_), table(0, web.sites)};
    frame.compute(shaders::site_light_comp,
                  light + sites +
                      Bindings{target(1, glows_), table(2, fromLamps_), table(3, web.unshadowed), sampled(4, surround)},
                  threadsFor(glows_));
    // The longest links come last, when the light has spread too far for a few of them to find most of it.
    for (int power = 0; power < web.siteLinks.spec().depth / (linksPerSite / 2); ++power) {
        std::swap(glows_, spareGlows_);
        frame.compute(shaders::relay_comp,
                      sites + Bindings{target(1, glows_), table(2, spareGlows_), table(3, web.siteLinks),
                                       storage(4, recorder.upload(power))},
                      threadsFor(glows_));
    }
}

void BouncePass::lightProbes(const Frame& frame, const WebStore& web) {
    const ImageSpec spec{tableWidth, web.emitted.spec().height, harmonicCount, ImageShape::Array};
    frame.recorder.ensure(probes_, spec);
    frame.recorder.ensure(spareProbes_, spec);
    frame.compute(shaders::gather_comp,
                  {table(0, web.emitted), target(1, probes_), table(2, glows_), table(3, web.probeLinks)},
                  threadsFor(web.probeLinks));
    for (const Image* mixes : {&web.hanging, &web.smoothing, &web.hanging}) {
        std::swap(probes_, spareProbes_);
        frame.compute(shaders::mix_probes_comp, {table(0, spareProbes_), target(1, probes_), table(2, *mixes)},
                      threadsFor(probes_));
    }
}

Bindings BouncePass::probes() const {
    return {storage(webSlot, data_), table(cellsSlot, *cells_), table(probesSlot, probes_)};
}

Bindings BouncePass::bindings() const { return probes() + Bindings{table(lookupsSlot, lookups_)}; }

std::optional<FogPass::Bounced> BouncePass::fogLight(const Frame& frame) const {
    if (frame.setting.features.probes == 0) return std::nullopt;
    return FogPass::Bounced{shaders::fog_bounce_comp, shaders::air_share_comp,
                            probes() + Bindings{table(4, fogChecks_)}};
}

}  // namespace airlight
