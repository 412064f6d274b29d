#include "document/storage.h"

#include <airlight/files.h>
#include <airlight/scene_file.h>

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "file_names.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool isOfNewerFormat(const fs::path& file) {
    Warnings unheard;
    const Result<Scene> read = loadScene(file, unheard);
    return !read && read.error().code == ErrorCode::Unsupported;
}

fs::file_time_type stampOf(const fs::path& file) {
    std::error_code missing;
    return fs::last_write_time(file, missing);
}

fs::path absoluteOf(const fs::path& file) {
    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file, error).parent_path(), error);
    return file.empty() || error ? file : folder / file.filename();
}

/// Whether saving would lose what another program has written.
bool changedOutside(const Origin& origin) {
    return QFile::exists(qt(origin.file)) && loadText(origin.file) != origin.onDisk;
}

/// Hidden models are read too if they can be, for the outliner to list their parts.
void loadFiles(const Scene& scene, const Assets& assets, Warnings& warnings) {
    unwrap(checkScene(scene, assets, warnings));
    for (const Model& model : scene.models) assets.load({.models = {{.file = model.file}}});
}

}  // namespace

bool isScene(const fs::path& file) { return cli::extensionOf(file) == ".toml"; }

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
    for (const auto signal : {&Document::changed, &Document::gestureChanged}) {
        connect(&document_, signal, this, [this] {
            if (!autosave_.isActive()) autosave_.start();
        });
    }
    connect(&document_, &Document::failed, this, [this] {
        // If the first file is broken, there is no open scene to leave alone.
        if (document_.generation() == 0 && !std::exchange(fellBack_, true)) openSample();
    });
    document_.follow(&Document::statusChanged, this, &Storage::watch);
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
    std::string text;
    if (file.empty()) {
        QFile sample(":/examples/misty-dawn.toml");
        sample.open(QIODevice::ReadOnly);
        text = sample.readAll().toStdString();
    } else if (isScene(file)) {
        text = unwrap(loadText(file));
    }
    Loaded loaded;
    const bool bareModel = !file.empty() && !isScene(file);
    loaded.scene =
        unwrap(bareModel ? loadScene(file, loaded.warnings) : parseScene(text, recoveryAnchor(file), loaded.warnings));
    loaded.origin = {file, text, text, loaded.scene};
    loadFiles(loaded.scene, assets, loaded.warnings);
    return loaded;
}

void Storage::openInBackground(const QString& activity, const std::function<Loaded()>& work,
                               const std::function<void()>& then) {
    // Files that the open scene does not name are not watched, so what was read of them may be out of date.
    document_.assets().keepOnly(document_.source());
    const auto loaded = std::make_shared<Loaded>();
    const auto done = [=, this, ticket = ++opens_, givenUp = document_.source()] {
        if (ticket != opens_) return;
        finishEditing();
        if (!sameButForFrame(givenUp, document_.source()) && !mayLeave()) return;
        // The answer may have saved this very file.
        if (loaded->origin.file == document_.file() && loaded->origin.saved && isScene(document_.file()) &&
            changedOutside(loaded->origin))
            return load(document_.file(), {});
        document_.open(loaded->origin, loaded->scene);
        remember();
        Q_EMIT warned(loaded->warnings);
        then();
    };
    document_.inBackground(activity, [=] { *loaded = work(); }, done);
}

void Storage::load(const fs::path& file, const Adjust& adjust) {
    const auto work = [=, assets = document_.assets()] {
        Loaded loaded = read(file, assets);
        if (adjust) adjust(loaded.scene, assets, loaded.warnings);
        return loaded;
    };
    openInBackground(tr("Opening %1").arg(qt(file.filename())), work, [this, file] {
        if (!file.empty() && !isScene(file)) Q_EMIT openedModel();
    });
}

void Storage::recover(const UnsavedWork& work) {
    const auto parse = [=, assets = document_.assets()] {
        Loaded loaded{{work.file, work.onDisk, work.text}};
        loaded.scene = unwrap(parseScene(work.text, recoveryAnchor(work.file), loaded.warnings));
        loadFiles(loaded.scene, assets, loaded.warnings);
        return loaded;
    };
    openInBackground(tr("Recovering"), parse, [this, work] {
        recovery_.keep(work);
        QFile::remove(qt(work.copy));
    });
}

void Storage::start(const fs::path& file, const Adjust& adjust, bool offersRecovery) {
    const fs::path absolute = absoluteOf(file);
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
    if (mayLeave()) load(absoluteOf(file), {});
}

void Storage::openSample() { open({}); }

void Storage::chooseAndOpen() {
    const QString chosen = QFileDialog::getOpenFileName(
        &window_, tr("Open"), qt(document_.file().parent_path()),
        tr("Scenes and models (*.toml %1);;All files (*)").arg(qt(ModelInfo::filePatterns())));
    if (!chosen.isEmpty()) open(chosen.toStdString());
}

void Storage::remember() {
    keepRecoveryCopy();
    if (document_.file().empty()) return;
    QStringList recent = recentFiles();
    recent.removeAll(qt(document_.file()));
    recent.prepend(qt(document_.file()));
    QSettings().setValue("recent", recent.mid(0, 10));
}

QStringList Storage::recentFiles() { return QSettings().value("recent").toStringList(); }

void Storage::finishEditing() {
    if (QWidget* focused = window_.focusWidget()) focused->clearFocus();
    window_.setFocus();
    document_.commit(tr("Edit"));
}

bool Storage::saveTo(const fs::path& file) {
    const std::string& layout = document_.origin().layout;
    const Result<std::string> saved = capture([&] {
        const OutputFiles claimed =
            unwrap(OutputFiles::claim({file}, unwrap(inputFilesOf(document_.source(), document_.assets()))));
        return unwrap(saveScene(document_.source(), file, layout));
    });
    if (!saved) {
        Q_EMIT document_.failed(saved.error());
        return false;
    }
    stamps_.erase(file);
    document_.setOrigin({file, *saved, layout, document_.source()});
    remember();
    return true;
}

bool Storage::save() {
    finishEditing();
    const fs::path file = document_.file();
    if (!isScene(file)) return saveAs();
    // A file of a newer format would be refused, so there is nothing to ask.
    const bool inPlace =
        !changedOutside(document_.origin()) || isOfNewerFormat(file) ||
        ask(tr("Overwrite"), tr("%1 has changes from another program that are not loaded.").arg(qt(file)),
            tr("Overwrite them"), tr("Save as…"));
    return inPlace ? saveTo(file) : saveAs();
}

bool Storage::saveAs() {
    finishEditing();
    fs::path suggestion = document_.file().empty() ? fs::current_path() / "scene" : document_.file();
    suggestion.replace_extension(".toml");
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
    finishEditing();
    if (!document_.modified()) return true;
    const auto answer =
        QMessageBox::warning(&window_, tr("Unsaved changes"), tr("Save the changes to this scene?"),
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Storage::keepRecoveryCopy() {
    if (!document_.modified() && !document_.inGesture()) return recovery_.discard();
    const Origin& origin = document_.origin();
    const Result<void> kept = capture([&] {
        const std::string text = unwrap(formatScene(document_.source(), recoveryAnchor(origin.file), origin.layout));
        recovery_.keep({origin.file, text, origin.onDisk});
    });
    if (!kept) Q_EMIT document_.refused(kept.error());
}

void Storage::watch() {
    std::vector<fs::path> files = unwrap(Assets::filesOf(document_.source()));
    if (isScene(document_.file())) files.push_back(document_.file());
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
        if (file == document_.file() && isScene(file)) {
            reloadScene();
        } else {
            document_.inBackground(
                tr("Reloading %1").arg(qt(file.filename())),
                [changed = file, assets = document_.assets()] { unwrap(assets.reload(changed)); },
                [this] { document_.loadAgain(); });
        }
    }
}

void Storage::reloadScene() {
    if (!isScene(document_.file()) || !changedOutside(document_.origin())) return;
    const auto loaded = std::make_shared<Loaded>();
    const auto work = [loaded, file = document_.file(), assets = document_.assets()] { *loaded = read(file, assets); };
    document_.inBackground(tr("Reloading"), work, [=, this, known = document_.origin().onDisk] {
        // A save or a reload meanwhile is newer than what was read.
        if (document_.file() != loaded->origin.file || document_.origin().onDisk != known) return reloadScene();
        document_.commit(tr("Edit"));
        const QString question = tr(
            "%1 was changed by another program, and you have unsaved edits. Undo can bring them back after a reload.");
        if (!document_.modified() ||
            ask(tr("File changed"), question.arg(qt(document_.file())), tr("Reload"), tr("Keep mine"))) {
            if (!document_.editSource(loaded->scene, tr("Reload"))) return;
            Q_EMIT warned(loaded->warnings);
        }
        document_.setOrigin(loaded->origin);
    });
}

}  // namespace airlight::editor
