#include "dropins/rig.h"

namespace airlight::test {
namespace {

/// Gives each member a value of its own, and remembers them in order.
class MemberMarker {
public:
    template <class... Members>
    void operator()(Members&... members) {
        (mark(members), ...);
    }

    Texels expected;

private:
    void mark(dropin::Float3& member) {
        const auto base = static_cast<float>(expected.size() + 1);
        member = {base, base + 0.25F, base + 0.5F};
        expected.emplace_back(member.x, member.y, member.z, 0);
    }

    template <class Scalar>
    void mark(Scalar& member) {
        member = static_cast<Scalar>(expected.size() + 1);
        expected.emplace_back(expected.size() + 1, 0, 0, 0);
    }
};

/// As in probes/layout.glsl.
struct PairsOfBlocks {
    std::array<dropin::HalfSpaceFog, 2> halfSpace{};
    std::array<dropin::HeightFog, 2> height{};
    std::array<dropin::ClassicFog, 2> classic{};
    std::array<dropin::Light, 2> light{};
    std::array<dropin::Material, 2> material{};
};

using ConstantsLayout = DropInTest;

TEST_P(ConstantsLayout, ShadersReadEveryMemberWhereTheStructsPutIt) {
    MemberMarker mark;
    const auto markClassic = [&](dropin::ClassicFog& fog) {
        mark(fog.up, fog.height, fog.color, fog.density, fog.linearStart, fog.linearEnd, fog.startDistance,
             fog.heightDensity, fog.mode, fog.measure);
    };

    PairsOfBlocks blocks;
    auto& halfSpace = blocks.halfSpace[1];
    mark(halfSpace.up, halfSpace.height, halfSpace.color, halfSpace.extinction, halfSpace.ramp);
    auto& height = blocks.height[1];
    mark(height.up, height.height, height.color, height.extinction, height.scaleHeight);
    markClassic(blocks.classic[1]);
    auto& light = blocks.light[1];
    mark(light.position, light.range, light.direction, light.spotExponent, light.attenuation, light.kind, light.ambient,
         light.diffuse, light.specular);
    auto& material = blocks.material[1];
    mark(material.ambient, material.shading, material.diffuse, material.wrapPower, material.specular,
         material.shininess);

    dropin::FogPass pass;
    for (int corner = 0; corner < 4; ++corner)
        mark(pass.corners.origins[corner].value, pass.corners.rays[corner].value);
    mark(pass.depth.farValue, pass.depth.scale, pass.depth.bias, pass.depth.orthographic);
    markClassic(pass.fog);
    mark(pass.skyDistance, pass.clipYDown, pass.bottomRowFirst);

    const Texels read = probe("layout", std::as_bytes(std::span(&blocks, 1)), 1, pass);
    ASSERT_LE(mark.expected.size(), read.size());
    mark.expected.resize(read.size(), glm::vec4(0));
    for (std::size_t i = 0; i < read.size(); ++i) EXPECT_EQ(gap(read[i], mark.expected[i]), 0) << "member " << i;
}

AIRLIGHT_IN_BOTH_LANGUAGES(ConstantsLayout);

}  // namespace
}  // namespace airlight::test
