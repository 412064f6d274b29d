#include "photo/analysis/depth_units.h"

#include <array>
#include <cmath>

#include "core/limits.h"
#include "core/math.h"
#include "core/text.h"
#include "photo/analysis/color_guide.h"
#include "photo/analysis/packed_depth.h"
#include "photo/analysis/vector_clones.h"

namespace airlight {
namespace {

constexpr std::array<std::string_view, 7> depthFormatNames{"metres",    "mm",      "kitti", "cityscapes",
                                                           "disparity", "inverse", "carla"};
constexpr auto endless = std::numeric_limits<float>::infinity();

std::string_view bitDepthOf(SampleType type) {
    constexpr std::array<std::string_view, 3> names{"8-bit", "16-bit", "floating-point"};
    return names.at(static_cast<std::size_t>(type));
}

void requireGrey(const PixelView& depth) {
    for (std::size_t i = 0; depth.channels >= 3 && i < depth.pixelCount() * depth.channels; i += depth.channels) {
        const float red = sampleAt(depth, i);
        if (!std::isnan(red) && (sampleAt(depth, i + 1) != red || sampleAt(depth, i + 2) != red)) {
            throw Failure({.message = "the depth map is in colour, so it does not hold distances",
                           .remedy = "Give --depth-format carla if it is CARLA's. Otherwise save the numbers "
                                     "themselves, as a 16-bit grey PNG or a .npy file"});
        }
    }
}

DepthUnits impliedUnits(const PixelView& depth, const DepthHints& hints, const PhotoFogOptions& options) {
    const PhotoCamera camera = options.camera.value_or(PhotoCamera());
    if (options.depthRange) return {DepthFormat::Inverse};
    if (options.depthScale) return {DepthFormat::Metres, *options.depthScale};
    if (hints.isZ) return {DepthFormat::Metres};
    if (camera.depthUnitsPerMetre) return {DepthFormat::Metres, *camera.depthUnitsPerMetre};
    if (camera.baseline && hints.namedDisparity && depth.type != SampleType::Float32) return {DepthFormat::Cityscapes};
    throw Failure(
        {.message = fmt::format("nothing says what the units of this {} depth map are", bitDepthOf(depth.type)),
         .remedy = "Give --depth-format metres, mm, kitti, cityscapes, disparity or carla, --depth-scale "
                   "UNITS_PER_METRE, or --depth-range NEAR,FAR for a network's inverse depth"});
}

void warnOfOtherUnits(const DepthUnits& units, const PhotoFogOptions& options, Warnings& warnings) {
    using enum DepthFormat;
    if (!options.camera || !options.camera->depthUnitsPerMetre) return;
    const double stated = *options.camera->depthUnitsPerMetre;
    const bool isDistance = units.format != Cityscapes && units.format != Disparity && units.format != Inverse;
    if (isDistance && std::abs((units.scale / stated) - 1) < 1e-4) return;
    const std::string used =
        isDistance ? fmt::format("{:g} units a metre", units.scale) : std::string(nameOf(units.format));
    warnings.push_back(
        {.message = fmt::format("the depth is read as {}, though the camera says that it has {:g} units a metre", used,
                                stated),
         .remedy = fmt::format("If the camera is right, give only --depth-scale {:g}", stated)});
}

template <class Sample>
void copyFirstChannel(const PixelView& depth, std::size_t first, std::span<float> values) {
    const Sample* samples = static_cast<const Sample*>(depth.data) + (first * depth.channels);
    if (depth.channels == 1) {
        std::copy_n(samples, values.size(), values.begin());
    } else {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = samples[i * depth.channels];
    }
}

/// What is done to stored values, once those equal to `invalid` are set aside.
struct DepthCode {
    DepthFormat format;
    float gain = 1, offset = 0;
    float invalid = std::numeric_limits<float>::quiet_NaN();
    float zero = unknownInverseDepth;  ///< What a distance of 0 means.
    float skyFrom = endless;           ///< Distances from here on are sky.
};

/// Keeps a denormal distance from becoming an infinite inverse depth.
constexpr float greatestInverseDepth = 1e9;

[[gnu::always_inline]] inline float inverseDepthOfDistance(const DepthCode& code, float value) {
    float inverseDepth = value > 0 ? std::min(code.gain / value, greatestInverseDepth) : unknownInverseDepth;
    inverseDepth = value >= code.skyFrom ? skyInverseDepth : inverseDepth;
    inverseDepth = value == 0 ? code.zero : inverseDepth;
    return value == code.invalid ? unknownInverseDepth : inverseDepth;
}

AIRLIGHT_VECTOR_CLONES int decodeRun(const DepthCode code, std::span<float> values) {
    if (code.format == DepthFormat::Metres) {
        for (float& value : values) value = inverseDepthOfDistance(code, value);
    } else {
        const float lowest = code.format == DepthFormat::Inverse ? -endless : 0;
        for (float& value : values) {
            const bool known = value > lowest && value < endless && value != code.invalid;
            value =
                known ? std::clamp((value - code.offset) * code.gain, 0.0F, greatestInverseDepth) : unknownInverseDepth;
        }
    }
    int unknown = 0;
    for (const float value : values) unknown += isKnown(value) ? 0 : 1;
    return unknown;
}

/// Stretches the map's own range over that which the user gave.
DepthCode inverseCode(const PixelView& depth, Vec2 range) {
    double low = infinity;
    double high = -infinity;
    for (std::size_t i = 0; i < depth.pixelCount(); ++i) {
        const double value = sampleAt(depth, i * depth.channels);
        if (!std::isfinite(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    if (!(high > low)) reject("the inverse depth has no two different values, so it cannot span --depth-range");
    const double gain = ((1 / range.x) - (1 / range.y)) / (high - low);
    return {DepthFormat::Inverse, static_cast<float>(gain), static_cast<float>(low - (1 / (range.y * gain)))};
}

DepthCode depthCodeOf(const PixelView& depth, const DepthUnits& units, const DepthHints& hints,
                      const PhotoFogOptions& options) {
    if (units.format == DepthFormat::Inverse) return inverseCode(depth, *options.depthRange);
    DepthCode code{DepthFormat::Metres, static_cast<float>(units.scale)};
    if (units.format == DepthFormat::Cityscapes || units.format == DepthFormat::Disparity) {
        code = {DepthFormat::Disparity,
                static_cast<float>(1 / (units.scale * *options.camera->baseline * options.camera->fx)),
                units.format == DepthFormat::Cityscapes ? 1.0F : 0.0F};
    }
    if (options.camera && options.camera->invalidDepth && !hints.isZ) code.invalid = *options.camera->invalidDepth;
    if (units.format == DepthFormat::Carla) code.skyFrom = packedDepthLimit;
    if (hints.isZ) {
        // Renderers mark their background with 0 or with something huge.
        constexpr float largestHalf = 65504;
        code.zero = skyInverseDepth;
        code.skyFrom = hints.half ? largestHalf : static_cast<float>(limits::distance);
    }
    return code;
}

}  // namespace

std::string_view nameOf(DepthFormat format) { return depthFormatNames.at(static_cast<std::size_t>(format)); }

Result<DepthFormat> parseDepthFormat(std::string_view name) {
    return capture([&] {
        const std::string typed = lowercase(name);
        if (typed == "m" || typed == "meters") return DepthFormat::Metres;
        if (typed == "millimetres" || typed == "millimeters") return DepthFormat::Millimetres;
        return static_cast<DepthFormat>(chooseName(name, depthFormatNames, "depth format"));
    });
}

DepthUnits depthUnitsOf(const PixelView& depth, const DepthHints& hints, const PhotoFogOptions& options,
                        Warnings& warnings) {
    using enum DepthFormat;
    if (options.depthFormat == Carla) {
        requirePackedDepth(depth);
    } else {
        requireGrey(depth);
    }
    DepthUnits units = options.depthFormat ? DepthUnits{*options.depthFormat, options.depthScale.value_or(1)}
                                           : impliedUnits(depth, hints, options);
    const bool is16BitCode = units.format == Kitti || units.format == Cityscapes;
    if ((is16BitCode && depth.type != SampleType::Uint16) ||
        (units.format == Millimetres && depth.type == SampleType::Uint8)) {
        reject("the depth map is {}, and the format {} is 16-bit", bitDepthOf(depth.type), nameOf(units.format));
    }
    if (is16BitCode) units.scale = 256;
    if (units.format == Millimetres) units.scale = 1000;
    if (units.format == Carla) units.scale = packedUnitsPerMetre;
    if ((units.format == Cityscapes || units.format == Disparity) && !(options.camera && options.camera->baseline)) {
        throw Failure({.message = "disparity needs the stereo camera's baseline and focal length",
                       .remedy = "Give --camera a JSON file with baseline and fx"});
    }
    if ((units.format == Cityscapes || units.format == Disparity) && options.depthAlong == DepthAlong::Ray) {
        reject("disparity gives distance along the axis, so it takes no --depth-along ray");
    }
    warnOfOtherUnits(units, options, warnings);
    return units;
}

std::size_t decodeDepth(const PixelView& depth, const DepthUnits& units, const DepthHints& hints,
                        const PhotoFogOptions& options, InverseDepthMap& into) {
    const DepthCode code = depthCodeOf(depth, units, hints, options);
    into.reshape(depth.size);
    std::size_t unknown = 0;
    for (int y = 0; y < depth.size.height; ++y) {
        const std::size_t first = into.indexOf(0, y);
        const std::span row(&into.values[first], depth.size.width);
        if (units.format == DepthFormat::Carla) {
            unpackDepth(depth, first, row);
        } else {
            constexpr std::array copy{copyFirstChannel<std::uint8_t>, copyFirstChannel<std::uint16_t>,
                                      copyFirstChannel<float>};
            copy.at(static_cast<std::size_t>(depth.type))(depth, first, row);
        }
        unknown += decodeRun(code, row);
    }
    return unknown;
}

}  // namespace airlight
