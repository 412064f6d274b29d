// The document's life on disk: opening, saving, changes from outside, and recovery.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "document/document.h"
#include "document/recovery.h"

namespace airlight::editor {

class Storage : public QObject {
    Q_OBJECT

public:
    /// Changes a scene as it loads, as the command's flags do. It runs in the background.
    using Adjust = std::function<void(Scene&, const Assets&, Warnings&)>;

    /// Dialogs belong to `window`.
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

    const std::filesystem::path& file() const { return file_; }
    static QStringList recentFiles();

Q_SIGNALS:
    void fileChanged();
    void openedModel();  ///< A bare model, which is now the scene's first.
    void readable();     ///< The open file changed on disk, and loads.
    void warned(const airlight::Warnings& warnings);

private:
    struct Loaded {
        std::string text;
        Scene scene, adjusted;
        Warnings warnings;
    };

    static Loaded read(const std::filesystem::path& file, const Assets& assets);
    void load(const std::filesystem::path& file, const Adjust& adjust);
    void recover(const UnsavedWork& work);
    void adopt(const std::filesystem::path& file, const std::string& text);
    bool saveTo(const std::filesystem::path& file);
    void watch();
    void noticeOutsideChanges();
    void reloadScene();
    void keepRecoveryCopy();
    bool ask(const QString& title, const QString& question, const QString& yes, const QString& no);

    Document& document_;
    QWidget& window_;
    std::filesystem::path file_;
    std::string text_;  ///< The file as it was last read or written.
    std::string base_;  ///< As it was last read. Saving edits this, so that what Undo brings back has its comments.
    std::map<std::filesystem::path, std::filesystem::file_time_type> stamps_;
    int loads_ = 0;
    bool hasOpened_ = false;
    bool unreadChange_ = false;  ///< The file changed on disk, and did not load.
    QFileSystemWatcher watcher_;
    QTimer settle_, autosave_;
    Recovery recovery_;
};

}  // namespace airlight::editor
