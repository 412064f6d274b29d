#include "panels/long_work.h"

#include <airlight/files.h>

#include <QEventLoop>
#include <QFileDialog>
#include <QLabel>
#include <QProgressDialog>
#include <thread>

#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {

std::filesystem::path Job::suggest(const std::string& ending) const {
    return (file.empty() ? std::filesystem::current_path() / "picture" : file.parent_path() / file.stem()) += ending;
}

Result<void> Job::claiming(const std::filesystem::path& output, const std::function<Result<void>()>& write) const {
    return capture([&] {
        std::vector<std::filesystem::path> inputs = unwrap(inputFilesOf(scene, assets));
        inputs.push_back(file);
        const OutputFiles claimed = unwrap(OutputFiles::claim({output}, inputs));
        unwrap(write());
    });
}

Result<QString> waitFor(QWidget& window, const QString& activity,
                        const std::function<Result<QString>(const Progress&)>& work) {
    QProgressDialog progress(activity, QObject::tr("Cancel"), 0, 100, &window);
    progress.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    progress.setWindowTitle(QObject::tr("Working"));
    progress.setModal(true);
    progress.show();
    std::atomic<bool> cancelled = false;
    QObject::connect(&progress, &QProgressDialog::canceled, [&] { cancelled = true; });
    const Progress report = [&](double done) {
        QMetaObject::invokeMethod(&progress, [&progress, done] { progress.setValue(static_cast<int>(100 * done)); });
        return !cancelled;
    };
    Result<QString> outcome;
    QEventLoop waiting;
    const std::jthread worker([&] {
        outcome = capture([&] { return unwrap(work(report)); });
        QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
    });
    waiting.exec();
    return !outcome && outcome.error().code == ErrorCode::Cancelled ? QObject::tr("Cancelled.") : outcome;
}

std::filesystem::path chooseOutput(QWidget& window, const QString& title, const std::filesystem::path& suggestion,
                                   const QString& filter) {
    QFileDialog chooser(&window, title, qt(suggestion), filter);
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix(qt(suggestion.extension()));
    return chooser.exec() == QDialog::Accepted ? chooser.selectedFiles().front().toStdString() : "";
}

}  // namespace airlight::editor
