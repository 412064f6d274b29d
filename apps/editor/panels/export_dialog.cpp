#include "panels/export_dialog.h"

#include <airlight/export.h>

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>

#include "qt_text.h"

namespace airlight::editor {

Result<QString> runExport(const Job& job, QWidget& window) {
    const QString title = QObject::tr("Export the lighting");
    const QStringList engines{"Unreal", "Unity", "Godot", "Blender", QObject::tr("None")};
    bool accepted = false;
    const qsizetype engine = engines.indexOf(
        QInputDialog::getItem(&window, title, QObject::tr("Add settings for"), engines, 0, false, &accepted));
    const QString folder =
        accepted ? QFileDialog::getExistingDirectory(&window, title, qt(job.suggest("").parent_path())) : QString();
    if (folder.isEmpty()) return QString();
    ExportOptions options{.device = job.device, .inputs = {job.file}};
    if (engine + 1 < engines.size()) options.engines = {static_cast<Engine>(engine)};
    QStringList notes;
    Result<QString> outcome = waitFor(window, title, [&](const Progress& progress) {
        return exportScene(job.scene, folder.toStdString(), options, job.assets, progress)
            .map([&](const ExportReport& done) {
                for (const Diagnostic& warning : done.warnings) notes << "⚠ " + qt(describe(warning));
                for (const std::string& note : done.notCarriedOver) notes << "• " + qt(note);
                return QObject::tr("Exported %1 files to %2").arg(done.files.size()).arg(folder);
            });
    });
    if (notes.empty()) return outcome;
    QMessageBox box(QMessageBox::Information, QObject::tr("Not carried over"), notes.join('\n'), QMessageBox::Ok,
                    &window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return outcome;
}

}  // namespace airlight::editor
