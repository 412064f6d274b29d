#include "viewport/render_loop.h"

#include "errors.h"
#include "qt_text.h"
#include "viewport/swapchain_window.h"

namespace airlight::editor {
namespace {

using Time = std::chrono::steady_clock;

/// A sample of `final` is slow and cannot be stopped, so it waits this long for a next key or click.
constexpr auto restTime = std::chrono::milliseconds(300);

}  // namespace

/// An open device, and what it drew last.
struct RenderLoop::Session {
    Renderer renderer;
    std::optional<Presenter> presenter{};
    DynamicResolution resolution{renderer.device().type != DeviceType::Cpu};
    std::optional<Quality> quality{};
    Size size{};

    bool lacksSamplesOf(Quality drawn) const {
        return quality == drawn && renderer.samplesDone() < renderer.samplesWanted();
    }
    bool isFinished() const { return quality == Quality::Final && !lacksSamplesOf(Quality::Final); }
};

RenderLoop::RenderLoop(DeviceOptions device, Assets assets)
    : assets_(std::move(assets)), thread_([this, options = std::move(device)] { run(options); }) {}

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
    // Starting afresh would only blur a finished picture whose light is unchanged.
    ViewRequest sameLight = view_;
    sameLight.scene.exposure = wanted.scene.exposure;
    sameLight.dragging = wanted.dragging;
    const bool reexposes = wanted.scene.exposure != view_.scene.exposure;
    changed_ = changed_ || sameLight != wanted || (reexposes && wantsFinal_);
    wantsFinal_ = wantsFinal_ || changed_ || reexposes;
    restsAt_ = Time::now() + restTime;
    view_ = wanted;
    wake_.notify_one();
}

void RenderLoop::requestSidePictures(std::vector<SidePicture> pictures) {
    const std::scoped_lock lock(mutex_);
    for (SidePicture& picture : pictures) {
        picture.urgent = picture.urgent || std::ranges::any_of(sidePictures_, [&](const SidePicture& old) {
                             return old.urgent && old.name == picture.name;
                         });
        std::erase_if(sidePictures_, [&](const SidePicture& old) { return old.name == picture.name; });
        sidePictures_.push_back(std::move(picture));
    }
    std::ranges::stable_partition(sidePictures_, &SidePicture::urgent);
    wake_.notify_one();
}

void RenderLoop::run(DeviceOptions device) {
    device.presents = true;
    while (true) {
        {
            // The first request comes once the signals are connected. After a device has failed, the next change tries
            // anew.
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [&] { return stopping_ || changed_; });
            if (stopping_) return;
        }
        const Result<void> served = capture([&] {
            const auto session = std::make_shared<Session>(unwrap(Renderer::create(device, assets_)));
            if (wantsSwapchain(session->renderer.device()))
                Presenter::create(session->renderer).map([&](Presenter made) { session->presenter = std::move(made); });
            serve(session);
        });
        if (served) return;
        {
            const std::scoped_lock lock(mutex_);
            changed_ = wantsFinal_ = view_.presented = false;
        }
        Q_EMIT offeredPresenter(nullptr);
        Q_EMIT failed(served.error());
    }
}

void RenderLoop::serve(const std::shared_ptr<Session>& session) {
    Q_EMIT opened(qt(session->renderer.device().name));
    if (session->presenter) Q_EMIT offeredPresenter({session, &*session->presenter});
    while (true) {
        const Result<void> stepped = capture([&] { step(*session); });
        if (!stepped && stepped.error().code == ErrorCode::Device) throw Failure(stepped.error());
        if (!stepped) Q_EMIT failed(stepped.error());
        const std::scoped_lock lock(mutex_);
        if (!stepped) wantsFinal_ = false;
        if (stopping_) return;
    }
}

RenderLoop::Task RenderLoop::awaitTask(std::unique_lock<std::mutex>& lock, const Session& session) {
    while (!stopping_) {
        if (std::exchange(changed_, false)) return Task::Start;
        // Once the samples are all there, a change of exposure needs only tone mapping, even in a drag.
        if (wantsFinal_ && session.isFinished()) return Task::Refine;
        const bool drafted = session.quality == Quality::Draft;
        if (drafted && Time::now() >= restsAt_) return Task::Settle;
        const bool rests = !view_.dragging && Time::now() >= restsAt_;
        if (rests && !sidePictures_.empty() && (sidePictures_.front().urgent || !wantsFinal_)) return Task::SidePicture;
        if (rests && wantsFinal_) return Task::Refine;
        if (wantsFinal_ && session.lacksSamplesOf(Quality::Realtime)) return Task::Settle;
        if (!drafted && (rests || view_.dragging)) {
            wake_.wait(lock);
        } else {
            wake_.wait_until(lock, Time::time_point(restsAt_));
        }
    }
    return Task::Stop;
}

void RenderLoop::step(Session& session) {
    std::unique_lock lock(mutex_);
    const Task task = awaitTask(lock, session);
    if (task == Task::Stop) return;
    if (task == Task::SidePicture) {
        SidePicture picture = std::move(sidePictures_.front());
        sidePictures_.erase(sidePictures_.begin());
        lock.unlock();
        return drawSidePicture(session, std::move(picture));
    }
    const ViewRequest view = view_;
    lock.unlock();
    draw(session, view, task);
    lock.lock();
    if (session.isFinished() && view_.scene == view.scene && !changed_) wantsFinal_ = false;
}

void RenderLoop::drawSidePicture(Session& session, SidePicture picture) {
    session.quality.reset();
    Scene& scene = picture.scene;
    if (!picture.preset.empty() && !applyPreset(scene, picture.preset, assets_)) return;
    scene.render.quality = Quality::Realtime;
    scene.render.samples = scene.render.size.width > 256 ? 8 : 2;
    scene.render.shutter = 0;
    // What cannot be drawn gets its message when it is chosen.
    const Result<Picture> drawn = session.renderer.render(scene);
    if (!drawn && drawn.error().code == ErrorCode::Device) throw Failure(drawn.error());
    if (drawn) Q_EMIT drewSidePicture(picture.name, imageOf(*drawn, ViewMode::Shaded));
}

void RenderLoop::draw(Session& session, const ViewRequest& view, Task task) {
    Renderer& renderer = session.renderer;
    Scene scene = view.scene;
    RenderSettings& settings = scene.render;
    settings.quality = task == Task::Refine ? Quality::Final : Quality::Realtime;
    if (task == Task::Start) settings.quality = session.resolution.quality();
    settings.samples.reset();
    settings.wireframe = settings.wireframe || view.mode == ViewMode::Wireframe;
    if (task == Task::Start) settings.size = session.resolution.sizeFor(settings.size);
    if (task == Task::Settle) {
        settings.size =
            session.quality == Quality::Draft ? DynamicResolution::smallestRealtime(settings.size) : session.size;
    }
    // The first frame of a size or a quality also makes its images and pipelines.
    const bool typical = task == Task::Start && session.quality == settings.quality && session.size == settings.size;
    const bool followsDraft = task == Task::Settle && session.quality == Quality::Draft;
    session.quality.reset();

    const PictureContent content =
        std::max(contentFor(view.mode), view.measured ? PictureContent::Radiance : PictureContent::Display);
    const Time::time_point start = Time::now();
    unwrap(renderer.setScene(scene, content));
    ViewFrame frame{.mode = view.mode,
                    .quality = settings.quality,
                    .passes = unwrap(renderer.refine()),
                    .generation = view.generation};
    std::tie(session.quality, session.size) = std::pair(settings.quality, settings.size);
    if (view.presented && session.presenter && content == PictureContent::Display) {
        unwrap(session.presenter->take());
        frame.picture = std::make_shared<const Picture>(Picture{settings.size, unwrap(renderer.ev100())});
    } else {
        frame.picture = std::make_shared<const Picture>(unwrap(renderer.picture()));
        frame.image = imageOf(*frame.picture, view.mode);
    }

    // Fewer pixels save only a GPU's own time.
    double seconds = 0;
    for (const PassTime& pass : frame.passes) seconds += pass.seconds;
    if (seconds == 0 || renderer.device().type == DeviceType::Cpu)
        seconds = std::chrono::duration<double>(Time::now() - start).count();
    if (typical) session.resolution.measure(view.scene.render.size, seconds);
    if (followsDraft) session.resolution.measureAfterDraft(seconds);
    if (!scene.exposure.ev100) frame.meteredEv100 = frame.picture->ev100 + scene.exposure.compensation;
    std::tie(frame.samples, frame.samplesWanted) = std::pair(renderer.samplesDone(), renderer.samplesWanted());
    Q_EMIT drew(frame);
}

}  // namespace airlight::editor
