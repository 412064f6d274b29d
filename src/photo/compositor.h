// One photograph at a time: its depth is repaired once, and then any number of fogs are laid over it.
#pragma once

#include "photo/analysis/blending.h"
#include "photo/analysis/depth_repair.h"
#include "photo/stage_clock.h"
#include "render/scene_fog.h"

namespace airlight {

class FogCompositor {
public:
    FogCompositor(Assets assets, DeviceOptions device) : assets_(std::move(assets)), device_(std::move(device)) {}

    /// The photograph's colours must outlive the calls that follow.
    void prepare(const Photo& photo, bool premultiplied, const DepthHints& hints, const PhotoFogOptions& options,
                 Warnings& warnings);

    /// The options may differ from prepare()'s in the fog's thickness. `into` gives the sample type.
    void fog(const PhotoFogOptions& options, SampleEncoding wanted, Pixels& into, Warnings& warnings);

    bool photoIsLinear() const { return encoding_.linear; }
    const Lens& lens() const { return lens_; }
    const DepthSummary& depthSummary() const { return summary_; }
    std::vector<float> depthMetres() const;

    // Of the last fog.
    std::vector<float> transmittanceRgb() const;
    Color airlight() const { return airlight_; }
    std::optional<double> white() const { return white_; }

    StageClock clock;

private:
    Lens chooseLens(const PhotoFogOptions& options, Warnings& warnings) const;
    Color photoAirlight(const PhotoFogOptions& options);
    void findSceneLayers(const PhotoFogOptions& options, Warnings& warnings);

    Assets assets_;
    DeviceOptions device_;
    std::unique_ptr<SceneFog> sceneFog_;

    PixelView photo_;
    SampleEncoding encoding_;
    Lens lens_;
    LazyGuide guide_;
    DepthRepair repair_;
    DepthSummary summary_;
    std::optional<Color> estimate_;

    FogLayers layers_;  ///< Even fog has one transmittance a pixel, and no inscatter.
    Color airlight_;
    std::optional<double> white_;
};

}  // namespace airlight
