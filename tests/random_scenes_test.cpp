// Any valid scene renders, and nothing that a renderer makes outlives it.
#include <airlight/reference.h>
#include <airlight/scene_file.h>
#include <malloc.h>

#include <cstdlib>
#include <random>

#include "support/random_edits.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class RandomScenes : public RenderTest {
protected:
    /// Walks away from one scene for a few edits, and starts again, so that shaders are often those seen before.
    template <class Visit>
    void forEachScene(int count, int editsEach, const Visit& visit) {
        const Scene start = sceneFrom(R"(
            ground.enabled = true
            shape = [{kind = "sphere"}]
            light = [{kind = "spot", position = [0, 3, 0]}]
            fog = [{visibility = 20}]
        )");
        const Picker pick = [&](std::size_t choices) { return dice_() % choices; };
        Scene scene;
        for (int tried = 0, visited = 0; visited < count; ++tried) {
            ASSERT_LT(tried, 10 * count) << "Nearly every scene is refused";
            if (tried % 8 == 0) scene = start;
            for (int edit = 0; edit < editsEach; ++edit) editAtRandom(scene, pick);
            scene.render.size = {32, 18};
            scene.render.quality = Quality::Draft;
            scene.render.samples = 1;
            Warnings warnings;
            // Such as a place with no coordinates, or a camera's name that no model has.
            if (!checkScene(scene, assets_, warnings)) {
                scene = start;
                continue;
            }
            SCOPED_TRACE(unwrap(formatScene(scene, "scene.toml")));
            visit(scene, visited++);
        }
    }

    static int sceneCount(int usual) {
        const char* wanted = std::getenv("AIRLIGHT_RANDOM_SCENES");
        return wanted != nullptr ? std::stoi(wanted) : usual;
    }

private:
    std::mt19937 dice_{1};
    Assets assets_;
};

TEST_F(RandomScenes, AreFiniteAndNonNegativeInTheReference) {
    forEachScene(sceneCount(24), 8, [](Scene scene, int) {
        scene.render.classic = false;
        Reference tracer = unwrap(Reference::create(scene));
        EXPECT_TRUE(Shot{unwrap(tracer.render(PictureContent::Layers))}.finiteAndNonNegative());
    });
}

// The validation layers fail this for any Vulkan object that is left, and LeakSanitizer for any memory.
TEST_F(RandomScenes, AreFiniteAndNonNegativeOnTheDevice) {
    const int count = sceneCount(32);
    forEachScene(count, 2, [&](const Scene& scene, int index) {
        EXPECT_TRUE(shoot(scene).finiteAndNonNegative());
        const auto heap = mallinfo2();
        if (index % 200 == 0) fmt::print("frame {}: {} MiB of heap\n", index, (heap.uordblks + heap.hblkhd) >> 20U);
    });
}

}  // namespace
}  // namespace airlight::test
