#include "panels/render_dialog.h"

#include <airlight/sequence.h>

#include <QInputDialog>

#include "core/failure.h"
#include "qt_text.h"
#include "sequence/batches.h"
#include "sequence/still_maker.h"

namespace airlight::editor {

Result<QString> renderToFile(const Job& job, QWidget& window) {
    const std::filesystem::path file = chooseOutput(window, QObject::tr("Render to file"), job.suggest(".png"),
                                                    QObject::tr("Pictures (*.png *.jpg *.exr)"));
    if (file.empty()) return QString();
    const QString activity = QObject::tr("Rendering the scene's camera at %1 × %2")
                                 .arg(job.scene.render.size.width)
                                 .arg(job.scene.render.size.height);
    return waitFor(window, activity, [&](const Progress& progress) {
        const PictureContent content =
            unwrap(contentFor(file)) == PictureContent::Display ? PictureContent::Display : PictureContent::Layers;
        Outputs outputs(job.inputs());
        outputs.claim(file);
        const Still still = renderStill(job.scene, job.assets, job.device, content, progress);
        if (!still.finished) fail(ErrorCode::Cancelled, "the render was cancelled");
        unwrap(savePicture(still.picture, file));
        const QString warning = still.warnings.empty() ? "" : ". " + qt(describe(still.warnings.front()));
        return QObject::tr("Rendered %1%2").arg(qt(file), warning);
    });
}

Result<QString> renderAnimation(const Job& job, const QString& frames, QWidget& window) {
    const QString title = QObject::tr("Render animation");
    const QString typed =
        QInputDialog::getText(&window, title, QObject::tr("Frames, as in 1-240 or 1-240x2"), QLineEdit::Normal, frames);
    if (typed.isEmpty()) return QString();
    return parseFrames(typed.toStdString()).and_then([&](const std::vector<int>& list) -> Result<QString> {
        const SequenceOptions options{
            .frames = list,
            .output = chooseOutput(window, QObject::tr("Save the animation"), job.suggest(".mp4"),
                                   QObject::tr("Videos and pictures (*.mp4 *.gif *.png *.jpg *.exr)")),
            .device = job.device};
        if (options.output.empty()) return QString();
        return waitFor(window, QObject::tr("Rendering %1 frames").arg(list.size()), [&](const Progress& progress) {
            const SequenceReport done = renderSequenceOn({}, job.scene, options, job.assets, progress, {job.inputs()});
            QString warning;
            if (!done.warnings.empty()) warning = ". " + qt(describe(done.warnings.front()));
            if (done.warnings.size() > 1) warning += QObject::tr(" (and %1 more)").arg(done.warnings.size() - 1);
            return QObject::tr("Rendered %1%2").arg(qt(done.files.back()), warning);
        });
    });
}

}  // namespace airlight::editor
