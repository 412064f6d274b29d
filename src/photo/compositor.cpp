#include "photo/compositor.h"

#include <bitset>

#include "assets/fitting.h"
#include "assets/framing.h"
#include "core/color.h"
#include "core/failure.h"
#include "image/pixel_file.h"
#include "photo/analysis/airlight_estimate.h"
#include "photo/analysis/guided_filter.h"
#include "photo/options.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

void requirePixels(const PixelView& pixels, const std::string& what) {
    located({.key = what}, [&] {
        const bool present = pixels.data != nullptr && pixels.size.width > 0 && pixels.size.height > 0;
        requirePhotoShape(present ? pixels.size.width : 0, pixels.size.height, pixels.channels);
    });
}

/// Whether floats hold only 8-bit codes, divided by `scale`. Measured or rendered light never does.
bool holdsCodes(const PixelView& photo, float scale) {
    constexpr std::size_t wanted = 4096;
    constexpr std::size_t enoughLevels = 16;
    const std::size_t count = photo.pixelCount() * photo.channels;
    std::bitset<256> seen;
    for (std::size_t i = 0; i < count; i += (count / wanted) | 1U) {
        const float code = scale * sampleAt(photo, i);
        if (!(code >= 0 && code < 255.5F && std::abs(code - std::round(code)) < 1e-3F)) return false;
        seen.set(std::lround(code));
    }
    return seen.count() >= enoughLevels;
}

/// The colour of opaque fog, on average. Unset if no fog is in view.
std::optional<Vec3> meanRadianceOf(const FogLayers& layers) {
    Vec3 light(0);
    Vec3 opacity(0);
    for (std::size_t i = 0; i < layers.inscatter.size(); i += 3) {
        light += Vec3(layers.inscatter[i], layers.inscatter[i + 1], layers.inscatter[i + 2]);
        opacity += 1.0 - Vec3(layers.transmittance[i], layers.transmittance[i + 1], layers.transmittance[i + 2]);
    }
    if (!(largest(opacity) > 0)) return std::nullopt;
    return light / glm::max(opacity, 1e-30);
}

}  // namespace

Lens FogCompositor::chooseLens(const PhotoFogOptions& options, Warnings& warnings) const {
    const Size size = photo_.size;
    if (options.camera) return lensOf(*options.camera, size, warnings);
    if (options.fov) return lensOf(*options.fov, size);
    if (options.scene) {
        const Scene moment = unwrap(momentOf(*options.scene, assets_));
        const Viewpoint view =
            resolveCamera(moment, buildFlatScene(moment, libraryOf(assets_)), 1.0 * size.width / size.height);
        if (view.projection != Projection::Perspective) reject("a photograph's scene needs a perspective camera");
        Lens lens = lensOf(view.fov, size);
        lens.cy += view.shift * size.height;
        return lens;
    }
    constexpr double usualFov = 40;
    warnings.push_back({.message = fmt::format("the field of view is taken to be {} degrees, vertically", usualFov),
                        .remedy = "Give --camera or --fov"});
    return lensOf(usualFov, size);
}

void FogCompositor::prepare(const Photo& photo, bool premultiplied, const DepthHints& hints,
                            const PhotoFogOptions& options, Warnings& warnings) {
    requireValid(options);
    requirePixels(photo.color, "picture");
    requirePixels(photo.depth, "depth");
    if (photo.skyMask.data != nullptr) requirePixels(photo.skyMask, "sky mask");
    if (options.noSky && photo.skyMask.data != nullptr) reject("give --no-sky or --sky-mask, and not both");
    if (photo.color.type != SampleType::Float32) requireAirlightNearWhite(options);
    photo_ = photo.color;
    const bool linear = options.transfer == PhotoTransfer::Auto
                            ? photo_.type == SampleType::Float32 && !holdsCodes(photo_, 255)
                            : options.transfer == PhotoTransfer::Linear;
    encoding_ = {linear, premultiplied};
    if (linear && options.transfer == PhotoTransfer::Auto && holdsCodes(photo_, 1)) {
        warnings.push_back({.message = "the picture's floats are taken as linear light, but look like 8-bit sRGB codes",
                            .remedy = "Give --transfer srgb, with white at 1, or --transfer linear"});
    }
    lens_ = chooseLens(options, warnings);
    guide_.reset(photo_, encoding_.linear);
    estimate_.reset();
    summary_ = repair_.run(photo, hints, options, lens_, guide_, warnings);
    clock.finished("depth");
}

Color FogCompositor::photoAirlight(const PhotoFogOptions& options) {
    if (options.airlight) return *options.airlight;
    if (!estimate_) {
        const std::size_t pixel = airlightPixelOf(guide_.whole());
        estimate_ =
            toColor(options.darkChannelAirlight ? linearColorAt(photo_, encoding_.linear, pixel)
                                                : estimateAirlight(photo_, encoding_.linear, pixel, repair_.map()));
        clock.finished("airlight");
    }
    return *estimate_;
}

void FogCompositor::findSceneLayers(const PhotoFogOptions& options, Warnings& warnings) {
    Scene scene = *options.scene;
    if (const std::optional<double> extinction = extinctionOf(options)) {
        if (scene.fogs.empty()) {
            scene.fogs.emplace_back();
            layAddedFogs(scene, 0, {}, libraryOf(assets_));
        }
        scene.fogs.front().extinction = extinction;
        dropTracks(scene, "fog.0.visibility");
        dropTracks(scene, "fog.0.extinction");
    }
    if (!sceneFog_) sceneFog_ = std::make_unique<SceneFog>(assets_, device_);
    layers_ = sceneFog_->over(scene, photo_.size, {lens_.fx, lens_.fy, lens_.cx, lens_.cy}, depthMetres());
    clock.finished("scene");

    const std::optional<Vec3> radiance = meanRadianceOf(layers_);
    if (!radiance) warnings.push_back({.message = "the scene has no fog in this view"});
    const Exposure exposure = unwrap(momentOf(scene, assets_)).exposure;
    double white = 1;
    if (options.white) {
        white = *options.white;
    } else if (exposure.ev100 && !options.airlight) {
        white = 1.2 * std::exp2(*exposure.ev100 - exposure.compensation);
    } else if (radiance && luminanceOf(*radiance) > 0) {
        white = luminanceOf(*radiance) / std::max(luminanceOf(toVector(photoAirlight(options))), 1e-6);
    }
    for (float& light : layers_.inscatter) light = static_cast<float>(light / white);
    airlight_ = toColor(radiance.value_or(Vec3(0)) / white);
    white_ = white;
}

void FogCompositor::fog(const PhotoFogOptions& options, SampleEncoding wanted, Pixels& into, Warnings& warnings) {
    if (options.scene) {
        findSceneLayers(options, warnings);
    } else {
        airlight_ = photoAirlight(options);
        white_.reset();
        layers_.inscatter.clear();
        findTransmittance(repair_.map(), lens_, *extinctionOf(options), layers_.transmittance);
        if (options.guidedFilter) applyGuidedFilter(guide_.whole(), layers_.transmittance);
    }
    blend(photo_, encoding_, {layers_.transmittance, layers_.inscatter, airlight_, options.blend == PhotoBlend::Linear},
          wanted, into);
    clock.finished("blend");
}

std::vector<float> FogCompositor::depthMetres() const {
    std::vector<float> metres = repair_.map().values;
    for (float& value : metres) value = 1 / value;
    return metres;
}

std::vector<float> FogCompositor::transmittanceRgb() const {
    if (!layers_.inscatter.empty()) return layers_.transmittance;
    std::vector<float> rgb(3 * layers_.transmittance.size());
    for (std::size_t i = 0; i < rgb.size(); ++i) rgb[i] = layers_.transmittance[i / 3];
    return rgb;
}

}  // namespace airlight
