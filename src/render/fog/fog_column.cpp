#include "render/fog/fog_column.h"

#include <algorithm>
#include <cmath>

#include "core/color.h"
#include "render/fog/two_stream.h"

namespace airlight {
namespace {

constexpr int layerCount = shared::columnLevels - 1;
constexpr double negligibleDepth = 1e-3;

/// One fog's part in the column.
struct Stratum {
    const PlacedFog* fog;
    Vec3 foot;  ///< Where it is measured.
    double weight, top;
};

/// A volume acts as a layer to the extent that it is flat and covers the scene.
Stratum stratumOfVolume(const PlacedFog& fog, const FrameParams& params) {
    const Bounds box = fog.bounds();
    const Bounds site = params.bounds.empty() ? box : params.bounds;
    const Vec3 shared = glm::min(box.high, site.high) - glm::max(box.low, site.low) + 1e-6;
    const Vec3 covered = glm::clamp(shared / (site.size() + 1e-6), 0.0, 1.0);
    const double flatness = glm::smoothstep(1.0, 6.0, glm::min(box.size().x, box.size().z) / box.size().y);
    return {&fog, box.centre(), covered.x * covered.z * flatness, box.high.y};
}

Stratum stratumOf(const PlacedFog& fog, const FrameParams& params) {
    const Vec3 centre = params.bounds.centre();
    double top = fog.top;
    switch (fog.kind) {
        case FogKind::Volume: return stratumOfVolume(fog, params);
        case FogKind::Layer: break;
        case FogKind::Height:
            top = fog.height + (fog.scaleHeight * std::log1p(fullExtinction(fog) * fog.scaleHeight / negligibleDepth));
            break;
        case FogKind::HalfSpace:
            // A steep plane is a wall of fog, not a layer.
            const Vec3 normal = glm::normalize(fog.normal);
            top = fog.height - (((normal.x * centre.x) + (normal.z * centre.z)) / glm::max(normal.y, 0.1));
            return {&fog, centre, glm::smoothstep(0.5, 0.9, normal.y), glm::min(top, centre.y + fogReach)};
    }
    return {&fog, centre, 1, glm::min(top, centre.y + fogReach)};
}

StreamLayer layerBetween(double bottom, double top, const std::vector<Stratum>& strata, const FrameParams& params) {
    constexpr int samples = 8;
    StreamLayer sum;
    for (const Stratum& stratum : strata) {
        const PlacedFog& fog = *stratum.fog;
        double depth = 0;
        for (int i = 0; i < samples; ++i) {
            depth +=
                fog.smoothExtinctionAt({stratum.foot.x, glm::mix(bottom, top, (i + 0.5) / samples), stratum.foot.z});
        }
        depth *= stratum.weight * (top - bottom) / samples;
        const double forward = forwardShare(fog, params);
        const Vec3 albedo = params.indirect ? toVector(fog.albedo) : Vec3(0);
        sum.depth += depth * (1 - forward);
        sum.albedo += depth * (albedo - forward);
        sum.anisotropy += depth * ((luminanceOf(albedo) * fog.anisotropy) - forward);
        if (params.indirect) sum.emission += depth * toVector(fog.emission);
    }
    if (sum.depth <= 0) return {};
    return {sum.depth, sum.albedo / sum.depth, sum.anisotropy / glm::max(luminanceOf(sum.albedo), 1e-30),
            sum.emission / sum.depth};
}

std::vector<StreamLayer> layersOf(const FogColumn& column, const std::vector<Stratum>& strata,
                                  const FrameParams& params) {
    const auto face = [&](double level) {
        return column.bottom + (column.height * std::pow(level / layerCount, 1 / column.exponent));
    };
    std::vector<StreamLayer> layers(layerCount);
    for (int i = 0; i < layerCount; ++i) layers[i] = layerBetween(face(i), face(i + 1), strata, params);
    return layers;
}

/// Puts the middle level at the height where light is being lost fastest: half the optical depth down, or 2 at most.
double exponentFor(const std::vector<StreamLayer>& evenLayers) {
    double total = 0;
    for (const StreamLayer& layer : evenLayers) total += layer.depth;
    int level = layerCount;
    for (double above = 0; level > 1 && above < glm::min(total / 2, 2.0);) above += evenLayers[--level].depth;
    return total > 0 ? glm::clamp(std::log(0.5) / std::log((level + 0.5) / layerCount), 0.25, 4.0) : 1;
}

/// 2 E3(depth): the unscattered share of even light through a slab, by three-point Gauss quadrature.
double diffuseTransmittance(double depth) {
    return (0.1396 * std::exp(-depth / 0.2123)) + (0.4585 * std::exp(-depth / 0.5905)) +
           (0.4019 * std::exp(-depth / 0.9114));
}

void separateUnscatteredSky(FogColumn& column, const std::vector<StreamLayer>& layers, bool indirect) {
    double above = 0;
    for (int level = layerCount; level >= 0; --level) {
        glm::vec4& down = column.levels[level].down[shared::skySource];
        const auto unscattered = static_cast<float>(diffuseTransmittance(above));
        const float share = indirect ? std::min({unscattered, down.r, down.g, down.b}) : unscattered;
        down = {indirect ? glm::vec3(down) - share : glm::vec3(0), share};
        if (level > 0) above += layers[level - 1].depth;
    }
}

}  // namespace

double forwardShare(const PlacedFog& fog, const FrameParams& params) {
    if (!params.indirect || fog.anisotropy <= 0) return 0;
    // Two streams need the whole second moment taken out. Probes hold that too, and leave less to cast hard shadows.
    const int moment = params.usesCache ? 3 : 2;
    return std::min({fog.albedo.r, fog.albedo.g, fog.albedo.b}) * std::pow(fog.anisotropy, moment) *
           (1 - cloudShare(fog, params));
}

double cloudShare(const PlacedFog& fog, const FrameParams& params) {
    if (!params.indirect || fog.kind != FogKind::Volume) return 0;
    // The cache does better with what smokes or glows, and with the light of lamps and walls.
    const bool inTheOpen =
        params.lamps.empty() && (params.meshBounds.empty() || fog.bounds().low.y > params.meshBounds.high.y);
    const bool white = std::min({fog.albedo.r, fog.albedo.g, fog.albedo.b}) > 0.99 && fog.emission == Color::grey(0);
    if (params.usesCache && !(inTheOpen && white && fog.texture)) return 0;
    const double depth = fullExtinction(fog) * (fog.texture ? fog.texture->peak : 1) * -largest(-fog.extents());
    return (1 - stratumOfVolume(fog, params).weight) * glm::smoothstep(0.25, 1.0, depth * (1 - fog.anisotropy));
}

Vec3 planetAlbedo(const FrameParams& params) {
    return params.hasAir() && params.indirect ? toVector(params.sky.groundAlbedo) : Vec3(0);
}

FogColumn solveFogColumn(const FrameParams& params) {
    FogColumn column{.bottom = params.floor(), .levels = std::vector<shared::ColumnLevelData>(shared::columnLevels)};
    std::vector<Stratum> strata;
    double top = column.bottom + 1e-3;
    for (const PlacedFog& fog : params.fogs) {
        const Stratum stratum = stratumOf(fog, params);
        if (stratum.weight < 1e-3) continue;
        strata.push_back(stratum);
        top = glm::max(top, stratum.top);
    }
    column.height = top - column.bottom;
    column.exponent = exponentFor(layersOf(column, strata, params));
    const std::vector<StreamLayer> layers = layersOf(column, strata, params);

    const bool indirect = params.indirect;
    const Vec3 floorAlbedo =
        params.ground && indirect ? toVector(params.ground->material.baseColor) : planetAlbedo(params);
    const auto respond = [&](std::size_t source, const StreamSources& sources) {
        const std::vector<Streams> faces = solveTwoStream(layers, floorAlbedo, sources);
        for (std::size_t level = 0; level < faces.size(); ++level) {
            column.levels[level].down[source] = {faces[level].down, 0};
            column.levels[level].up[source] = {faces[level].up, 0};
        }
    };
    for (std::size_t beam = 0; beam < params.beams.size(); ++beam) {
        respond(beam, {.beam = 1, .beamCosine = glm::max(params.beams[beam].toLight.y, 0.01)});
    }
    respond(shared::skySource, {.fromAbove = 1});
    respond(shared::belowSource, {.fromBelow = 1});
    respond(shared::emissionSource, {.emission = true});
    separateUnscatteredSky(column, layers, indirect);
    return column;
}

}  // namespace airlight
