#include "scene/timeline.h"

#include <airlight/assets.h>
#include <airlight/scene_file.h>

#include <random>

#include "support/rendering.h"

namespace airlight::test {
namespace {

TEST(Timeline, AFrameNeedsFewKeyframesAndComesOutTheSame) {
    std::mt19937 dice(1);
    Scene scene{.shapes = {{}}, .place = Place{.latitude = 50, .longitude = 0, .zone = "UTC"}};
    scene.keys.push_back({.frame = -3, .values = {{"place.time", "2026-03-21 01:00"}}});
    for (int i = 0; i < 200; ++i) {
        Keyframe key{.frame = 0.3 * i, .ease = static_cast<Ease>(dice() % 3)};
        const auto number = static_cast<double>(dice() % 20);
        key.values["shape.0.position"] = std::vector<double>{number, 0, 0};
        if (dice() % 9 == 0) key.values["exposure.compensation"] = number;
        if (dice() % 9 == 0)
            key.values["place.time"] = fmt::format("{}{}:00", i > 90 && i < 120 ? "2026-06-01 " : "", number);
        scene.keys.push_back(key);
    }
    std::ranges::shuffle(scene.keys, dice);
    const Timeline timeline(scene);
    for (int frame = -5; frame < 65; frame += 3) {
        scene.render.frame = frame;
        const Scene expected = unwrap(momentOf(scene, {}));
        EXPECT_LE(timeline.during(frame, frame).keys.size(), 18);
        for (Scene part : {timeline.during(frame, frame), timeline.during(frame - 9, frame + 2)}) {
            part.render.frame = frame;
            EXPECT_EQ(unwrap(momentOf(part, {})), expected) << frame;
        }
    }
}

TEST(Timeline, ABadTimeIsNamedByItsFrame) {
    Scene scene{.place = Place{.latitude = 80, .longitude = 0, .zone = "UTC"}};
    for (int frame = 0; frame < 100; ++frame) {
        scene.keys.push_back(
            {.frame = 1.0 * frame, .values = {{"place.time", frame == 90 ? "2026-06-21 sunset" : "2026-06-21 12:00"}}});
    }
    Scene part = Timeline(scene).during(90, 90);
    part.render.frame = 90;
    EXPECT_EQ(momentOf(part, {}).error().key, "place.time at frame 90");
}

TEST(Timeline, ThousandsOfKeyframesSurviveASave) {
    Scene scene;
    for (int frame = 0; frame < 3000; ++frame)
        scene.keys.push_back({.frame = 1.0 * frame, .values = {{"sun.azimuth", 1.0 * frame}}});
    EXPECT_EQ(sceneFrom(unwrap(formatScene(scene, "a.toml"))), scene);
}

}  // namespace
}  // namespace airlight::test
