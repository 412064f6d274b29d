#include "sequence/batches.h"

#include "core/failure.h"
#include "sequence/shots.h"
#include "sequence/sweep_values.h"

namespace airlight {
namespace {

constexpr const char* gizmoRetouch = "gizmo";

SequenceOptions withGizmoAsRetouch(SequenceOptions options, const Assets& assets) {
    if (options.scheduler && options.retouch) reject("a scheduler's workers cannot retouch a picture");
    if (!options.sunGizmo) return options;
    options.retouch = [first = options.retouch, assets](Picture& picture, const Scene& scene) {
        if (first) first(picture, scene);
        unwrap(drawSunGizmo(picture, scene, assets));
    };
    options.retouchName += gizmoRetouch;
    return options;
}

void retouchByName(const std::string& name, Picture& picture, const Scene& scene, const Assets& assets) {
    if (name != gizmoRetouch) fail(ErrorCode::Unsupported, "it cannot draw the {}", name);
    unwrap(drawSunGizmo(picture, scene, assets));
}

}  // namespace

Result<SequenceReport> renderSequence(const Scene& scene, const SequenceOptions& options, const Assets& assets,
                                      const Progress& progress) {
    return capture([&] {
        return renderSequenceOn(farmOf(options.scheduler), scene, withGizmoAsRetouch(options, assets), assets, progress,
                                {.moreOutputs = options.moreOutputs});
    });
}

Result<SweepAxis> readSweepAxis(std::string_view text) {
    return capture([&] { return parseSweepAxis(text); });
}

Result<SweepReport> renderSweep(const Scene& scene, const std::vector<SweepAxis>& axes, const SequenceOptions& options,
                                const Assets& assets, const Progress& progress) {
    return capture([&] {
        return renderSweepOn(farmOf(options.scheduler), scene, axes, withGizmoAsRetouch(options, assets), assets,
                             progress, {.moreOutputs = options.moreOutputs});
    });
}

struct FrameWorker::State {
    ShotWorker worker{retouchByName};
};

FrameWorker::FrameWorker() = default;
FrameWorker::FrameWorker(FrameWorker&&) noexcept = default;
FrameWorker& FrameWorker::operator=(FrameWorker&&) noexcept = default;
FrameWorker::~FrameWorker() = default;

Result<std::string> FrameWorker::answer(std::string_view task) {
    return capture([&] {
        if (!state_) state_ = std::make_unique<State>();
        return state_->worker.answer(task);
    });
}

}  // namespace airlight
