#include "fog_flags.h"

#include <airlight/values.h>

#include <CLI/CLI.hpp>

#include "commands.h"
#include "errors.h"
#include "quantity_flag.h"

namespace airlight::cli {
namespace {

Vec2 metresBetween(std::string_view first, std::string_view second, const char* flag) {
    return {unwrap(readQuantity(first, "m"), flag), unwrap(readQuantity(second, "m"), flag)};
}

template <class Enum>
Enum fogChoiceOf(const std::string& typed, const std::vector<std::string_view>& names, const char* what) {
    return static_cast<Enum>(unwrap(readChoice(typed, names, what)));
}

void addThickness(const FogFlags& flags, PhotoBatch& batch) {
    if (flags.extinction) batch.extinctions = unwrap(readQuantities(*flags.extinction, "1/m"), "--extinction");
    const std::size_t dots = flags.visibility.value_or("").find("..");
    if (dots != std::string::npos) {
        batch.visibilityRange =
            metresBetween(flags.visibility->substr(0, dots), flags.visibility->substr(dots + 2), "--visibility");
    } else if (flags.seed) {
        reject("--seed draws from a range, as in --visibility 50..500");
    } else if (flags.visibility) {
        batch.visibilities = unwrap(readQuantities(*flags.visibility, "m"), "--visibility");
    }
    batch.seed = flags.seed.value_or(0);
}

void addFogSceneFlags(CLI::App& command, Options& options) {
    SceneOptions& scene = options.scene;
    CLI::Option* file = command.add_option("--scene", scene.file, "Lay this scene's fog over it, from its camera");
    const auto add = [&](const char* flag, auto& value, const char* form, const char* help) {
        return command.add_option(flag, value, help)->type_name(form)->needs(file);
    };
    add("--white", options.fog.white, "NITS", "The cd/m2 of the photograph's white")->transform(inUnit("cd/m2"));
    add("--preset", scene.preset, "NAME", "A preset for the scene");
    add("--sun", scene.sun, "AZ,EL", "The scene's sun, in degrees");
    add("--quality", scene.quality, "NAME", "draft, realtime or final");
    add("--samples", scene.samples, "N", "Frames of the scene's fog to average");
    command.add_option("--set", scene.settings, "Set any scene key")
        ->type_name("KEY=VALUE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->allow_extra_args(false)
        ->needs(file);
}

}  // namespace

void addFogFlags(CLI::App& command, Options& options) {
    FogFlags& flags = options.fog;
    const auto add = [&](const char* flag, auto& value, const char* form, const char* help) {
        return command.add_option(flag, value, help)->type_name(form);
    };
    add("IMAGE", flags.input, "PATH", "A PNG, JPEG, TIFF or EXR, or a folder of them")->required();
    add("-o,--output", options.output, "PATH", "A picture, or a folder")->required();
    add("--depth", flags.depth, "PATH", "Its depth map, or a folder of them (an EXR's own Z)");
    add("--visibility", flags.visibility, "M", "Metres: 100, a list 50,100,200, or a range 50..500 to draw from");
    add("--extinction", flags.extinction, "PER_M", "In place of the visibility: 0.01, or a list");
    add("--seed", flags.seed, "N", "Decides each picture's draw from a range (0)")
        ->transform(inUnit())
        ->check(CLI::NonNegativeNumber);
    add("--airlight", flags.airlight, "COLOUR",
        "Linear 0.8 or 0.7,0.75,0.8, sRGB \"#d9d9d9\", or dark-channel (estimated)");
    add("--blend", flags.blend, "NAME", "linear mixes light, and encoded mixes sRGB codes (linear)");
    add("--transfer", flags.transfer, "NAME", "Its values are srgb or linear (auto: floats are linear)");
    add("--camera", flags.camera, "PATH",
        "JSON with fx, fy, cx and cy, or Cityscapes' or RealSense's; or a folder of them");
    add("--fov", flags.fov, "DEG", "The vertical field of view, in place of a camera (40)")->transform(inUnit("deg"));
    add("--depth-format", flags.depthFormat, "NAME", "metres, mm, kitti, cityscapes, disparity, inverse or carla");
    add("--depth-along", flags.depthAlong, "NAME", "Its distances run along the axis, or along each ray (axis)");
    add("--depth-orientation", flags.depthOrientation, "NAME",
        "It fits an EXIF-turned picture as stored, or upright (auto)");
    add("--depth-scale", flags.depthScale, "UNITS", "Stored units per metre")->transform(inUnit("1/m"));
    add("--depth-range", flags.depthRange, "NEAR,FAR", "The metres that relative inverse depth spans; FAR may be inf");
    add("--sky-mask", flags.skyMask, "PATH", "A picture that is not 0 on the sky, or a folder of them");
    command.add_flag("--unknown-is-sky", flags.unknownIsSky, "Take all unknown depth as sky, and fill none");
    command.add_flag("--no-sky", flags.noSky, "Take nothing as sky, as indoors, and fill every hole");
    command.add_flag("--guided-filter", flags.guidedFilter, "Smooth transmittance as Foggy Cityscapes does");
    command.add_flag("--layers", options.layers, "Also write transmittance and the filled depth, as EXR");
    command.add_flag("--overwrite", flags.overwrite, "Replace files in the output folder that fog did not make");
    add("--threads", flags.threads, "N", "Pictures at a time (one for each core)")
        ->transform(inUnit())
        ->check(CLI::Range(1, 1024));
    addFogSceneFlags(command, options);
}

PhotoBatch photoBatchOf(const Options& options) {
    const FogFlags& flags = options.fog;
    PhotoBatch batch{.input = flags.input,
                     .depth = flags.depth,
                     .camera = flags.camera,
                     .skyMask = flags.skyMask,
                     .output = options.output,
                     .fog = {.guidedFilter = flags.guidedFilter,
                             .fov = flags.fov,
                             .depthScale = flags.depthScale,
                             .unknownIsSky = flags.unknownIsSky,
                             .white = flags.white,
                             .layers = options.layers,
                             .noSky = flags.noSky},
                     .threads = flags.threads,
                     .device = deviceOptionsOf(options),
                     .overwrite = flags.overwrite};
    addThickness(flags, batch);
    PhotoFogOptions& fog = batch.fog;
    fog.darkChannelAirlight = flags.airlight == "dark-channel";
    if (flags.airlight && !fog.darkChannelAirlight) {
        fog.airlight = unwrap(readColor(*flags.airlight), "--airlight");
    }
    if (flags.blend) fog.blend = fogChoiceOf<PhotoBlend>(*flags.blend, {"linear", "encoded"}, "blend");
    if (flags.transfer)
        fog.transfer = fogChoiceOf<PhotoTransfer>(*flags.transfer, {"auto", "srgb", "linear"}, "transfer");
    if (flags.depthFormat) fog.depthFormat = unwrap(parseDepthFormat(*flags.depthFormat));
    if (flags.depthAlong) fog.depthAlong = fogChoiceOf<DepthAlong>(*flags.depthAlong, {"axis", "ray"}, "direction");
    if (flags.depthOrientation) {
        batch.depthOrientation =
            fogChoiceOf<MapOrientation>(*flags.depthOrientation, {"auto", "stored", "upright"}, "orientation");
    }
    if (flags.depthRange) {
        // A pair is expected, so the comma of 2,100 separates.
        const std::vector<std::string> ends = componentsOf(*flags.depthRange);
        if (ends.size() != 2) reject("--depth-range: expected NEAR,FAR, as in 2,80, but got \"{}\"", *flags.depthRange);
        fog.depthRange = metresBetween(ends[0], ends[1], "--depth-range");
    }
    return batch;
}

}  // namespace airlight::cli
