// The open scene, its selection and its history.
#pragma once

#include <airlight/assets.h>

#include <QUndoStack>

#include "document/selection.h"

namespace airlight::editor {

class Document : public QObject {
    Q_OBJECT

public:
    /// With its keyframes' values at its frame. Edits start from this, and one of such a value sets a keyframe.
    const Scene& scene() const { return scene_; }

    /// As it is saved, and as it is drawn.
    const Scene& source() const { return source_; }
    const Scene& moment() const { return moment_; }

    /// A source, as scene() would give it.
    Scene posed(Scene source) const;

    const Stage& stage() const { return *stage_; }
    const Assets& assets() const { return assets_; }
    QUndoStack& history() { return history_; }

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);

    /// The scene for an edit of the selection. A sun that came from a model is first made a [sun] of its own.
    Scene draftFor(const Selection& selection) const;

    /// With its texture, which may decide its size.
    PlacedFog placed(const Fog& fog) const;

    /// Null if the light has none.
    std::shared_ptr<const LightProfile> profileOf(const Light& light) const;

    /// Starts afresh with a scene whose models are loaded.
    void reset(const Scene& scene);

    /// One undo step. Models that it adds load in the background first. A scene that is not valid is refused.
    void edit(const Scene& scene, const QString& label, const std::optional<Selection>& thenSelect = {});

    /// Shows a step of a drag. All steps until commit() make one undo step; cancel() drops them.
    void preview(const Scene& scene);
    void commit(const QString& label);
    void cancel();
    bool inGesture() const { return beforeGesture_.has_value(); }

    /// Builds the stage again, after a model was read anew.
    void restage();

    /// Runs `work` off the window's thread, and then `done` on it, unless `work` failed.
    void inBackground(const QString& activity, const std::function<void()>& work, const std::function<void()>& done);

    std::filesystem::path folder;  ///< What typed paths are relative to.

Q_SIGNALS:
    void wasReset();
    void changed();
    void selectionChanged();
    void gestureChanged();
    void refused(const airlight::Diagnostic& why);
    void failed(const airlight::Diagnostic& why);

    /// Empty once all background work is done.
    void busy(const QString& activity);

private:
    class Step;

    bool show(const Scene& source);
    bool showEdited(const Scene& edited);
    void adopt(Scene source, bool restaging);
    Scene sourceOf(Scene edited) const;

    Assets assets_;
    Scene source_, scene_, moment_;
    std::shared_ptr<const Stage> stage_ = std::make_shared<Stage>();
    std::optional<Scene> beforeGesture_;  ///< A source.
    Selection selection_{"sun"};
    QUndoStack history_;
    int jobs_ = 0;
    int resets_ = 0;
};

}  // namespace airlight::editor
