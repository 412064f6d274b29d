#include "render/fog/fog_encoding.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_inverse.hpp>

#include "render/fog/fog_column.h"

namespace airlight {
namespace {

/// A step of a march may hold this much optical depth, however fine the detail.
constexpr double depthPerStep = 0.08;

float single(double value) { return static_cast<float>(value); }

int shapeOf(const Fog& fog) {
    switch (fog.kind) {
        case FogKind::Height: return shared::heightFog;
        case FogKind::HalfSpace: return shared::halfSpaceFog;
        case FogKind::Layer: return shared::layerFog | (fog.planes ? shared::sheetedFog : 0);
        case FogKind::Volume: break;
    }
    return (fog.shape == VolumeShape::Box ? shared::boxFog : shared::ellipsoidFog) |
           (fog.softness > 0 ? shared::softFog : 0);
}

void encodeShape(shared::FogData& data, const PlacedFog& fog, Vec3 eye) {
    const auto plane = [&](Vec3 normal, Vec3 through) { return glm::vec4(normal, glm::dot(normal, eye - through)); };
    const Vec3 up(0, 1, 0);
    switch (fog.kind) {
        case FogKind::Height:
            data.planes[0] = plane(up, up * fog.height);
            data.falloff = single(fog.scaleHeight);
            break;
        case FogKind::HalfSpace:
            data.planes[0] = plane(glm::normalize(fog.normal), up * fog.height);
            data.falloff = single(fog.ramp);
            break;
        case FogKind::Layer:
            data.planes[0] = plane(up, up * (fog.top + fog.billow()));
            data.halfSize = {fog.top + fog.billow() - fog.bottom, fog.billow(), 0};
            data.falloff = single(fog.softness);
            break;
        case FogKind::Volume:
            const glm::dmat3 rows = glm::inverseTranspose(glm::dmat3(fog.worldFromBox));
            for (int axis = 0; axis < 3; ++axis)
                data.planes[axis] = plane(rows[axis] * fog.extents()[axis], fog.worldFromBox[3]);
            data.halfSize = fog.extents() / 2.0;
            data.falloff = single(fog.softRim());
            if (fog.softness > 0) data.extinction *= single(fog.softRim() / fog.softness);
    }
}

void encodeDetail(shared::FogData& data, const PlacedFog& fog, Vec3 eye, const VolumeAtlas& atlas) {
    double finest = 1e30;
    double densest = data.extinction;
    if (fog.noise) {
        data.noiseOrigin = (eye - fog.drift) / fog.noise->scale;
        data.noiseFrequency = single(1 / fog.noise->scale);
        data.noiseStrength = single(fog.noise->strength);
        data.octaves = fog.noise->octaves;
        data.seed = fog.noise->seed;
        finest = std::ldexp(fog.noise->scale, 1 - fog.noise->octaves);
    }
    if (fog.texture) {
        const VolumeAtlas::Place& place = atlas.placeOf(*fog.texture);
        data.atlasCentre = (Vec3(place.corner) + Vec3(place.size) / 2.0) / Vec3(atlas.size());
        data.atlasPerMetre = Vec3(place.size) / Vec3(atlas.size()) / fog.extents();
        data.textureGain = fog.texture->peak / fog.texture->mean;
        data.extinction *= fog.texture->mean;
        densest *= fog.texture->peak;
        // A grid of one slice has no detail across it.
        finest = glm::min(finest, glm::length(fog.extents()) / glm::length(Vec3(place.size)));
    }
    data.stride = single(glm::min(glm::max(finest, depthPerStep / densest), 1e30));
}

shared::FogData dataOf(const PlacedFog& fog, const FrameParams& params, const VolumeAtlas& atlas, Vec3 origin) {
    shared::FogData data{.extinction = single(fullExtinction(fog)),
                         .kind = kindOf(fog, params),
                         .forwardShare = single(forwardShare(fog, params)),
                         .cloudShare = single(cloudShare(fog, params)),
                         .albedo = toVector(fog.albedo),
                         .anisotropy = single(fog.anisotropy),
                         .emission = toVector(fog.emission),
                         .sheets = fog.planes.value_or(0)};
    encodeShape(data, fog, origin);
    encodeDetail(data, fog, origin, atlas);
    return data;
}

}  // namespace

int kindOf(const PlacedFog& fog, const FrameParams& params) {
    return shapeOf(fog) | (fog.noise && fog.noise->strength > 0 ? shared::noisyFog : 0) |
           (fog.texture ? shared::texturedFog : 0) | (cloudShare(fog, params) > 0 ? shared::cloudFog : 0);
}

int exactLampFogsOf(const FrameParams& params) {
    const auto fogs = static_cast<int>(params.fogs.size());
    const auto volumes = static_cast<int>(std::ranges::count(params.fogs, FogKind::Volume, &Fog::kind));
    return std::clamp(params.quality.exactLampFogs, fogs - volumes, fogs);
}

std::vector<shared::FogData> fogDataOf(const FrameParams& params, const VolumeAtlas& atlas, Vec3 origin) {
    std::vector<shared::FogData> data;
    for (const PlacedFog& fog : params.fogs) data.push_back(dataOf(fog, params, atlas, origin));
    return data;
}

shared::ClassicFogData classicFogDataOf(const FrameParams& params) {
    const ClassicFog fog = params.classicFog.value_or(ClassicFog{});
    return {.color = toVector(fog.color),
            .luminance = single(fog.luminance.value_or(-1)),
            .mode = static_cast<int>(fog.mode),
            .density = single(fog.density),
            .start = single(fog.start),
            .end = single(fog.end),
            .distanceWeight = fog.distance ? 1.0F : 0.0F,
            .radial = fog.radial ? 1.0F : 0.0F,
            .startDistance = single(fog.startDistance),
            .height = single(fog.height - params.viewpoint.position.y),
            .heightDensity = single(fog.heightDensity),
            .sky = fog.sky ? 1.0F : 0.0F};
}

}  // namespace airlight
