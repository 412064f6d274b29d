#include "panels/export_dialog.h"

#include <airlight/export.h>

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>

#include "core/failure.h"
#include "panels/long_work.h"
#include "qt_text.h"

namespace airlight::editor {

Result<QString> runExport(const Document& document, const DeviceOptions& device, const std::filesystem::path& near,
                          QWidget& window) {
    const QString title = QObject::tr("Export the lighting");
    const QStringList engines{"Unreal", "Unity", "Godot", QObject::tr("None")};
    bool accepted = false;
    const qsizetype engine = engines.indexOf(
        QInputDialog::getItem(&window, title, QObject::tr("Add settings for"), engines, 0, false, &accepted));
    const QString folder = accepted ? QFileDialog::getExistingDirectory(&window, title, qt(near)) : QString();
    if (folder.isEmpty()) return QString();
    ExportOptions options{.device = device};
    if (engine + 1 < engines.size()) options.engines = {static_cast<Engine>(engine)};
    QStringList notes;
    Result<QString> outcome = waitFor(window, title, [&, scene = document.source()](const Progress& progress) {
        const ExportReport done =
            unwrap(exportScene(scene, folder.toStdString(), options, document.assets(), progress));
        for (const std::string& note : done.notCarriedOver) notes << "• " + qt(note);
        return QObject::tr("Exported %1 files to %2").arg(done.files.size()).arg(folder);
    });
    if (notes.empty()) return outcome;
    QMessageBox box(QMessageBox::Information, QObject::tr("Not carried over"), notes.join('\n'), QMessageBox::Ok,
                    &window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return outcome;
}

}  // namespace airlight::editor
