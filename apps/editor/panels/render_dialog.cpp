#include "panels/render_dialog.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QProgressDialog>
#include <thread>

#include "core/failure.h"
#include "core/files.h"
#include "qt_text.h"
#include "still.h"

namespace airlight::editor {

Result<QString> renderToFile(const Document& document, const DeviceOptions& device,
                             const std::filesystem::path& suggestion, QWidget& window) {
    QFileDialog chooser(&window, QObject::tr("Render to file"), qt(suggestion),
                        QObject::tr("Pictures (*.png *.jpg *.exr)"));
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix("png");
    if (chooser.exec() != QDialog::Accepted) return QString();
    const std::filesystem::path file = chooser.selectedFiles().front().toStdString();

    // A reload can change the document while this renders.
    const Scene scene = document.draftFor({});
    QProgressDialog progress(QObject::tr("Rendering the scene's camera at %1 × %2")
                                 .arg(scene.render.size.width)
                                 .arg(scene.render.size.height),
                             QObject::tr("Cancel"), 0, 100, &window);
    progress.setWindowTitle(QObject::tr("Rendering"));
    progress.setModal(true);
    progress.show();
    std::atomic<bool> cancelled = false;
    QObject::connect(&progress, &QProgressDialog::canceled, [&] { cancelled = true; });
    const auto report = [&](double done) {
        QMetaObject::invokeMethod(&progress, [&progress, done] { progress.setValue(static_cast<int>(100 * done)); });
        return !cancelled;
    };
    Result<void> outcome;
    QEventLoop waiting;
    const std::jthread worker([&] {
        outcome = capture([&] {
            const PictureContent content =
                unwrap(contentFor(file)) == PictureContent::Display ? PictureContent::Display : PictureContent::Layers;
            requireWritable(file);
            unwrap(savePicture(cli::renderStill(scene, document.assets(), device, content, report).picture, file));
        });
        QMetaObject::invokeMethod(&waiting, &QEventLoop::quit, Qt::QueuedConnection);
    });
    waiting.exec();
    if (!outcome && outcome.error().code == ErrorCode::Cancelled) return QObject::tr("The render was cancelled.");
    return outcome.map([&] { return QObject::tr("Rendered %1").arg(qt(file)); });
}

}  // namespace airlight::editor
