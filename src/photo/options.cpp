#include "photo/options.h"

#include <airlight/scene_file.h>

#include "core/limits.h"
#include "core/math.h"
#include "optics/fog_density.h"
#include "photo/analysis/depth_units.h"
#include "photo/analysis/lens.h"

namespace airlight {
namespace {

void requireWithin(std::optional<double> value, double low, double high, std::string_view flag) {
    if (value && !(*value >= low && *value <= high)) {
        reject("{} is {}, and must be from {:g} to {:g}", flag, *value, low, high);
    }
}

void requireValidUnits(const PhotoFogOptions& options) {
    using enum DepthFormat;
    requireWithin(options.depthScale, 1 / limits::distance, limits::distance, "--depth-scale");
    const DepthFormat format = options.depthFormat.value_or(options.depthRange ? Inverse : Metres);
    if (options.depthScale && format != Metres && format != Disparity) {
        reject("{} depth has a scale of its own, so it takes no --depth-scale", nameOf(format));
    }
    if (format == Inverse && !options.depthRange) {
        reject("inverse depth is relative, so it needs --depth-range NEAR,FAR in metres");
    }
    if (!options.depthRange) return;
    if (format != Inverse) reject("--depth-range is for inverse depth, and not for the format {}", nameOf(format));
    if (!(options.depthRange->x > 0 && options.depthRange->y > options.depthRange->x)) {
        reject("--depth-range is {},{}, and needs 0 < NEAR < FAR", options.depthRange->x, options.depthRange->y);
    }
}

}  // namespace

void requireValid(const PhotoFogOptions& options) {
    constexpr double brightest = 1e12;
    if (options.visibility && options.extinction) reject("give --visibility or --extinction, and not both");
    if (!options.visibility && !options.extinction && !options.scene) {
        throw Failure({.message = "nothing says how thick the fog is",
                       .remedy = "Give --visibility in metres, --extinction or --scene"});
    }
    requireWithin(options.visibility, 1e-3, limits::distance, "--visibility");
    requireWithin(options.extinction, 1 / limits::distance, limits::density, "--extinction");
    requireWithin(options.fov, 0.01, 179, "--fov");
    requireWithin(options.white, 1 / brightest, brightest, "--white");
    if (const std::optional<Color>& color = options.airlight) {
        for (const double level : {color->r, color->g, color->b}) requireWithin(level, 0, brightest, "--airlight");
    }
    if (options.airlight && options.darkChannelAirlight) reject("--airlight is either a colour or dark-channel");
    if (options.noSky && options.unknownIsSky) reject("give --no-sky or --unknown-is-sky, and not both");
    if (options.camera && options.fov) reject("give --camera or --fov, and not both");
    if (options.camera) requireValid(*options.camera);
    requireValidUnits(options);
    if (options.white && !options.scene) reject("--white is the brightness of a --scene, and there is none");
    if (!options.scene) return;
    unwrap(validate(*options.scene));
    if (options.white && options.airlight) reject("--white and --airlight both set how bright a scene's fog is");
    if (options.guidedFilter) reject("--guided-filter is for even fog, and not for a --scene");
}

void requireAirlightNearWhite(const PhotoFogOptions& options) {
    const Vec3 levels = toVector(options.airlight.value_or(Color::grey(1)));
    // Fog may be overexposed, but three stops leave nothing of the picture.
    if (largest(levels) <= 8) return;
    const glm::ivec3 codes(glm::round(largest(levels) > 255 ? glm::min(levels / 257.0, 255.0) : levels));
    throw Failure(
        {.message = fmt::format("--airlight is linear, with the picture's white at 1, so {:g},{:g},{:g} is blinding",
                                levels.r, levels.g, levels.b),
         .remedy = fmt::format("Did you mean \"#{:02x}{:02x}{:02x}\"?", codes.r, codes.g, codes.b)});
}

std::optional<double> extinctionOf(const PhotoFogOptions& options) {
    return options.visibility ? depthAtVisibility / *options.visibility : options.extinction;
}

}  // namespace airlight
