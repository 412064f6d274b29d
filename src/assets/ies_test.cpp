#include "assets/ies.h"

#include "assets/flat_scene.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class Ies : public testing::Test {
protected:
    /// `candela` takes a horizontal and a vertical angle.
    fs::path write(int type, Vec2 horizontal, Vec2 vertical, const std::function<double(double, double)>& candela) {
        const auto anglesIn = [](Vec2 range) {
            std::vector<double> angles;
            for (int step = 0; range.x + (5 * step) <= range.y; ++step) angles.push_back(range.x + (5 * step));
            return angles;
        };
        std::string text = fmt::format("IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 {} {} {} 2 0 0 0\n1 1 9\n",
                                       anglesIn(vertical).size(), anglesIn(horizontal).size(), type);
        for (const Vec2 range : {vertical, horizontal}) {
            for (const double angle : anglesIn(range)) text += fmt::format("{} ", angle);
        }
        for (const double across : anglesIn(horizontal)) {
            for (const double up : anglesIn(vertical)) text += fmt::format("{} ", candela(across, up));
        }
        return folder.write(fmt::format("{}.ies", ++files), text);
    }

    Light settled(const Light& light) { return illuminationOf({.lights = {light}}, {}, library).lamps.at(0); }

    double candelaToward(const Light& light, Vec3 direction) {
        const Light lamp = settled(light);
        const Vec3 local = glm::normalize(direction) * profileFrameOf(lamp);
        const long row =
            std::lround(glm::mod(std::atan2(local.y, local.x), 2 * pi) / (2 * pi) * (LightProfile::rows - 1));
        const long column = std::lround(std::acos(local.z) / pi * (LightProfile::columns - 1));
        return *lamp.intensity * library.profile(lamp.ies)->shares[(row * LightProfile::columns) + column];
    }

    ScratchFolder folder;
    AssetLibrary library;
    int files = 0;
};

TEST_F(Ies, LumensAreTheProfilesFlux) {
    const auto cosine = [](double angle) { return std::cos(glm::radians(angle)); };
    const fs::path even = write(1, {0, 0}, {0, 180}, [](double, double) { return 7; });
    EXPECT_NEAR(*settled({.lumens = 1000, .ies = even}).intensity, 1000 / (4 * pi), 0.01);
    // A cosine lobe sends out pi times its peak, however it was measured.
    for (const fs::path& lobe :
         {write(1, {0, 90}, {0, 90}, [&](double, double down) { return cosine(down); }),
          write(2, {-90, 90}, {-90, 90}, [&](double across, double up) { return cosine(across) * cosine(up); }),
          write(3, {0, 90}, {0, 90}, [&](double across, double up) { return cosine(across) * cosine(up); })})
        EXPECT_NEAR(*settled({.lumens = 1000, .ies = lobe}).intensity, 1000 / pi, 1) << lobe;
}

TEST_F(Ies, TypesAAndBHaveTheirOwnPolesAndStayLevel) {
    const auto slope = [](double across, double up) { return 1000 + across + (3 * up); };
    const fs::path typeB = write(2, {-90, 90}, {-90, 90}, slope);
    const fs::path typeA = write(3, {-90, 90}, {-90, 90}, slope);
    const double latitude = glm::degrees(std::asin(1 / std::sqrt(3.0)));
    for (const Vec3 ahead : {Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(-0.6, -0.8, 0), Vec3(0, -1, 0)}) {
        const glm::dmat3 axes = basisLookingAlong(ahead);
        const Vec3 upAndRight = ahead + axes[0] + axes[1];
        EXPECT_NEAR(candelaToward({.direction = ahead, .ies = typeB}, upAndRight), slope(latitude, 45), 0.5);
        EXPECT_NEAR(candelaToward({.direction = ahead, .ies = typeA}, upAndRight), slope(45, latitude), 0.5);
        EXPECT_EQ(candelaToward({.direction = ahead, .ies = typeA}, axes[0] - ahead), 0);
    }
    const fs::path half = write(2, {0, 90}, {-90, 90}, slope);
    EXPECT_NEAR(candelaToward({.direction = {0, 0, -1}, .ies = half}, {-1, -1, -1}), slope(latitude, -45), 0.5);
}

}  // namespace
}  // namespace airlight::test
