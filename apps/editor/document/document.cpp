#include "document/document.h"

#include <airlight/scene_file.h>

#include <QtConcurrent/QtConcurrentRun>

#include "assets/framing.h"
#include "core/failure.h"
#include "scene/illumination.h"

namespace airlight::editor {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, Scene before, const QString& label)
        : QUndoCommand(label), document_(document), before_(std::move(before)), after_(document.scene_) {}

    void undo() override { go(before_); }
    void redo() override { go(after_); }

private:
    void go(const Scene& scene) {
        document_.cancel();
        document_.show(scene);
    }

    Document& document_;
    Scene before_, after_;
};

void Document::select(const Selection& selection) {
    if (std::exchange(selection_, selection) != selection) Q_EMIT selectionChanged();
}

Scene Document::draftFor(const Selection& selection) const {
    Scene draft = scene_;
    if (selection.table == "sun" && !draft.sun) draft.sun = effectiveSun(draft, stage_->plainLights());
    return draft;
}

PlacedFog Document::placed(const Fog& fog) const {
    // A frame of a sequence that the renderer has yet to read must not be read on the window's thread.
    if (!assets_.library().holds({.render = scene_.render, .fogs = {fog}})) return PlacedFog(fog);
    return capture([&] { return assets_.library().place(fog, scene_.render); }).value_or(PlacedFog(fog));
}

std::shared_ptr<const LightProfile> Document::profileOf(const Light& light) const {
    if (light.ies.empty() || light.kind == LightKind::Directional) return nullptr;
    return capture([&] { return assets_.library().profile(light.ies); }).value_or(nullptr);
}

void Document::reset(const Scene& scene) {
    ++resets_;
    cancel();
    stage_ = std::make_shared<Stage>(buildStage(scene, assets_.library()));
    assets_.library().keepOnly(scene);
    scene_ = scene;
    selection_ = {"sun"};
    history_.clear();
    Q_EMIT wasReset();
    Q_EMIT changed();
    Q_EMIT selectionChanged();
}

bool Document::show(Scene scene) {
    dropIdleOverrides(scene);
    if (scene == scene_) return true;
    const Result<void> accepted = capture([&] {
        unwrap(validate(scene));
        auto stage = sameStage(scene, scene_) ? stage_ : std::make_shared<Stage>(buildStage(scene, assets_.library()));
        if (!scene.camera.name.empty()) resolveCamera(scene, *stage, 1);
        stage_ = std::move(stage);
    });
    if (!accepted) {
        Q_EMIT refused(accepted.error());
        return false;
    }
    scene_ = std::move(scene);
    if (!existsIn(scene_, selection_)) select({});
    Q_EMIT changed();
    return true;
}

void Document::edit(const Scene& scene, const QString& label, const std::optional<Selection>& thenSelect) {
    if (!assets_.library().holds(scene) && validate(scene)) {
        // Whatever else is edited meanwhile would be lost, so it becomes the step before this one.
        const auto load = [scene, assets = assets_] { assets.library().load(scene); };
        inBackground(tr("Loading"), load, [=, this, resets = resets_] {
            if (resets == resets_) edit(scene, label, thenSelect);
        });
        return;
    }
    commit(label);
    const Scene before = scene_;
    if (!show(scene)) return;
    if (scene_ != before) history_.push(new Step(*this, before, label));
    if (thenSelect) select(*thenSelect);
}

void Document::preview(const Scene& scene) {
    if (!beforeGesture_) {
        beforeGesture_ = scene_;
        Q_EMIT gestureChanged();
    }
    show(scene);
}

void Document::commit(const QString& label) {
    const std::optional<Scene> before = std::exchange(beforeGesture_, std::nullopt);
    if (!before) return;
    if (*before != scene_) history_.push(new Step(*this, *before, label));
    Q_EMIT gestureChanged();
}

void Document::cancel() {
    if (beforeGesture_) show(*beforeGesture_);
    commit({});
}

void Document::restage() {
    const Result<void> built =
        capture([&] { stage_ = std::make_shared<Stage>(buildStage(scene_, assets_.library())); });
    if (!built) Q_EMIT failed(built.error());
    Q_EMIT changed();
}

void Document::inBackground(const QString& activity, const std::function<void()>& work,
                            const std::function<void()>& done) {
    ++jobs_;
    Q_EMIT busy(activity);
    QtConcurrent::run([work] { return capture(work); }).then(this, [this, done](Result<void> result) {
        if (--jobs_ == 0) Q_EMIT busy({});
        if (result) result = capture(done);
        if (!result) Q_EMIT failed(result.error());
    });
}

}  // namespace airlight::editor
