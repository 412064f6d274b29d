// A renderer that lives through edits ends up where a fresh one starts.
#include <airlight/scene_file.h>

#include <random>

#include "support/gltf_builder.h"
#include "support/moved_room.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class LiveEdits : public RenderTest {
protected:
    LiveEdits() {
        const int leaves = model_.texture({2, 1}, {0, 200, 0, 255, 0, 200, 0, 0});
        const Json masked{{"alphaMode", "MASK"}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", leaves}}}}}};
        model_.rootNode({{"mesh", model_.mesh(model_.square(masked))}});
        model_.rootNode({{"mesh", model_.mesh(model_.square(Json::object()))}, {"translation", {0, 0, -2}}});
        scene.models = {{.file = model_.write()}};
    }

    void edit() {
        const auto number = [&](double low, double high) { return low + ((high - low) * (rng_() % 1000) / 1000); };
        const auto place = [&] { return Vec3{number(-3, 3), number(0, 2), number(-3, 3)}; };
        // An edit may add a shape, which moves them all.
        const auto shape = [&, index = rng_() % scene.shapes.size()]() -> Shape& { return scene.shapes[index]; };
        const std::vector<std::function<void()>> edits{
            [&] { shape().position = place(); },
            [&] { shape().rotation.y = number(0, 360); },
            [&] { shape().kind = shape().kind == ShapeKind::Box ? ShapeKind::Sphere : ShapeKind::Box; },
            [&] { shape().material.baseColor = {number(0, 1), 0.5, number(0, 1)}; },
            [&] { shape().material.opacity = shape().material.opacity == 1 ? 0.5 : 1; },
            [&] { shape().material.shadows = !shape().material.shadows; },
            [&] { shape().hidden = !shape().hidden; },
            [&] { scene.shapes.insert(scene.shapes.begin(), {.position = place()}); },
            [&] { scene.models[0].position = place(); },
            [&] { scene.models[0].scale.x *= -1; },
            [&] { scene.lights[0].position = place() + Vec3(0, 2, 0); },
            [&] { scene.fogs[0].visibility = number(20, 60); },
            [&] { scene.sun->azimuth = number(0, 360); },
            [&] { *scene.camera.position += place() / 3.0; },
        };
        edits[count_++ % edits.size()]();
        edits[rng_() % edits.size()]();
    }

    void refineFully() {
        while (renderer.samplesDone() < renderer.samplesWanted()) unwrap(renderer.refine());
    }

    static Shot fresh(const Scene& scene) {
        return {unwrap(unwrap(Renderer::create()).render(scene, PictureContent::Radiance))};
    }

    Scene scene = sceneFrom(R"(
        render = { size = [48, 27], samples = 2 }
        camera = { position = [0, 3, 9], look_at = [0, 0.5, 0] }
        sun = { azimuth = 40, elevation = 30, illuminance = 300 }
        ground = { enabled = true, height = -1 }
        shape = [{ position = [-2, 0, 0] }, { kind = "sphere", position = [2, 0, 1] }]
        light = [{ position = [0, 3, 1] }]
        fog = [{ visibility = 40 }])");

private:
    GltfBuilder model_;
    std::mt19937 rng_{1};
    std::size_t count_ = 0;
};

TEST_F(LiveEdits, LeaveFinalWithTheBitsOfAFreshLoad) {
    for (int step = 0; step < 14; ++step) {
        edit();
        SCOPED_TRACE(unwrap(formatScene(scene, "scene.toml")));
        Scene moving = scene;
        moving.render.quality = step % 2 == 0 ? Quality::Realtime : Quality::Draft;
        unwrap(renderer.setScene(moving));
        unwrap(renderer.refine());
        ASSERT_TRUE(unwrap(renderer.render(scene, PictureContent::Radiance)).radiance == fresh(scene).radiance) << step;
    }
}

TEST_F(LiveEdits, KeepTheSunOutOfARoomThatIsBeingMoved) { EXPECT_LT(lightInAMovedRoom(renderer), 1.25); }

TEST_F(LiveEdits, LeaveNothingInRealtimeOnceItIsRefined) {
    scene.render.quality = Quality::Realtime;
    for (const int samples : {4, 16}) {
        scene.render.samples = samples;
        for (int step = 0; step < 3; ++step) {
            scene.shapes[0].position.x += 0.3;
            scene.fogs[0].visibility += 1;
            unwrap(renderer.setScene(scene, PictureContent::Radiance));
            unwrap(renderer.refine());
        }
        refineFully();
        // Its first sample's paths are other than a fresh load's.
        EXPECT_LT(difference({unwrap(renderer.picture())}, fresh(scene)), 0.01) << samples;
    }
}

}  // namespace
}  // namespace airlight::test
