// The document's life on disk: opening, saving, changes from outside, and recovery.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "document/document.h"
#include "document/recovery.h"

namespace airlight::editor {

/// Any other file is taken for a model.
bool isScene(const std::filesystem::path& file);

class Storage : public QObject {
    Q_OBJECT

public:
    /// Changes a scene as it loads, as the command's flags do. It runs in the background.
    using Adjust = std::function<void(Scene&, const Assets&, Warnings&)>;

    /// Dialogs belong to `window`. Giving it the focus finishes what is being typed.
    Storage(Document& document, QWidget& window);

    /// An orderly exit has asked about unsaved work already.
    ~Storage() override { recovery_.discard(); }

    /// Opens `file`, or the sample if it is empty, unless the user takes up an offer of what a crash left.
    void start(const std::filesystem::path& file, const Adjust& adjust, bool offersRecovery);

    /// Each asks about unsaved work first. A file that does not load leaves the open scene alone.
    void open(const std::filesystem::path& file);
    void chooseAndOpen();
    void openSample();

    /// Each returns false if the scene is still unsaved.
    bool save();
    bool saveAs();

    /// Asks about unsaved work. False if the user wants to stay.
    bool mayLeave();

    /// Makes an edit of what is still being typed or dragged.
    void finishEditing();

    static QStringList recentFiles();

Q_SIGNALS:
    void openedModel();  ///< A bare model, which is now the scene's first.
    void warned(const airlight::Warnings& warnings);

private:
    struct Loaded {
        Origin origin;
        Scene scene;
        Warnings warnings;
    };

    static Loaded read(const std::filesystem::path& file, const Assets& assets);
    void load(const std::filesystem::path& file, const Adjust& adjust);
    void recover(const UnsavedWork& work);
    void openInBackground(const QString& activity, const std::function<Loaded()>& work,
                          const std::function<void()>& then);
    void remember();
    bool saveTo(const std::filesystem::path& file);
    void watch();
    void noticeOutsideChanges();
    void reloadScene();
    void keepRecoveryCopy();
    bool ask(const QString& title, const QString& question, const QString& yes, const QString& no);

    Document& document_;
    QWidget& window_;
    std::map<std::filesystem::path, std::filesystem::file_time_type> stamps_;
    int opens_ = 0;
    bool fellBack_ = false;
    QFileSystemWatcher watcher_;
    QTimer settle_, autosave_;
    Recovery recovery_;
};

}  // namespace airlight::editor
