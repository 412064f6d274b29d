// The tables of the sky. Each is redone only when what it depends on has changed.
#pragma once

#include "render/medium/setting.h"

namespace airlight {

class SkyPass {
public:
    void record(const Frame& frame);

    /// For air.glsl, sky_view.glsl and aerial.glsl, and the sky's light. They last for the frame.
    gpu::Bindings bindings() const;

    /// The clear sky all round the scene, as surround.glsl maps it.
    const gpu::Image& surround() const { return surround_; }

private:
    void allocate(gpu::Recorder& recorder);
    void uploadPanorama(gpu::Recorder& recorder, const Panorama* panorama);
    void recordAirTables(const Frame& frame);
    void recordSkyLight(const Frame& frame);
    gpu::Bindings air() const;
    gpu::Bindings scattering() const;

    struct Scattered {
        gpu::Image inAir, onPlanet;
    };

    Scattered scattered_, spareScattered_;
    gpu::BufferRange air_;
    gpu::Image airDepth_, skyView_, aerialLight_, aerialDepth_;
    gpu::Image surround_, reflection_, panorama_;
    gpu::Buffer skyLight_;
    Memo<std::shared_ptr<const Panorama>> uploaded_;
    Memo<std::tuple<Sky, int, int>> airInputs_;
    Memo<std::tuple<Sky, int, int, float, std::vector<float>>> skyViewInputs_;
    Memo<std::tuple<Sky, int, int, float, float, std::vector<Beam>>> skyLightInputs_;
};

}  // namespace airlight
