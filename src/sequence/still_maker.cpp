#include "sequence/still_maker.h"

#include <airlight/reference.h>
#include <airlight/scene_file.h>

#include <airlight/shots.h>
#include <algorithm>

#include "assets/moment.h"
#include "core/failure.h"
#include "scene/keyframes.h"
#include "sequence/light_layers.h"

namespace airlight {
namespace {

int widestSpacing(const RenderSettings& settings) { return std::max(static_cast<int>(settings.fps / 4), 1); }

/// A quarter of a second, or less where the keyframes are over so soon that it would miss their shape.
int meteringSpacing(const Scene& scene) {
    double spacing = widestSpacing(scene.render);
    if (!scene.keys.empty()) {
        const auto [first, last] = std::ranges::minmax_element(scene.keys, {}, &Keyframe::frame);
        spacing = glm::min(spacing, (last->frame - first->frame) / 32);
    }
    return std::max(static_cast<int>(spacing), 1);
}

}  // namespace

Scene sceneForFrame(const Timeline& timeline, int frame) {
    constexpr int stretch = 256;
    const int first = frame - (((frame % stretch) + stretch) % stretch);
    const int margin = SteadyExposure::framesSeen(widestSpacing(timeline.settings()));
    Scene scene = timeline.during(first - margin, first + stretch + margin);
    scene.render.frame = frame;
    return scene;
}

StillMaker::StillMaker(Scene scene, Assets assets, DeviceOptions device)
    : assets_(std::move(assets)), device_(std::move(device)) {
    setScene(std::move(scene));
}

void StillMaker::setScene(Scene scene) {
    scene_.render.frame = scene.render.frame;
    if (scene == scene_) return;
    unwrap(validate(scene));
    const bool metered = !scene.exposure.ev100 && !scene.render.classic && !tracksOf(scene).contains("exposure.ev100");
    const bool steadied = metered && (!scene.keys.empty() || playsModels(scene, libraryOf(assets_)));
    scene_ = std::move(scene);
    timeline_ = Timeline(scene_);
    exposure_.reset();
    if (steadied) exposure_.emplace(meteringSpacing(scene_), [this](int frame) { return meter(frame); });
}

Still StillMaker::render(const Scene& scene, PictureContent content, const Progress& progress) {
    if (scene.render.quality != Quality::Reference) {
        if (!renderer_) renderer_ = unwrap(Renderer::createFor(scene, device_, assets_));
        return {unwrap(renderer_->render(scene, content, progress)),
                renderer_->samplesDone(),
                renderer_->device().name,
                {}};
    }
    Reference reference = unwrap(Reference::create(scene, assets_));
    Still still{unwrap(reference.render(content, progress)), reference.samplesDone(), "the path tracer",
                reference.noise(), reference.finished()};
    if (still.samples == 0 && !still.finished)
        fail(ErrorCode::Cancelled, "the render was cancelled before it had a sample in every pixel");
    if (still.samples == 0) {
        still.warnings.push_back(
            {.message = "the time limit came before every pixel had a sample, so pixels repeat their neighbours",
             .remedy = "Allow more time, or render a smaller picture"});
    }
    return still;
}

double StillMaker::meter(int frame) {
    constexpr double pixels = 128 * 72;
    const int nearest = std::clamp(frame, -1'000'000, 10'000'000);
    Scene scene = timeline_.during(nearest, nearest);
    RenderSettings& settings = scene.render;
    // A numbered volume may have no file for this frame.
    const auto isNumbered = [](const Fog& fog) { return VolumeSource::of(fog, 0).frame.has_value(); };
    settings.frame = nearest;
    scene = freeze(scene, libraryOf(assets_));
    std::erase_if(scene.fogs, [&](const Fog& fog) {
        return isNumbered(fog) && !std::filesystem::exists(VolumeSource::of(fog, frame).fileAtFrame());
    });
    const double scale = glm::min(std::sqrt(pixels / settings.size.width / settings.size.height), 1.0);
    const bool traced = settings.quality == Quality::Reference;
    settings.size = {std::max(static_cast<int>(scale * settings.size.width), 1),
                     std::max(static_cast<int>(scale * settings.size.height), 1)};
    settings.quality = traced ? Quality::Reference : Quality::Draft;
    settings.samples = traced ? 8 : 1;
    settings.noiseTarget = std::nullopt;
    settings.denoise = false;
    // A frame waits for about ten of these.
    if (settings.timeLimit) settings.timeLimit = *settings.timeLimit / 10;
    const Progress goOn = [&](double) {
        report(whileMetering_, 0, "render");
        return true;
    };
    return render(scene, PictureContent::Display, goOn).picture.ev100 + scene.exposure.compensation;
}

Still StillMaker::make(int frame, PictureContent content, const Progress& progress) {
    Scene scene = timeline_.during(frame - 3, frame + 3);
    scene.render.frame = frame;
    whileMetering_ = progress;
    if (exposure_) scene.exposure.ev100 = glm::min(exposure_->ev100At(frame), 40.0);
    Still still = renderWithLights(scene, content, progress);
    if (content != PictureContent::Layers) return still;

    const Scene now = freeze(scene, libraryOf(assets_));
    ++scene.render.frame;
    labeller_.label(still.picture, now, freeze(scene, libraryOf(assets_)), libraryOf(assets_));
    return still;
}

Still StillMaker::renderWithLights(const Scene& scene, PictureContent content, const Progress& progress) {
    const std::size_t groups = content == PictureContent::Layers ? groupNamesOf(scene).size() : 0;
    if (groups == 0) return render(scene, content, progress);

    const auto partOf = [&](int index) -> Progress {
        return
            [&, index](double done) { return !progress || progress((index + done) / static_cast<double>(groups + 2)); };
    };
    Still still = render(scene, content, partOf(0));
    if (!still.finished) return still;
    // The groups' gains may be keyed.
    Scene posed = scene;
    applyKeyframes(posed, libraryOf(assets_).weather(scene).get());
    dropTracks(posed, "group");
    addLightLayers(still.picture, posed, [&](const Scene& part, int index) {
        Still drawn = render(part, PictureContent::Radiance, partOf(index + 1));
        if (!drawn.finished) fail(ErrorCode::Cancelled, "the render was cancelled");
        return std::move(drawn.picture);
    });
    return still;
}

}  // namespace airlight
