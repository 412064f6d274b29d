// The constant buffers of the drop-in shaders in shaders/glsl and shaders/hlsl. It needs only the standard library.
// Every struct is whole 16-byte rows, which std140 and HLSL's cbuffers pack alike. A zeroed fog or light does nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace airlight::dropin {

struct Float3 {
    float x = 0, y = 0, z = 0;
};

/// An element of a shader's array, which takes a whole row.
struct PaddedFloat3 {
    Float3 value{};
    float padding = 0;
};

struct alignas(16) HalfSpaceFog {
    Float3 up{};       ///< The plane's unit normal, which points out of the fog.
    float height = 0;  ///< The plane is where dot(up, position) equals this.
    Float3 color{};
    float extinction = 0;  ///< Per unit of length.
    float ramp = 0;        ///< With 0, density is 1 throughout. Otherwise it is depth / ramp.
    std::array<float, 3> padding{};
};

struct alignas(16) HeightFog {
    Float3 up{};       ///< A unit vector.
    float height = 0;  ///< The base: fog starts to thin where dot(up, position) passes this.
    Float3 color{};
    float extinction = 0;   ///< Per unit of length, at the base and under it.
    float scaleHeight = 0;  ///< Density falls by a factor of e over this rise. With 0, fog ends at the base.
    std::array<float, 3> padding{};
};

enum class FogMode : std::int32_t { Off, Linear, Exp, Exp2 };
enum class FogMeasure : std::int32_t { Radial, ViewDepth, Nothing };

struct alignas(16) ClassicFog {
    Float3 up{};       ///< A unit vector. Only the height term uses it.
    float height = 0;  ///< That term counts where dot(up, position) is less than this.
    Float3 color{};
    float density = 0;  ///< Of the exponential modes, per unit of length.
    float linearStart = 0;
    float linearEnd = 0;
    float startDistance = 0;  ///< Taken off the path, which clears the foreground.
    float heightDensity = 0;  ///< The path that a unit of length adds for each unit of depth under `height`.
    FogMode mode = FogMode::Off;
    FogMeasure measure = FogMeasure::Radial;
    std::array<float, 2> padding{};
};

enum class LightKind : std::int32_t { Off, Directional, Point, Spot };

struct alignas(16) Light {
    Float3 position{};
    float range = 0;     ///< Nothing farther is lit. 0 is no limit.
    Float3 direction{};  ///< The unit vector along which a directional or spot light shines.
    float spotExponent = 0;
    Float3 attenuation{};  ///< Light is divided by x + y d + z d^2 at distance d. All zero is no falloff.
    LightKind kind = LightKind::Off;
    Float3 ambient{};
    float padding0 = 0;
    Float3 diffuse{};
    float padding1 = 0;
    Float3 specular{};
    float padding2 = 0;
};

enum class Shading : std::int32_t { Lambert, HalfLambert, Phong, BlinnPhong };

struct alignas(16) Material {
    Float3 ambient{};
    Shading shading = Shading::Lambert;
    Float3 diffuse{};
    float wrapPower = 0;  ///< Half-Lambert's exponent. 0 stands for 1.
    Float3 specular{};
    float shininess = 0;
};

/// The view's bottom left, bottom right, top left and top right. A ray advances 1 along the camera's axis.
struct alignas(16) CornerRays {
    std::array<PaddedFloat3, 4> origins{};
    std::array<PaddedFloat3, 4> rays{};
};

/// scale x |stored depth - farValue| + bias is 1 / view depth, or view depth itself if orthographic.
struct alignas(16) DepthDecoding {
    float farValue = 0;
    float scale = 0;
    float bias = 0;
    std::int32_t orthographic = 0;
};

struct alignas(16) FogPass {
    CornerRays corners{};
    DepthDecoding depth{};
    ClassicFog fog{};
    float skyDistance = 0;            ///< Pixels at the far plane are fogged as if this far away. 0 spares them.
    std::int32_t clipYDown = 0;       ///< Whether y = 1 in clip space is the bottom of the view, as in Vulkan.
    std::int32_t bottomRowFirst = 0;  ///< Whether row 0 of the textures is the bottom of the view, as in OpenGL.
    float padding = 0;
};

/// A camera, in a world of either handedness. It is not sent to shaders.
struct Frustum {
    Float3 position{};
    Float3 right{}, up{}, forward{};  ///< Unit vectors.

    /// Half the picture: the tangents of half the fields of view, or lengths if orthographic.
    float halfWidth = 0, halfHeight = 0;

    /// From the axis to the picture's centre, in the same measure: for lens shift, stereo and jitter.
    float shiftRight = 0, shiftUp = 0;

    float nearPlane = 0;
    float farPlane = 0;  ///< May be infinity, unless orthographic.
    bool orthographic = false;
    bool reversedDepth = false;  ///< The near plane stores 1, and the far plane 0.
};

constexpr CornerRays cornerRays(const Frustum& view) {
    CornerRays corners;
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const float across = view.shiftRight + (corner % 2 == 0 ? -view.halfWidth : view.halfWidth);
        const float upward = view.shiftUp + (corner < 2 ? -view.halfHeight : view.halfHeight);
        const auto towardCorner = [&](Float3 from) {
            return Float3{from.x + (across * view.right.x) + (upward * view.up.x),
                          from.y + (across * view.right.y) + (upward * view.up.y),
                          from.z + (across * view.right.z) + (upward * view.up.z)};
        };
        corners.origins[corner].value = view.orthographic ? towardCorner(view.position) : view.position;
        corners.rays[corner].value = view.orthographic ? view.forward : towardCorner(view.forward);
    }
    return corners;
}

constexpr DepthDecoding depthDecoding(const Frustum& view) {
    const float atNear = view.orthographic ? view.nearPlane : 1 / view.nearPlane;
    const float atFar = view.orthographic ? view.farPlane : 1 / view.farPlane;
    return {view.reversedDepth ? 0.0F : 1.0F, atNear - atFar, atFar, view.orthographic ? 1 : 0};
}

template <class Block>
constexpr bool hasRows(std::size_t rows) {
    return sizeof(Block) == 16 * rows && std::is_standard_layout_v<Block> && std::is_trivially_copyable_v<Block>;
}

static_assert(hasRows<HalfSpaceFog>(3) && offsetof(HalfSpaceFog, color) == 16 && offsetof(HalfSpaceFog, ramp) == 32);
static_assert(hasRows<HeightFog>(3) && offsetof(HeightFog, color) == 16 && offsetof(HeightFog, scaleHeight) == 32);
static_assert(hasRows<ClassicFog>(4) && offsetof(ClassicFog, color) == 16 && offsetof(ClassicFog, mode) == 48);
static_assert(hasRows<Light>(6) && offsetof(Light, kind) == 44 && offsetof(Light, specular) == 80);
static_assert(hasRows<Material>(3) && offsetof(Material, diffuse) == 16 && offsetof(Material, specular) == 32);
static_assert(hasRows<FogPass>(14) && offsetof(FogPass, fog) == 144 && offsetof(FogPass, skyDistance) == 208);

}  // namespace airlight::dropin
