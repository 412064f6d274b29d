#include "document/storage.h"

#include <airlight/scene_file.h>

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "core/files.h"
#include "core/limits.h"
#include "qt_text.h"
#include "scene/scene_reader.h"

namespace airlight::editor {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool isScene(const fs::path& file) { return extensionOf(file) == ".toml"; }

fs::file_time_type stampOf(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

}  // namespace

Storage::Storage(Document& document, QWidget& window) : document_(document), window_(window) {
    // Other programs often save in several steps.
    settle_.setSingleShot(true);
    settle_.setInterval(300ms);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settle_, qOverload<>(&QTimer::start));
    connect(&settle_, &QTimer::timeout, this, &Storage::noticeOutsideChanges);

    autosave_.setSingleShot(true);
    autosave_.setInterval(2s);
    connect(&autosave_, &QTimer::timeout, this, &Storage::keepRecoveryCopy);
    connect(&document_, &Document::changed, this, [this] {
        if (!autosave_.isActive()) autosave_.start();
    });
    connect(&document_, &Document::failed, this, [this] {
        // If the first file is broken, there is no open scene to leave alone.
        if (!std::exchange(hasOpened_, true)) openSample();
    });
    connect(&document_.history(), &QUndoStack::indexChanged, this, &Storage::watch);
}

bool Storage::ask(const QString& title, const QString& question, const QString& yes, const QString& no) {
    QMessageBox box(QMessageBox::Question, title, question, QMessageBox::NoButton, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(box.addButton(yes, QMessageBox::AcceptRole));
    box.addButton(no, QMessageBox::RejectRole);
    box.exec();
    return box.clickedButton() == box.defaultButton();
}

Storage::Loaded Storage::read(const fs::path& file, const Assets& assets) {
    Loaded loaded;
    if (file.empty()) {
        QFile sample(":/examples/misty-dawn.toml");
        sample.open(QIODevice::ReadOnly);
        loaded.text = sample.readAll().toStdString();
    } else if (isScene(file)) {
        loaded.text = readFile(file, limits::sceneFileBytes);
    }
    const bool bareModel = !file.empty() && !isScene(file);
    loaded.scene = loaded.adjusted = unwrap(bareModel ? loadScene(file, loaded.warnings)
                                                      : parseScene(loaded.text, recoveryAnchor(file), loaded.warnings));
    unwrap(checkScene(loaded.scene, assets, loaded.warnings));
    return loaded;
}

void Storage::load(const fs::path& file, const Adjust& adjust) {
    const auto loaded = std::make_shared<Loaded>();
    const auto work = [=, assets = document_.assets()] {
        *loaded = read(file, assets);
        if (adjust) adjust(loaded->adjusted, assets, loaded->warnings);
    };
    document_.inBackground(tr("Opening %1").arg(qt(file.filename())), work, [=, this, ticket = ++loads_] {
        if (ticket != loads_) return;
        document_.reset(loaded->scene);
        adopt(file, base_ = loaded->text);
        document_.edit(document_.posed(loaded->adjusted), tr("Command-line settings"));
        Q_EMIT warned(loaded->warnings);
        if (!file.empty() && !isScene(file)) Q_EMIT openedModel();
    });
}

void Storage::recover(const UnsavedWork& work) {
    const auto loaded = std::make_shared<Loaded>();
    const auto parse = [=, assets = document_.assets()] {
        loaded->scene = unwrap(parseScene(work.text, recoveryAnchor(work.file), loaded->warnings));
        unwrap(checkScene(loaded->scene, assets, loaded->warnings));
    };
    document_.inBackground(tr("Recovering"), parse, [=, this] {
        document_.reset(loaded->scene);
        document_.history().resetClean();
        adopt(work.file, base_ = work.text);
        recovery_.keep(work);
        QFile::remove(qt(work.copy));
    });
}

void Storage::start(const fs::path& file, const Adjust& adjust, bool offersRecovery) {
    const fs::path absolute =
        file.empty() ? file : fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
    if (const std::optional<UnsavedWork> work = offersRecovery ? Recovery::findAbandoned(absolute) : std::nullopt) {
        const QString name = work->file.empty() ? tr("an untitled scene") : qt(work->file);
        if (ask(tr("Recover unsaved work"), tr("Airlight stopped with unsaved changes to %1.").arg(name), tr("Recover"),
                tr("Not now"))) {
            return recover(*work);
        }
        if (ask(tr("Delete unsaved work"), tr("Delete those changes for good?"), tr("Delete"), tr("Keep")))
            QFile::remove(qt(work->copy));
    }
    load(absolute, adjust);
}

void Storage::open(const fs::path& file) {
    if (mayLeave()) load(file, {});
}

void Storage::openSample() { open({}); }

void Storage::chooseAndOpen() {
    const QString chosen =
        QFileDialog::getOpenFileName(&window_, tr("Open"), qt(file_.parent_path()),
                                     tr("Scenes and models (*.toml %1);;All files (*)").arg(qt(modelPatterns())));
    if (!chosen.isEmpty()) open(chosen.toStdString());
}

void Storage::adopt(const fs::path& file, const std::string& text) {
    file_ = file;
    document_.folder = file.parent_path();
    text_ = text;
    hasOpened_ = true;
    unreadChange_ = false;
    stamps_.erase(file);
    watch();
    keepRecoveryCopy();
    if (!file.empty()) {
        QStringList recent = recentFiles();
        recent.removeAll(qt(file));
        recent.prepend(qt(file));
        QSettings().setValue("recent", recent.mid(0, 10));
    }
    Q_EMIT fileChanged();
}

QStringList Storage::recentFiles() { return QSettings().value("recent").toStringList(); }

bool Storage::saveTo(const fs::path& file) {
    document_.commit(tr("Edit"));
    const Result<std::string> saved = saveScene(document_.source(), file, base_);
    if (!saved) {
        Q_EMIT document_.failed(saved.error());
        return false;
    }
    document_.history().setClean();
    adopt(file, *saved);
    return true;
}

bool Storage::save() {
    // It would be refused, so there is nothing to ask.
    if (isScene(file_) && !checkNotNewer(file_)) return saveTo(file_);
    const QString question = tr("%1 has changes from another program that could not be loaded.").arg(qt(file_));
    const bool inPlace =
        isScene(file_) && (!unreadChange_ || ask(tr("Overwrite"), question, tr("Overwrite them"), tr("Save as…")));
    return inPlace ? saveTo(file_) : saveAs();
}

bool Storage::saveAs() {
    const fs::path suggestion =
        file_.empty() ? fs::current_path() / "scene.toml" : fs::path(file_).replace_extension(".toml");
    QFileDialog dialog(&window_, tr("Save scene"), qt(suggestion), tr("Scenes (*.toml)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("toml");
    if (dialog.exec() != QDialog::Accepted) return false;
    const fs::path chosen = dialog.selectedFiles().front().toStdString();
    if (isScene(chosen)) return saveTo(chosen);
    Q_EMIT document_.failed({.message = "a scene's name must end in .toml", .file = chosen});
    return false;
}

bool Storage::mayLeave() {
    document_.commit(tr("Edit"));
    if (document_.history().isClean()) return true;
    const auto answer =
        QMessageBox::warning(&window_, tr("Unsaved changes"), tr("Save the changes to this scene?"),
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Storage::keepRecoveryCopy() {
    if (document_.history().isClean() && !document_.inGesture()) return recovery_.discard();
    const Result<void> kept = capture(
        [&] { recovery_.keep({file_, unwrap(formatScene(document_.source(), recoveryAnchor(file_), base_))}); });
    if (!kept) Q_EMIT document_.refused(kept.error());
}

void Storage::watch() {
    std::vector<fs::path> files = AssetLibrary::filesOf(document_.source());
    if (isScene(file_)) files.push_back(file_);
    std::erase_if(stamps_, [&](const auto& entry) { return std::ranges::count(files, entry.first) == 0; });
    for (const fs::path& file : files) {
        stamps_.try_emplace(file, stampOf(file));
        // A file that is replaced leaves its watch behind, so its folder is watched too.
        watcher_.addPaths({qt(file), qt(file.parent_path())});
    }
}

void Storage::noticeOutsideChanges() {
    if (document_.inGesture() || QApplication::activeModalWidget() != nullptr) return settle_.start();
    watch();
    for (auto& [file, stamp] : stamps_) {
        if (!QFile::exists(qt(file)) || std::exchange(stamp, stampOf(file)) == stampOf(file)) continue;
        if (file == file_ && isScene(file)) {
            reloadScene();
        } else {
            document_.inBackground(
                tr("Reloading %1").arg(qt(file.filename())),
                [changed = file, assets = document_.assets()] { libraryOf(assets).reload(changed); },
                [this] { document_.restage(); });
        }
    }
}

void Storage::reloadScene() {
    unreadChange_ = true;
    const auto loaded = std::make_shared<Loaded>();
    const auto work = [loaded, file = file_, assets = document_.assets()] { *loaded = read(file, assets); };
    document_.inBackground(tr("Reloading"), work, [=, this, ticket = loads_] {
        unreadChange_ = false;
        Q_EMIT readable();
        if (ticket != loads_ || std::exchange(text_, loaded->text) == loaded->text) return;
        base_ = text_;
        const QString question = tr(
            "%1 was changed by another program, and you have unsaved edits. Undo can bring them back after a reload.");
        if (document_.history().isClean() ||
            ask(tr("File changed"), question.arg(qt(file_)), tr("Reload"), tr("Keep mine"))) {
            document_.edit(loaded->scene, tr("Reload"));
            document_.history().setClean();
            Q_EMIT warned(loaded->warnings);
        } else {
            document_.history().resetClean();
        }
    });
}

}  // namespace airlight::editor
