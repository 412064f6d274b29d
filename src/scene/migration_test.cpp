#include <airlight/assets.h>
#include <airlight/scene_file.h>
#include <gmock/gmock.h>

#include <random>

#include "core/text.h"
#include "scene/tables.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

Scene momentAt(Scene scene, int frame) {
    scene.render.frame = frame;
    return unwrap(momentOf(scene, {}));
}

std::map<std::string, Numbers> numbersOf(Scene scene) {
    std::map<std::string, Numbers> found;
    forEachValue(recordOf(scene), [&](const Slot& slot, const std::string& key) {
        const Value value = slot.field->get(slot.record.object);
        Numbers numbers = std::holds_alternative<Numbers>(value) ? std::get<Numbers>(value) : Numbers();
        if (const auto* number = std::get_if<double>(&value)) numbers = {*number};
        const auto* text = std::get_if<std::string>(&value);
        if (slot.field->kind == FieldKind::Path && !text->empty()) {
            found[key + " " + fs::weakly_canonical(*text).string()];
        } else if (numbers.empty()) {
            found[key + " " + formatValue(value)];
        }
        for (const double number : numbers) {
            // Whole turns make no difference.
            if (slot.field->unitName == "deg") found[key].push_back(std::cos(glm::radians(number)));
            found[key].push_back(slot.field->unitName == "deg" ? std::sin(glm::radians(number)) : number);
        }
    });
    return found;
}

TEST(Format2, ScenesOfTheFirstReleaseStandAsItFrozeThem) {
    const fs::path saved = fs::path(AIRLIGHT_SOURCE_DIR) / "tests/compatibility/saved";
    int compared = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(saved / "frozen")) {
        const fs::path& file = entry.path();
        const std::vector<std::string> name = split(file.filename().string(), '.');
        Warnings warnings;
        const Scene scene = unwrap(loadScene(saved / (name[0] + ".toml"), warnings));
        auto now = numbersOf(momentAt(scene, std::stoi(name[1])));
        for (const auto& [key, numbers] : numbersOf(unwrap(loadScene(file, warnings)))) {
            ASSERT_TRUE(now.contains(key)) << file << ": " << key;
            EXPECT_THAT(now[key], testing::Pointwise(testing::DoubleNear(1e-7), numbers)) << file << ": " << key;
        }
        ++compared;
    }
    EXPECT_EQ(compared, 12);
}

TEST(Format2, AnglesMoveAsWrittenAndThoseOfFormat1AsTheyDid) {
    const std::string keys = R"(shape = [{}]
        key = [{frame = 1, sun.azimuth = 80, shape.0.rotation = [0, 0, 0], camera.roll = 0},
               {frame = 5, sun.azimuth = 280, shape.0.rotation = [0, 360, 90], camera.roll = 350}])";
    for (const char* head : {"", "format = 2\n"}) {
        const Scene middle = momentAt(sceneFrom(head + keys), 3);
        EXPECT_EQ(middle.sun->azimuth, 180);
        EXPECT_EQ(middle.shapes[0].rotation, Vec3(0, 180, 45));
        EXPECT_EQ(middle.camera.roll, 175);
    }
    const Scene middle = momentAt(sceneFrom("format = 1\n" + keys), 3);
    EXPECT_EQ(middle.sun->azimuth, 0);
    EXPECT_EQ(middle.shapes[0].rotation, Vec3(0, 0, 45));
    EXPECT_EQ(middle.camera.roll, -5);
}

TEST(Format2, AnyAnglesOfFormat1TakeTheShortWay) {
    std::mt19937 dice(1);
    for (const char* track : {"place.north", "place.longitude"}) {
        // It circles the globe several times, and its keyframes are out of order.
        std::vector<double> angles{0};
        while (angles.size() < 20)
            angles.push_back(std::remainder(angles.back() + static_cast<double>(dice() % 220) - 50, 360));
        std::string text = "format = 1\n";
        for (std::size_t i = angles.size(); i-- > 0;)
            text += fmt::format("[[key]]\nframe = {}\n{} = {}\n", 4 * i, track, angles[i]);
        const Scene scene = sceneFrom(text);
        for (int frame = 0; frame < 76; ++frame) {
            const double from = angles[frame / 4];
            const double expected = from + ((frame % 4) / 4.0 * std::remainder(angles[(frame / 4) + 1] - from, 360));
            const Place place = *momentAt(scene, frame).place;
            EXPECT_NEAR(std::remainder(place.longitude.value_or(place.north) - expected, 360), 0, 1e-3) << frame;
        }
    }
}

TEST(Format2, TexturesOfFormat1KeepTheFactorsThatTheyHad) {
    const std::string old = R"(format = 1
[[shape]]
material.texture = "a.png"
[[shape]]
material = { metal_rough_texture = "a.png", texture = "a.png", base_color = [0.5, 0.5, 0.5], roughness = 0.2 }
)";
    const Scene scene = sceneFrom(old);
    for (const Shape& shape : scene.shapes) EXPECT_EQ(shape.material.baseColor, Color::grey(0.5));
    EXPECT_EQ(scene.shapes[1].material.metallic, 0);
    EXPECT_EQ(scene.shapes[1].material.roughness, 0.2);
    EXPECT_EQ(sceneFrom(unwrap(formatScene(scene, "scene.toml", old))), scene);
    Warnings warnings;
    EXPECT_EQ(parseScene(old + "size = 0\n", "a.toml", warnings).error().line, 6);
}

TEST(Format2, TheGroundOfFormat1StaysPlain) {
    EXPECT_EQ(sceneFrom("format = 1\nground = { enabled = true }\n").ground.pattern, 0);
    EXPECT_EQ(sceneFrom("format = 2\nground = { enabled = true }\n").ground.pattern, std::nullopt);
}

TEST(Format2, TerrainOfFormat1StaysWhereItWasUnderATurnedNorth) {
    const std::string keys = "terrain.seed = 2\nplace = { city = \"Oslo\", north = 30 }\n";
    EXPECT_FALSE(sceneFrom("format = 1\n" + keys).terrain->followsNorth);
    EXPECT_TRUE(sceneFrom("format = 2\n" + keys).terrain->followsNorth);
}

TEST(Format2, AMigratedFileIsSavedWithItsCommentsAndStyle) {
    const std::string old = R"(# Dusk
format = 1  # old
sun.color = [255, 200, 100]

[[light]]
lumens = 1256.6370614359173  # hall
ies = "a.ies"

[[light]]
lumens = 800

[[key]]
frame = 1
"light.0.lumens" = 0  # off
light.1.lumens = 5
sun.azimuth = 80

[[key]]
frame = 9
light.0 = { lumens = 12.566370614359172 }
sun.azimuth = 280  # west
)";
    const std::string saved = unwrap(formatScene(sceneFrom(old), "scene.toml", old));
    EXPECT_EQ(saved, R"(# Dusk
format = 2  # old
sun.color = [255.0, 200.0, 100.0]

[[light]]
intensity = 100  # hall
ies = "a.ies"

[[light]]
lumens = 800

[[key]]
frame = 1
"light.0.intensity" = 0  # off
light.1.lumens = 5
sun.azimuth = 80

[[key]]
frame = 9
light.0 = { intensity = 1 }
sun.azimuth = -80  # west
)");
    EXPECT_EQ(sceneFrom(saved), sceneFrom(old));
}

}  // namespace
}  // namespace airlight::test
