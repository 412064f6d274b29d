#include <algorithm>
#include <cmath>

#include "dropins/rig.h"

namespace airlight::test {
namespace {

/// As in probes/lights.glsl.
struct LightCase {
    dropin::Light light{};
    dropin::Material material{};
    dropin::Float3 position{};
    float visibility = 1;
    dropin::PaddedFloat3 normal{{0, 1, 0}};
    dropin::PaddedFloat3 toEye{{0, 1, 0}};
};

LightCase randomLightCase(Dice& dice) {
    return {
        {.position = dice.point(-4, 4),
         .range = dice.below(2) == 0 ? 0 : dice.between(3, 12),
         .direction = dice.direction(),
         .spotExponent = dice.between(0, 6),
         .attenuation = dice.below(4) == 0 ? dropin::Float3{} : narrow(wide(dice.point(0.5, 1)) * Vec3(1, 0.2, 0.05)),
         .kind = static_cast<dropin::LightKind>(dice.below(4)),
         .ambient = dice.point(0, 0.3F),
         .diffuse = dice.point(0, 1),
         .specular = dice.point(0, 1)},
        {dice.point(0, 1), static_cast<dropin::Shading>(dice.below(4)), dice.point(0, 1),
         static_cast<float>(dice.below(3)), dice.point(0, 1), dice.between(1, 24)},
        dice.point(-4, 4),
        dice.between(0, 1),
        {dice.direction()},
        {dice.direction()}};
}

/// For each unit of light that arrives.
Vec3 textbookReflection(const LightCase& c, Vec3 l) {
    const dropin::Material& material = c.material;
    const Vec3 n = wide(c.normal.value);
    const Vec3 v = wide(c.toEye.value);
    const double nl = glm::dot(n, l);
    const Vec3 diffuse = wide(c.light.diffuse) * wide(material.diffuse);
    if (material.shading == dropin::Shading::HalfLambert) {
        const double shadowed = glm::smoothstep(0.0, 0.35, nl) * (1.0 - c.visibility);
        return diffuse * std::pow((nl + 1) / 2, material.wrapPower == 0 ? 1.0 : material.wrapPower) * (1 - shadowed);
    }
    if (nl <= 0) return Vec3(0);
    double cosine = 0;
    if (material.shading == dropin::Shading::Phong) cosine = glm::dot((2 * nl * n) - l, v);
    if (material.shading == dropin::Shading::BlinnPhong) cosine = glm::dot(n, glm::normalize(l + v));
    const double highlight = std::pow(std::max(cosine, 0.0), material.shininess);
    return ((diffuse * nl) + (wide(c.light.specular) * wide(material.specular) * highlight)) * double{c.visibility};
}

Vec3 textbookColor(const LightCase& c) {
    const dropin::Light& light = c.light;
    const Vec3 ambient = wide(light.ambient) * wide(c.material.ambient);
    if (light.kind == dropin::LightKind::Directional) return ambient + textbookReflection(c, -wide(light.direction));
    const double d = glm::distance(wide(light.position), wide(c.position));
    if (light.kind == dropin::LightKind::Off || (light.range > 0 && d > light.range)) return Vec3(0);
    const Vec3 l = (wide(light.position) - wide(c.position)) / d;
    const Vec3 a = wide(light.attenuation);
    const Vec3 color = ambient + (textbookReflection(c, l) / (a == Vec3(0) ? 1 : a.x + (a.y * d) + (a.z * d * d)));
    if (light.kind == dropin::LightKind::Point) return color;
    return color * std::pow(std::max(glm::dot(-l, wide(light.direction)), 0.0), light.spotExponent);
}

class ClassicLights : public DropInTest {
protected:
    /// A white light at this angle from the normal, on a white surface that is seen from straight above.
    static LightCase litFrom(double degrees, dropin::Shading shading) {
        constexpr dropin::Float3 white{1, 1, 1};
        const double angle = glm::radians(degrees);
        return {{.direction = narrow({std::sin(angle), -std::cos(angle), 0}),
                 .kind = dropin::LightKind::Directional,
                 .diffuse = white,
                 .specular = white},
                {.shading = shading, .diffuse = white, .specular = white, .shininess = 2}};
    }

    float shade(const LightCase& c) { return probeEach<LightCase>("lights", {c}, 1)[0].g; }
};

TEST_P(ClassicLights, MatchTheFormulasForEveryLightAndSurface) {
    Dice dice;
    std::vector<LightCase> cases;
    for (int i = 0; i < 2048; ++i) cases.push_back(randomLightCase(dice));
    const Texels answers = probeEach("lights", cases, 1);
    double worst = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const double error = gap(answers[i], {textbookColor(cases[i]), 1});
        EXPECT_LT(error, 2e-5) << "case " << i;
        worst = std::max(worst, error);
    }
    RecordProperty("worst", testing::PrintToString(worst));
}

TEST_P(ClassicLights, GiveKnownValuesAtSixtyDegreesAndFromBehind) {
    using enum dropin::Shading;
    EXPECT_NEAR(shade(litFrom(60, Lambert)), 0.5, 1e-5);
    EXPECT_NEAR(shade(litFrom(60, HalfLambert)), 0.75, 1e-5);
    EXPECT_NEAR(shade(litFrom(60, Phong)), 0.5 + 0.25, 1e-5);
    EXPECT_NEAR(shade(litFrom(60, BlinnPhong)), 0.5 + 0.75, 1e-5);
    EXPECT_EQ(shade(litFrom(120, BlinnPhong)), 0);

    LightCase inItsOwnShadow = litFrom(120, HalfLambert);
    inItsOwnShadow.visibility = 0;
    EXPECT_NEAR(shade(inItsOwnShadow), 0.25, 1e-5);
}

TEST_P(ClassicLights, StayFiniteWhereVectorsVanish) {
    EXPECT_EQ(shade({}), 0);

    LightCase opposite = litFrom(0, dropin::Shading::BlinnPhong);
    opposite.toEye.value = {0, -1, 0};
    opposite.material.shininess = 0;
    EXPECT_EQ(shade(opposite), 1);

    for (const auto kind : {dropin::LightKind::Point, dropin::LightKind::Spot}) {
        LightCase touching = litFrom(0, dropin::Shading::Phong);
        touching.light.kind = kind;
        touching.light.attenuation = {0, 0, 1};
        EXPECT_EQ(shade(touching), 0);
    }
}

AIRLIGHT_IN_BOTH_LANGUAGES(ClassicLights);

}  // namespace
}  // namespace airlight::test
