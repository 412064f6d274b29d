#include "trace/surface_point.h"

#include <cmath>

#include "assets/terrain/land_cover.h"
#include "core/color.h"

namespace airlight {
namespace {

int wrapped(double texel, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp) return static_cast<int>(glm::clamp(texel, 0.0, size - 1.0));
    const double period = wrap == Wrap::Mirror ? 2 * size : size;
    const auto place = static_cast<int>(glm::clamp(glm::mod(texel, period), 0.0, period - 1));
    return place < size ? place : (2 * size) - 1 - place;
}

}  // namespace

glm::dvec4 sampled(const Bitmap& bitmap, const TextureSampling& sampling, Vec2 uv, bool srgb) {
    static const auto levels = [] {
        std::array<double, 256> table{};
        for (std::size_t code = 0; code < table.size(); ++code)
            table.at(code) = linearFromSrgb(static_cast<double>(code) / 255);
        return table;
    }();
    const auto at = [&](Vec2 texel) {
        const std::size_t row = wrapped(texel.y, bitmap.size.height, sampling.wrapV);
        const std::uint8_t* rgba =
            &bitmap.rgba[4 * ((row * bitmap.size.width) + wrapped(texel.x, bitmap.size.width, sampling.wrapU))];
        if (srgb) return glm::dvec4(levels[rgba[0]], levels[rgba[1]], levels[rgba[2]], rgba[3] / 255.0);
        return glm::dvec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 255.0;
    };
    const Vec2 place = std::isfinite(uv.x + uv.y) ? uv * Vec2(bitmap.size.width, bitmap.size.height) : Vec2(0);
    if (sampling.nearest) return at(glm::floor(place));
    const Vec2 low = glm::floor(place - 0.5);
    const Vec2 share = place - 0.5 - low;
    return glm::mix(glm::mix(at(low), at(low + Vec2(1, 0)), share.x),
                    glm::mix(at(low + Vec2(0, 1)), at(low + 1.0), share.x), share.y);
}

namespace {

Vec2 uvOf(const Texture& texture, glm::vec4 sets) {
    return texture.uvTransform * (texture.uvSet == 0 ? glm::vec3(sets.x, sets.y, 1) : glm::vec3(sets.z, sets.w, 1));
}

Vec3 unitOr(Vec3 vector, Vec3 otherwise) {
    const double length = glm::length(vector);
    return length > 1e-150 && std::isfinite(length) ? vector / length : otherwise;
}

struct Triangle {
    glm::dmat3 axes, corners;
    std::array<const VertexAttributes*, 3> vertices;
    glm::vec3 weights;

    template <class Value>
    Value blend(Value VertexAttributes::* member) const {
        return vertices[0]->*member * weights.x + vertices[1]->*member * weights.y + vertices[2]->*member * weights.z;
    }
};

/// Without tangents, the frame comes from how the UVs run across the face. glTF's green points against v.
glm::dmat3 tangentFrameOf(const Triangle& triangle, const Texture& map, Vec3 normal) {
    const glm::vec4 given = triangle.blend(&VertexAttributes::tangent);
    const auto uvStep = [&](int corner) {
        return uvOf(map, triangle.vertices.at(corner)->uv) - uvOf(map, triangle.vertices[0]->uv);
    };
    const glm::dmat2x3 alongUv =
        glm::dmat2x3(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]) *
        glm::inverse(glm::dmat2(uvStep(1), uvStep(2)));
    const Vec3 alongU = given.w != 0 ? triangle.axes * Vec3(given) : alongUv[0];
    const Vec3 tangent = unitOr(alongU - normal * glm::dot(normal, alongU), Vec3(0));
    const Vec3 across = glm::cross(normal, tangent);
    const double side = given.w != 0 ? given.w * glm::determinant(triangle.axes) : -glm::dot(across, alongUv[1]);
    return {tangent, side < 0 ? -across : across, normal};
}

Triangle triangleOf(const RayScene& scene, const RayHit& hit) {
    const Instance& instance = *hit.instance;
    const std::uint32_t* corner = &scene.cornersOf(instance)[std::size_t{3} * hit.triangle];
    const VertexAttributes* vertices = instance.mesh->attributes.data();
    for (int i = 0; i < 3; ++i) __builtin_prefetch(vertices + corner[i]);
    return {instance.transform,
            cornersOf(scene, instance, hit.triangle),
            {vertices + corner[0], vertices + corner[1], vertices + corner[2]},
            {1 - hit.place.x - hit.place.y, hit.place}};
}

glm::dvec4 lookUp(const RayScene& scene, const Triangle& triangle, const Surface& surface, TextureSlot slot) {
    const Texture& map = surface.textures.at(slot);
    if (!map.bitmap) return glm::dvec4(1);
    return sampled(scene.texelsOf(*map.bitmap), map.sampling, uvOf(map, triangle.blend(&VertexAttributes::uv)),
                   contentOf(slot) == TextureContent::Color);
}

Vec3 mappedNormal(const Triangle& triangle, const Texture& map, Vec3 normal, Vec3 code, double scale) {
    const Vec3 bump = 2.0 * code - 1.0;
    return glm::normalize(tangentFrameOf(triangle, map, normal) * Vec3(Vec2(bump) * scale, glm::max(bump.z, 1e-3)));
}

double handednessOf(const Triangle& triangle) { return glm::determinant(triangle.axes) < 0 ? -1 : 1; }

/// Of the front.
Vec3 smoothNormalOf(const Triangle& triangle, Vec3 otherwise) {
    const glm::dmat3& axes = triangle.axes;
    const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1]));
    return unitOr(handednessOf(triangle) * (cofactors * Vec3(triangle.blend(&VertexAttributes::normal))), otherwise);
}

SurfacePoint onMesh(const RayScene& scene, const Surface& surface, const RayHit& hit) {
    const Triangle triangle = triangleOf(scene, hit);
    const auto read = [&](TextureSlot slot) { return lookUp(scene, triangle, surface, slot); };
    const double handedness = handednessOf(triangle);
    const glm::dmat3& at = triangle.corners;
    SurfacePoint point{&surface, at * Vec3(1 - hit.place.x - hit.place.y, hit.place)};
    point.faceNormal = (surface.material.winding == Winding::Clockwise ? -handedness : handedness) *
                       unitOr(glm::cross(at[1] - at[0], at[2] - at[0]), {0, 1, 0});
    point.normal = smoothNormalOf(triangle, point.faceNormal);
    if (surface.textures[NormalMap].bitmap) {
        point.normal =
            mappedNormal(triangle, surface.textures[NormalMap], point.normal, read(NormalMap), surface.normalScale);
    }
    const glm::dvec4 color = glm::dvec4(triangle.blend(&VertexAttributes::color)) * read(BaseColorMap);
    const glm::dvec4 metalRough = read(MetalRoughMap);
    point.color = glm::clamp(Vec3(color), 0.0, 1.0);
    point.emission = read(EmissionMap);
    point.specular = read(SpecularMap);
    point.roughness = metalRough.g;
    point.metallic = metalRough.b;
    point.transmission = read(TransmissionMap).r;
    const double alpha = glm::clamp(color.a * surface.material.opacity, 0.0, 1.0);
    if (surface.blend() != Blend::Opaque)
        point.coverage = surface.isMasked() ? glm::step(surface.material.alphaCutoff, alpha) : alpha;
    return point;
}

SurfacePoint onTerrain(const RayScene& scene, const PlacedTerrain& terrain, const Surface& surface, Vec3 position,
                       Vec3 faceNormal) {
    const Vec3 size = terrain.bounds.size();
    const Vec3 local = position * terrain.axes - terrain.bounds.low;
    const Vec2 uv(local.x / size.x, local.z / size.z);
    faceNormal = glm::normalize(faceNormal);
    if (std::abs(faceNormal.y) < 1e-4) {
        faceNormal *= glm::sign(glm::dot(faceNormal, position));
        return {.surface = &surface,
                .position = position,
                .faceNormal = faceNormal,
                .normal = faceNormal,
                .color = terrain.natural || terrain.image ? Vec3(0.09, 0.07, 0.05) : Vec3(1)};
    }
    const HeightGrid& heights = terrain.field->heights;
    const auto rise = [&](Vec2 step) {
        return size.y * (heights.at(uv + step) - heights.at(uv - step)) /
               glm::length(2.0 * step * Vec2(size.x, size.z));
    };
    const Vec2 slope(rise({1.0 / (heights.size.x - 1), 0}), rise({0, 1.0 / (heights.size.y - 1)}));
    SurfacePoint point{&surface, position, faceNormal * glm::sign(faceNormal.y),
                       terrain.axes * glm::normalize(Vec3(-slope.x, 1, -slope.y))};
    if (terrain.image) point.color = sampled(scene.texelsOf(*terrain.image), {Wrap::Clamp, Wrap::Clamp}, uv, true);
    if (terrain.natural) point.color = landCoverAt({local.x, position.y, local.z}, glm::length(slope));
    return point;
}

}  // namespace

glm::dmat3 cornersOf(const RayScene& scene, const Instance& instance, std::uint32_t triangle) {
    const std::uint32_t* corner = &scene.cornersOf(instance)[std::size_t{3} * triangle];
    glm::dmat3 corners;
    for (int i = 0; i < 3; ++i) corners[i] = transformPoint(instance.transform, instance.mesh->positions[corner[i]]);
    return corners;
}

SurfaceLayers plainLayersAt(const SurfacePoint& point) {
    const Material& material = point.surface->material;
    return {.coat = material.clearcoat,
            .coatRoughness = material.clearcoatRoughness,
            .coatNormal = point.normal,
            .sheen = toVector(material.sheen),
            .sheenRoughness = material.sheenRoughness,
            .translucency = material.translucency,
            .translucencyColor = material.translucencyColor ? toVector(*material.translucencyColor)
                                                            : toVector(material.baseColor) * point.color,
            .iridescence = material.iridescence,
            .filmThickness = material.iridescenceThickness};
}

SurfaceLayers layersAt(const RayScene& scene, const RayHit& hit, const SurfacePoint& point) {
    SurfaceLayers layers = plainLayersAt(point);
    const Surface& surface = *point.surface;
    if (hit.instance == nullptr || hit.instance->outlinesTerrain || !surface.mapsLayers()) return layers;
    const Triangle triangle = triangleOf(scene, hit);
    const auto read = [&](TextureSlot slot) { return lookUp(scene, triangle, surface, slot); };
    layers.coat *= read(CoatMap).r;
    layers.coatRoughness *= read(CoatRoughnessMap).g;
    layers.sheen *= Vec3(read(SheenMap));
    layers.sheenRoughness *= read(SheenRoughnessMap).a;
    layers.translucency *= read(TranslucencyMap).a;
    layers.translucencyColor *= Vec3(read(TranslucencyColorMap));
    layers.iridescence *= read(IridescenceMap).r;
    layers.filmThickness = glm::mix(surface.thinnestFilm, layers.filmThickness, read(FilmThicknessMap).g);

    const double side = point.front ? 1 : -1;
    const Vec3 smooth = smoothNormalOf(triangle, side * point.faceNormal);
    const Texture& coatMap = surface.textures[CoatNormalMap];
    layers.coatNormal =
        side * (coatMap.bitmap ? mappedNormal(triangle, coatMap, smooth, read(CoatNormalMap), surface.coatNormalScale)
                               : smooth);

    const Texture& grainMap = surface.textures[AnisotropyMap];
    const Vec3 grain = grainMap.bitmap ? Vec3(read(AnisotropyMap)) : Vec3(1, 0.5, 1);
    const double angle = glm::radians(surface.material.anisotropyRotation) + std::atan2(grain.g - 0.5, grain.r - 0.5);
    const Vec3 along = tangentFrameOf(triangle, grainMap, smooth) * Vec3(std::cos(angle), std::sin(angle), 0);
    layers.tangent = unitOr(along - point.normal * glm::dot(along, point.normal), Vec3(0));
    if (layers.tangent != Vec3(0)) layers.anisotropy = surface.material.anisotropy * grain.b;
    return layers;
}

SurfacePoint surfaceAt(const RayScene& scene, const FlatScene& flatScene, const Ray& ray, const RayHit& hit) {
    const Surface& surface = flatScene.surfaces[hit.instance->surface];
    SurfacePoint point =
        hit.instance->outlinesTerrain
            ? onTerrain(scene, *flatScene.terrain, surface, ray.origin + hit.distance * ray.direction, hit.faceNormal)
            : onMesh(scene, surface, hit);
    point.front = glm::dot(point.faceNormal, ray.direction) < 0;
    if (!point.front) {
        point.faceNormal = -point.faceNormal;
        point.normal = -point.normal;
    }
    if (glm::dot(point.normal, ray.direction) >= 0) point.normal = point.faceNormal;
    return point;
}

}  // namespace airlight
