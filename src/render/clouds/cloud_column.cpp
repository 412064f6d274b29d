#include "render/clouds/cloud_column.h"
#include <algorithm>
#include "optics/air_optics.h"
#include "render/fog/fog_column.h"
#include "render/fog/two_stream.h"
#include "render/sky/air_bands.h"

namespace airlight {

namespace {

/// Of the air between two heights, under even light.
Vec3 airReflectance(const FrameParams& params, double low, double high) {
    if (!params.hasAir() || !params.indirect || high <= low) return Vec3(0);
    const AirOptics optics = opticsOf(params.sky);
    const auto columnOf = [&](double scale) {
        const auto above = [&](double y) { return std::exp(-glm::max(y + params.altitude, 0.0) / (1000 * scale)); };
        return scale * (above(low) - above(high));
    };
    const Bands transport = optics.rayleigh * columnOf(AirOptics::rayleighHeight) +
                            optics.aerosol * (params.sky.aerosolAlbedo * (1 - params.sky.aerosolAnisotropy) *
                                              columnOf(AirOptics::aerosolHeight));
    return glm::max((transport / (transport + 4.0 / 3)) * optics.toRgb, 0.0);
}

/// Of the air under the clouds. A low sun meets their sides too, and so finds few gaps.
double sunlitShareUnder(const FrameParams& params) {
    const double height = params.beams.empty() ? 1 : glm::max(std::abs(params.beams.front().toLight.y), 0.02);
    double share = 1;
    for (const PlacedCloud& cloud : params.clouds) {
        const double sides =
            0.5 * *cloud.thickness / *cloud.width * std::sqrt(glm::max(1 - (height * height), 0.0)) / height;
        share *= std::pow(1 - glm::min(*cloud.cover, 3 * cloud.fit.reflectance), 1 + sides);
    }
    return share;
}

}  // namespace

shared::CloudColumnData solveCloudColumn(const FrameParams& params) {
    using namespace shared;
    const std::vector<double> heights = cloudLevelsOf(params);
    CloudColumnData column{};
    std::vector<StreamLayer> sheets(heights.size() - 1, {.albedo = Vec3(params.indirect ? 1 : 0)});
    for (std::size_t level = 0; level < heights.size(); ++level) {
        double open = 1;
        for (const PlacedCloud& cloud : params.clouds) {
            const auto shareOver = [&](double height) {
                return glm::clamp((cloud.top() - height) / *cloud.thickness, 0.0, 1.0);
            };
            const double reflectance = cloud.fit.reflectance;
            open *= 1 - (shareOver(heights[level]) * glm::min(*cloud.cover, 3 * reflectance));
            if (level < sheets.size()) {
                sheets[level].depth += (shareOver(heights[level]) - shareOver(heights[level + 1])) * (4.0 / 3) *
                                       reflectance / (1 - reflectance);
            }
        }
        column.levels[level].height = static_cast<float>(heights[level]);
        column.levels[level].open = static_cast<float>(open);
    }

    const Vec3 air = airReflectance(params, params.floor(), heights.front());
    const auto underAir = [&](Vec3 albedo) { return air + (1.0 - air) * (1.0 - air) * albedo / (1.0 - air * albedo); };
    const Vec3 floor =
        underAir(params.ground && params.indirect ? toVector(params.ground->material.baseColor) : planetAlbedo(params));
    const PlacedCloud& densest =
        *std::ranges::max_element(params.clouds, {}, [](const PlacedCloud& cloud) { return cloud.fit.reflectance; });
    column.planetAlbedo = {underAir(planetAlbedo(params)), 0};
    column.planetAlbedo.w = static_cast<float>(sunlitShareUnder(params));
    column.airAlbedo = airReflectance(params, densest.top(), infinity);
    column.litHeight = static_cast<float>(*densest.base + (0.7 * *densest.thickness));

    const auto respond = [&](std::size_t source, const StreamSources& sources) {
        const std::vector<Streams> faces = solveTwoStream(sheets, floor, sources);
        for (std::size_t level = 0; level < faces.size(); ++level) {
            column.levels[level].down[source] = {faces[level].down, 0};
            column.levels[level].up[source] = {faces[level].up, 0};
        }
    };
    for (std::size_t beam = 0; beam < params.beams.size(); ++beam)
        respond(beam, {.beam = 1, .beamCosine = glm::max(params.beams[beam].toLight.y, 0.01)});
    respond(cloudSkySource, {.fromAbove = 1});
    respond(cloudBelowSource, {.fromBelow = 1});
    return column;
}

}  // namespace airlight
