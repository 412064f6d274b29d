#include "document/document.h"

#include <airlight/scene_file.h>

#include <QtConcurrent/QtConcurrentRun>

#include "assets/framing.h"
#include "core/failure.h"
#include "qt_text.h"
#include "scene/illumination.h"
#include "scene/keyframes.h"

namespace airlight::editor {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, Scene before, const QString& label)
        : QUndoCommand(plainInMenu(label)), document_(document), before_(std::move(before)), after_(document.source_) {}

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
    if (!libraryOf(assets_).holds({.render = scene_.render, .fogs = {fog}})) return PlacedFog(fog);
    return capture([&] { return libraryOf(assets_).place(fog, scene_.render); }).value_or(PlacedFog(fog));
}

std::shared_ptr<const LightProfile> Document::profileOf(const Light& light) const {
    if (light.ies.empty() || light.kind == LightKind::Directional) return nullptr;
    return capture([&] { return libraryOf(assets_).profile(light.ies); }).value_or(nullptr);
}

Scene Document::posed(Scene source) const {
    applyKeyframes(source, libraryOf(assets_).weather(source).get());
    return source;
}

void Document::adopt(Scene source, bool restaging) {
    dropIdleOverrides(source);
    Scene moment = unwrap(momentOf(source, assets_));
    auto stage = !restaging && sameStage(moment, moment_)
                     ? stage_
                     : std::make_shared<Stage>(buildStage(moment, libraryOf(assets_)));
    if (!moment.camera.name.empty() || !moment.camera.shift) resolveCamera(moment, *stage, 1);
    scene_ = posed(source);
    source_ = std::move(source);
    moment_ = std::move(moment);
    stage_ = std::move(stage);
}

Scene Document::sourceOf(Scene edited) const {
    if (edited.keys.empty()) return edited;
    const auto valueIn = [](Scene& scene, const std::string& track) {
        const auto [record, field] = reach(recordOf(scene), track);
        return field->get(record.object);
    };
    // Once a list has changed, its numbers name other entries.
    const bool sameEntries = std::ranges::all_of(sceneFields(), [&](const Field& table) {
        return table.kind != FieldKind::List || table.key == "key" ||
               table.children.count(&edited) == table.children.count(&source_);
    });
    const std::set<std::string> known = tracksOf(source_);
    Scene base = source_;
    std::map<std::string, Value> values;
    for (const std::string& track : tracksOf(edited)) {
        if (!known.contains(track) || !(sameEntries || track == timeTrack)) continue;
        const auto [record, field] = reach(recordOf(edited), track);
        values[track] = field->get(record.object);
        field->set(record.object, valueIn(base, track));
    }
    if (edited.render.frame != source_.render.frame) return edited;
    Scene unchanged = posed(edited);
    Scene before = beforeGesture_ ? posed(*beforeGesture_) : scene_;
    for (const auto& [track, value] : values) {
        if (value.index() != 0 && value != valueIn(unchanged, track) && value != valueIn(before, track))
            setKeyframe(edited, track, value);
    }
    return edited;
}

void Document::reset(const Scene& scene) {
    ++resets_;
    cancel();
    adopt(scene, true);
    libraryOf(assets_).keepOnly(scene);
    selection_ = {"sun"};
    history_.clear();
    Q_EMIT wasReset();
    Q_EMIT changed();
    Q_EMIT selectionChanged();
}

bool Document::showEdited(const Scene& edited) {
    const Result<Scene> source = capture([&] { return sourceOf(edited); });
    if (!source) Q_EMIT refused(source.error());
    return source && show(*source);
}

bool Document::show(const Scene& source) {
    if (source == source_) return true;
    if (const Result<void> accepted = capture([&] { adopt(source, false); }); !accepted) {
        Q_EMIT refused(accepted.error());
        return false;
    }
    if (!existsIn(scene_, selection_)) select({});
    Q_EMIT changed();
    return true;
}

void Document::edit(const Scene& scene, const QString& label, const std::optional<Selection>& thenSelect) {
    if (!libraryOf(assets_).holds(scene) && validate(scene)) {
        // Whatever else is edited meanwhile would be lost, so it becomes the step before this one.
        const auto load = [scene, assets = assets_] { libraryOf(assets).load(scene); };
        inBackground(tr("Loading"), load, [=, this, resets = resets_] {
            if (resets == resets_) edit(scene, label, thenSelect);
        });
        return;
    }
    commit(label);
    const Scene before = source_;
    if (!showEdited(scene)) return;
    if (source_ != before) history_.push(new Step(*this, before, label));
    if (thenSelect) select(*thenSelect);
}

void Document::preview(const Scene& scene) {
    if (!beforeGesture_) {
        beforeGesture_ = source_;
        Q_EMIT gestureChanged();
    }
    showEdited(scene);
}

void Document::commit(const QString& label) {
    const std::optional<Scene> before = std::exchange(beforeGesture_, std::nullopt);
    if (!before) return;
    if (*before != source_) history_.push(new Step(*this, *before, label));
    Q_EMIT gestureChanged();
}

void Document::cancel() {
    if (beforeGesture_) show(*beforeGesture_);
    commit({});
}

void Document::restage() {
    const Result<void> built = capture([&] { adopt(source_, true); });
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
