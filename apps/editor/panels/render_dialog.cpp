#include "panels/render_dialog.h"

#include <airlight/sequence.h>

#include <QInputDialog>

#include "core/failure.h"
#include "core/files.h"
#include "panels/long_work.h"
#include "qt_text.h"
#include "sequence/still_maker.h"

namespace airlight::editor {

Result<QString> renderToFile(const Document& document, const DeviceOptions& device, const std::filesystem::path& stem,
                             QWidget& window) {
    const std::filesystem::path file = chooseOutput(window, QObject::tr("Render to file"), stem.string() + ".png",
                                                    QObject::tr("Pictures (*.png *.jpg *.exr)"));
    if (file.empty()) return QString();
    // A reload can change the document while this renders.
    const Scene scene = document.source();  // NOLINT(performance-unnecessary-copy-initialization)
    const QString activity = QObject::tr("Rendering the scene's camera at %1 × %2")
                                 .arg(scene.render.size.width)
                                 .arg(scene.render.size.height);
    return waitFor(window, activity, [&](const Progress& progress) {
        const PictureContent content =
            unwrap(contentFor(file)) == PictureContent::Display ? PictureContent::Display : PictureContent::Layers;
        requireWritable(file);
        const Still still = renderStill(scene, document.assets(), device, content, progress);
        if (!still.finished) fail(ErrorCode::Cancelled, "the render was cancelled");
        unwrap(savePicture(still.picture, file));
        return QObject::tr("Rendered %1").arg(qt(file));
    });
}

Result<QString> renderAnimation(const Document& document, const DeviceOptions& device,
                                const std::filesystem::path& stem, const QString& frames, QWidget& window) {
    const QString title = QObject::tr("Render animation");
    const QString typed =
        QInputDialog::getText(&window, title, QObject::tr("Frames, as in 1-240 or 1-240x2"), QLineEdit::Normal, frames);
    if (typed.isEmpty()) return QString();
    return parseFrames(typed.toStdString()).and_then([&](const std::vector<int>& list) -> Result<QString> {
        const SequenceOptions options{
            .frames = list,
            .output = chooseOutput(window, QObject::tr("Save the animation"), stem.string() + ".mp4",
                                   QObject::tr("Videos and pictures (*.mp4 *.gif *.png *.jpg *.exr)")),
            .device = device};
        if (options.output.empty()) return QString();
        return waitFor(
            window, QObject::tr("Rendering %1 frames").arg(list.size()),
            [&, scene = document.source()](const Progress& progress) {
                const SequenceReport done = unwrap(renderSequence(scene, options, document.assets(), progress));
                const QString warning = done.warnings.empty() ? "" : ". " + qt(describe(done.warnings.front()));
                return QObject::tr("Rendered %1%2").arg(qt(done.files.back()), warning);
            });
    });
}

}  // namespace airlight::editor
