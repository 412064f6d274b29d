// A test that runs in the reference, in `final` and in `realtime`, each with its own allowance.
#pragma once

#include <airlight/reference.h>

#include "support/rendering.h"

namespace airlight::test {

class EveryQuality : public RenderTest, public testing::WithParamInterface<Quality> {
protected:
    /// How far a closed form may be missed, as a share of it.
    static double allowance() {
        if (GetParam() == Quality::Reference) return 0.02;
        return GetParam() == Quality::Final ? 0.03 : 0.05;
    }

    Shot traced(int samples) const {
        Scene copy = scene;
        copy.render.quality = Quality::Reference;
        copy.render.samples = samples;
        return {unwrap(unwrap(Reference::create(copy)).render(PictureContent::Radiance))};
    }

    /// A device takes its default number of samples.
    Shot draw(int referenceSamples = 256) {
        if (GetParam() == Quality::Reference) return traced(referenceSamples);
        scene.render.quality = GetParam();
        scene.render.samples.reset();
        return {unwrap(renderer.render(scene, PictureContent::Radiance))};
    }

    void look(Vec3 from, Vec3 at, double fov = 2) { scene.camera = {.position = from, .lookAt = at, .fov = fov}; }

    Scene scene = darkScene({16, 16});
};

inline auto everyQuality() { return testing::Values(Quality::Reference, Quality::Final, Quality::Realtime); }

inline std::string nameOfQuality(const testing::TestParamInfo<Quality>& info) {
    if (info.param == Quality::Reference) return "reference";
    return info.param == Quality::Final ? "final" : "realtime";
}

const Material whitePaint{.shading = Shading::Lambert, .baseColor = {}};

}  // namespace airlight::test
