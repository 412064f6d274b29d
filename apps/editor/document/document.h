// The open scene, the file that it belongs to, its selection and its history.
//
// A change is first worked out in full, which may fail. Then it is stored, which cannot. Only then do the views hear.
#pragma once

#include <airlight/assets.h>
#include <airlight/loaded_scene.h>

#include <QObject>

#include "document/history.h"
#include "document/selection.h"
#include "errors.h"

namespace airlight::editor {

/// Where a scene came from, and where saving puts it.
struct Origin {
    std::filesystem::path file;  ///< A scene, a bare model, or nothing.
    std::string onDisk;          ///< The scene's file, as it was last read or written.
    std::string layout;          ///< As it was last read. Saving edits this, so what Undo brings back has its comments.
    std::optional<Scene> saved;  ///< What the file means, if that is known.
};

class Document : public QObject {
    Q_OBJECT

public:
    /// With its keyframes' values at its frame. Edits start from this, and one of such a value sets a keyframe.
    const Scene& scene() const { return state_.scene; }

    /// As it is saved, and as it is drawn.
    const Scene& source() const { return state_.source; }
    const Scene& moment() const { return state_.loaded.moment(); }

    const LoadedScene& loaded() const { return state_.loaded; }
    const Assets& assets() const { return assets_; }
    const History& history() const { return history_; }
    const Origin& origin() const { return origin_; }
    const std::filesystem::path& file() const { return origin_.file; }

    /// Counts the scenes that were opened.
    int generation() const { return generation_; }

    /// Whether it differs from its file by more than the playhead.
    bool modified() const;

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);

    /// All that is selected. The last is selection(), which the inspector and the handles show.
    std::vector<Selection> selections() const;
    void selectMany(std::vector<Selection> chosen);
    void toggleSelected(const Selection& selection);

    /// The scene for an edit of the selection. A sun that came from a model is first made a [sun] of its own.
    Scene draftFor(const Selection& selection) const;

    /// Starts afresh with a scene whose files are loaded. If this fails, nothing has changed.
    void open(Origin origin, const Scene& source);

    /// After the scene was saved, or its file was read again.
    void setOrigin(Origin origin);

    /// One undo step. Files that it adds load in the background first. A scene that is not valid is refused.
    /// False if it is not applied, or not yet.
    bool edit(const Scene& scene, const QString& label, const std::optional<Selection>& thenSelect = {});
    bool editSource(const Scene& source, const QString& label, const std::optional<Selection>& thenSelect = {});

    /// Shows a step of a drag. All steps until commit() make one undo step; cancel() drops them.
    void preview(const Scene& scene);
    void previewSource(const Scene& source);
    void commit(const QString& label);
    void cancel();
    bool inGesture() const { return beforeGesture_.has_value(); }

    void undo() { travel(History::Back); }
    void redo() { travel(History::Forward); }

    /// After a file of the scene was read anew.
    void loadAgain();

    /// Runs `work` off the window's thread, and then `done` on it, once no dialog or drag is under way. `done` is left
    /// out if `work` failed, or if another scene was opened meanwhile.
    void inBackground(const QString& activity, const std::function<void()>& work, const std::function<void()>& done);
    bool isBusy() const { return jobs_ > 0; }

    /// Connects a view to a signal. If it fails, the error is shown and the other views still hear.
    template <class View, class Refresh>
    void follow(void (Document::*signal)(), View* view, Refresh refresh) {
        connect(this, signal, view, [=, this] {
            const Result<void> shown = capture([&] {
                if constexpr (std::is_member_function_pointer_v<Refresh>) {
                    (view->*refresh)();
                } else {
                    refresh();
                }
            });
            if (!shown) Q_EMIT failed(shown.error());
        });
    }

Q_SIGNALS:
    void opened();
    void changed();
    void selectionChanged();
    void gestureChanged();

    /// The origin or the history has changed, and so perhaps modified().
    void statusChanged();

    /// Background work is about to change the scene, so a drag must drop the copy that it started from.
    void interrupted();

    /// An edit took away more than its name says.
    void noted(const QString& message);
    void refused(const airlight::Diagnostic& why);
    void failed(const airlight::Diagnostic& why);

    /// Empty once all background work is done.
    void busy(const QString& activity);

private:
    struct State {
        Scene source, scene;
        LoadedScene loaded;
    };

    State stateOf(Scene source, const LoadedScene* previous) const;
    std::optional<State> tryStateOf(const Scene& source);
    std::optional<Scene> trySourceOf(const Scene& edited);
    void show(State state);
    void record(const Scene& before, const QString& label);
    void travel(History::Way way);
    void loadAndEdit(const Scene& source, const QString& label, const std::optional<Selection>& thenSelect);
    void whenUndisturbed(const std::function<void()>& action);

    Assets assets_;
    State state_;
    Origin origin_{.saved = Scene{}};
    History history_;
    Selection selection_{"sun"};
    std::vector<Selection> alsoSelected_;
    std::optional<Scene> beforeGesture_;  ///< A source.
    int jobs_ = 0;
    int generation_ = 0;
};

}  // namespace airlight::editor
