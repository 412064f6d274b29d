#include "document/document.h"

#include <airlight/keyframes.h>
#include <airlight/scene_file.h>

#include <QApplication>
#include <QTimer>
#include <QtConcurrent/QtConcurrentRun>

#include "qt_text.h"

namespace airlight::editor {
namespace {

/// A hidden model need not be readable.
Scene withoutHiddenModels(Scene scene) {
    std::erase_if(scene.models, [](const Model& model) { return model.hidden; });
    return scene;
}

}  // namespace

bool Document::modified() const {
    return !origin_.saved || !sameButForFrame(*origin_.saved, beforeGesture_ ? *beforeGesture_ : source());
}

void Document::select(const Selection& selection) { selectMany({selection}); }

std::vector<Selection> Document::selections() const {
    std::vector<Selection> all = alsoSelected_;
    all.push_back(selection_);
    std::erase_if(all, [&](const Selection& each) { return !existsIn(scene(), each); });
    return all;
}

void Document::selectMany(std::vector<Selection> chosen) {
    std::erase_if(chosen, [&](const Selection& each) { return !existsIn(scene(), each); });
    const Selection last = chosen.empty() ? Selection{} : chosen.back();
    std::erase(chosen, last);
    if (std::tie(last, chosen) == std::tie(selection_, alsoSelected_)) return;
    std::tie(selection_, alsoSelected_) = std::pair(last, chosen);
    Q_EMIT selectionChanged();
}

void Document::toggleSelected(const Selection& selection) {
    std::vector<Selection> chosen = selections();
    if (std::erase(chosen, selection) == 0) chosen.push_back(selection);
    selectMany(chosen);
}

Scene Document::draftFor(const Selection& selection) const {
    Scene draft = scene();
    if (selection.table != "sun") return draft;
    loaded().takeOverSun(draft);
    if (!draft.sun) draft.sun = loaded().sun();
    return draft;
}

Document::State Document::stateOf(Scene source, const LoadedScene* previous) const {
    dropIdleOverrides(source);
    LoadedScene next = unwrap(LoadedScene::create(source, assets_, previous));
    // The views resolve the camera too, and must not be the first to find that it cannot be.
    if (const Camera& camera = next.moment().camera; !camera.name.empty() || !camera.shift) unwrap(next.viewpoint(1));
    Scene scene = unwrap(posedScene(source, assets_));
    return {std::move(source), std::move(scene), std::move(next)};
}

std::optional<Document::State> Document::tryStateOf(const Scene& source) {
    Result<State> state = capture([&] { return stateOf(source, &state_.loaded); });
    if (state) return std::move(*state);
    Q_EMIT refused(state.error());
    return std::nullopt;
}

std::optional<Scene> Document::trySourceOf(const Scene& edited) {
    if (edited.keys.empty()) return edited;
    const auto unposed = [&](const Scene& before) { return unposedScene(edited, source(), before, assets_); };
    Result<Scene> found = beforeGesture_ ? posedScene(*beforeGesture_, assets_).and_then(unposed) : unposed(scene());
    if (found) return std::move(*found);
    Q_EMIT refused(found.error());
    return std::nullopt;
}

void Document::show(State state) {
    state_ = std::move(state);
    const bool deselects = !selection_.empty() && !existsIn(scene(), selection_);
    if (deselects) selection_ = {};
    Q_EMIT changed();
    if (deselects) Q_EMIT selectionChanged();
}

void Document::open(Origin origin, const Scene& source) {
    State state = stateOf(source, nullptr);
    History history;
    if (origin.saved) dropIdleOverrides(*origin.saved);
    if (origin.saved && !sameButForFrame(*origin.saved, state.source))
        history.push(*origin.saved, tr("Command-line settings"));

    state_ = std::move(state);
    origin_ = std::move(origin);
    history_ = std::move(history);
    selection_ = {"sun"};
    alsoSelected_.clear();
    beforeGesture_.reset();
    ++generation_;

    assets_.keepOnly(source);
    Q_EMIT statusChanged();
    Q_EMIT opened();
    Q_EMIT changed();
    Q_EMIT selectionChanged();
}

void Document::setOrigin(Origin origin) {
    if (origin.saved) dropIdleOverrides(*origin.saved);
    origin_ = std::move(origin);
    Q_EMIT statusChanged();
}

bool Document::edit(const Scene& scene, const QString& label, const std::optional<Selection>& thenSelect) {
    commit(label);
    const std::optional<Scene> edited = trySourceOf(scene);
    return edited && editSource(*edited, label, thenSelect);
}

bool Document::editSource(const Scene& source, const QString& label, const std::optional<Selection>& thenSelect) {
    commit(label);
    if (!assets_.holds(withoutHiddenModels(source)) && validate(source)) {
        loadAndEdit(source, label, thenSelect);
        return false;
    }
    if (source != state_.source) {
        std::optional<State> state = tryStateOf(source);
        if (!state) return false;
        const Scene before = state_.source;
        show(std::move(*state));
        record(before, label);
    }
    if (thenSelect) select(*thenSelect);
    return true;
}

void Document::loadAndEdit(const Scene& source, const QString& label, const std::optional<Selection>& thenSelect) {
    const auto load = [shown = withoutHiddenModels(source), assets = assets_] { unwrap(assets.load(shown)); };
    inBackground(tr("Loading"), load, [=, this, base = state_.source] {
        Result<Scene> merged = mergeEdits(base, source, state_.source);
        if (!merged) merged.error().message += " while the file loaded, so choose the file again";
        editSource(unwrap(std::move(merged)), label, thenSelect);
    });
}

void Document::record(const Scene& before, const QString& label) {
    if (sameButForFrame(before, source())) return;
    history_.push(before, label);
    Q_EMIT statusChanged();
    const std::set<std::string> had = tracksOf(before);
    const std::set<std::string> has = tracksOf(source());
    if (has.size() >= had.size()) return;
    QStringList lost;
    for (const std::string& track : had) {
        if (!has.contains(track)) lost << qt(track);
    }
    // The tracks of later entries in a list take new numbers, so their names would mislead.
    const bool renumbered = lost.size() != std::ssize(had) - std::ssize(has) || !lost.filter(".0.").empty();
    const QString which = renumbered ? tr("%1 of its keys").arg(had.size() - has.size()) : lost.join(", ");
    Q_EMIT noted(tr("%1: the scene lost the keyframes of %2.").arg(label, which));
}

void Document::preview(const Scene& scene) {
    if (const std::optional<Scene> edited = trySourceOf(scene)) previewSource(*edited);
}

void Document::previewSource(const Scene& source) {
    if (!beforeGesture_) {
        beforeGesture_ = state_.source;
        Q_EMIT gestureChanged();
    }
    if (source == state_.source) return;
    if (std::optional<State> state = tryStateOf(source)) show(std::move(*state));
}

void Document::commit(const QString& label) {
    const std::optional<Scene> before = std::exchange(beforeGesture_, std::nullopt);
    if (!before) return;
    record(*before, label);
    Q_EMIT gestureChanged();
}

void Document::cancel() {
    if (beforeGesture_) previewSource(*beforeGesture_);
    commit(tr("Edit"));
}

void Document::travel(History::Way way) {
    cancel();
    const History::Step* step = history_.next(way);
    std::optional<State> state = step != nullptr ? tryStateOf(step->source) : std::nullopt;
    if (!state) return;
    history_.take(way, state_.source);
    show(std::move(*state));
    Q_EMIT statusChanged();
}

void Document::loadAgain() { show(stateOf(source(), nullptr)); }

void Document::whenUndisturbed(const std::function<void()>& action) {
    const bool inDialog = QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr;
    const bool inDrag = beforeGesture_ && !sameButForFrame(*beforeGesture_, source());
    // Until a scene is open there is nothing to disturb.
    if (generation_ == 0 || !(inDialog || inDrag)) return action();
    QTimer::singleShot(std::chrono::milliseconds(50), this, [this, action] { whenUndisturbed(action); });
}

void Document::inBackground(const QString& activity, const std::function<void()>& work,
                            const std::function<void()>& done) {
    ++jobs_;
    Q_EMIT busy(activity);
    const auto finish = [this, done, generation = generation_](Result<void> result) {
        if (--jobs_ == 0) Q_EMIT busy({});
        if (generation != generation_) return;
        if (result) {
            Q_EMIT interrupted();
            result = capture(done);
        }
        if (!result) Q_EMIT failed(result.error());
    };
    QtConcurrent::run([work] { return capture(work); }).then(this, [this, finish](const Result<void>& result) {
        // Qt runs this at once if the work is over already, in the middle of whatever started it.
        QTimer::singleShot(0, this, [=, this] { whenUndisturbed([=] { finish(result); }); });
    });
}

}  // namespace airlight::editor
