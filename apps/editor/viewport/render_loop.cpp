#include "viewport/render_loop.h"

#include <cmath>

#include "core/failure.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

/// A draft has the pixels of one of these heights at 16:9, and steps between them to stay fluid.
constexpr std::array draftHeights{180, 270, 405, 608, 1080};
constexpr double fluidSeconds = 1.0 / 25;

Size draftSize(Size full, std::size_t step) {
    const double scale = draftHeights.at(step) / std::sqrt(9.0 * full.width * full.height / 16);
    if (scale >= 1) return full;
    return {std::max(1, static_cast<int>(std::lround(scale * full.width))),
            std::max(1, static_cast<int>(std::lround(scale * full.height)))};
}

}  // namespace

RenderLoop::RenderLoop(DeviceOptions device, Assets assets)
    : thread_([this, options = std::move(device), store = std::move(assets)] { run(options, store); }) {}

RenderLoop::~RenderLoop() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void RenderLoop::request(const ViewRequest& wanted) {
    const std::scoped_lock lock(mutex_);
    if (wanted == view_) return;
    // A draft would only blur a picture whose light is unchanged.
    ViewRequest sameLight = view_;
    sameLight.scene.exposure = wanted.scene.exposure;
    sameLight.dragging = wanted.dragging;
    const bool redevelops = wanted.scene.exposure != view_.scene.exposure;
    wantsDraft_ = wantsDraft_ || sameLight != wanted || (redevelops && wantsFinal_);
    wantsFinal_ = wantsFinal_ || wantsDraft_ || redevelops;
    view_ = wanted;
    wake_.notify_one();
}

void RenderLoop::requestThumbnails(std::deque<std::pair<std::string, Scene>> scenes) {
    const std::scoped_lock lock(mutex_);
    thumbnails_ = std::move(scenes);
    wake_.notify_one();
}

void RenderLoop::run(const DeviceOptions& device, const Assets& assets) {
    while (true) {
        {
            // The first request comes once the signals are connected. After a device has failed, the next change tries
            // anew.
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return stopping_ || wantsDraft_; });
            if (stopping_) return;
        }
        const Result<void> served = capture([&] { serve(unwrap(Renderer::create(device, assets))); });
        if (served) return;
        Q_EMIT failed(served.error());
        drewFinal_ = false;
        const std::scoped_lock lock(mutex_);
        wantsDraft_ = wantsFinal_ = false;
    }
}

void RenderLoop::serve(Renderer renderer) {
    Q_EMIT opened(qt(renderer.device().name));
    while (true) {
        const Result<void> stepped = capture([&] { step(renderer); });
        if (!stepped && stepped.error().code == ErrorCode::Device) throw Failure(stepped.error());
        if (!stepped) Q_EMIT failed(stepped.error());
        const std::scoped_lock lock(mutex_);
        if (!stepped) wantsFinal_ = false;
        if (stopping_) return;
    }
}

void RenderLoop::step(Renderer& renderer) {
    std::unique_lock lock(mutex_);
    // Once the samples are all there, a change of exposure needs only developing, even in a drag.
    const auto finished = [&] { return drewFinal_ && renderer.samplesDone() == renderer.samplesWanted(); };
    wake_.wait(lock, [&] {
        return stopping_ || wantsDraft_ || (wantsFinal_ && finished()) ||
               (!view_.dragging && (wantsFinal_ || !thumbnails_.empty()));
    });
    if (stopping_) return;
    if (!wantsDraft_ && !view_.dragging && !thumbnails_.empty()) {
        const auto [name, scene] = thumbnails_.front();
        thumbnails_.pop_front();
        lock.unlock();
        drewFinal_ = false;
        Q_EMIT drewThumbnail(qt(name), imageOf(unwrap(renderer.render(scene)), ViewMode::Shaded));
        return;
    }
    const ViewRequest view = view_;
    const bool draft = std::exchange(wantsDraft_, false);
    lock.unlock();
    draw(renderer, view, draft);
    lock.lock();
    if (finished() && view_.scene == view.scene && !wantsDraft_) wantsFinal_ = false;
}

void RenderLoop::draw(Renderer& renderer, const ViewRequest& view, bool draft) {
    Scene scene = view.scene;
    scene.render.quality = draft ? Quality::Draft : Quality::Final;
    scene.render.samples.reset();
    scene.render.wireframe = scene.render.wireframe || view.mode == ViewMode::Wireframe;
    if (draft) scene.render.size = draftSize(scene.render.size, draftStep_);
    const auto start = std::chrono::steady_clock::now();
    unwrap(renderer.setScene(
        scene, std::max(contentFor(view.mode), view.measured ? PictureContent::Radiance : PictureContent::Display)));
    const std::vector<PassTime> passes = unwrap(renderer.refine());
    const auto picture = std::make_shared<const Picture>(unwrap(renderer.picture()));
    drewFinal_ = !draft;

    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (draft && seconds > fluidSeconds && draftStep_ > 0) --draftStep_;
    if (draft && seconds < fluidSeconds / 2.5 && draftStep_ + 1 < draftHeights.size()) ++draftStep_;
    const auto metered =
        scene.exposure.ev100 ? std::nullopt : std::optional(picture->ev100 + scene.exposure.compensation);
    Q_EMIT drew({imageOf(*picture, view.mode), picture, view.mode, metered, draft ? 0 : renderer.samplesDone(),
                 renderer.samplesWanted(), passes, view.generation});
}

}  // namespace airlight::editor
