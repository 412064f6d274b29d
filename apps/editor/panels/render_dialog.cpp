#include "panels/render_dialog.h"

#include <airlight/sequence.h>

#include <QInputDialog>

#include "qt_text.h"

namespace airlight::editor {
namespace {

QString renderedText(const std::filesystem::path& file, const Warnings& warnings) {
    QString text = QObject::tr("Rendered %1").arg(qt(file));
    if (!warnings.empty()) text += ". " + qt(describe(warnings.front()));
    if (warnings.size() > 1) text += QObject::tr(" (and %1 more)").arg(warnings.size() - 1);
    return text;
}

}  // namespace

Result<QString> renderToFile(const Job& job, QWidget& window) {
    const std::filesystem::path file = chooseOutput(window, QObject::tr("Render to file"), job.suggest(".png"),
                                                    QObject::tr("Pictures (*.png *.jpg *.exr)"));
    if (file.empty()) return QString();
    const QString activity = QObject::tr("Rendering the scene's camera at %1 × %2")
                                 .arg(job.scene.render.size.width)
                                 .arg(job.scene.render.size.height);
    const Result<PictureContent> least = contentFor(file);
    if (!least) return tl::unexpected(least.error());
    const PictureContent content = *least == PictureContent::Display ? *least : PictureContent::Layers;
    return waitFor(window, activity, [&](const Progress& progress) {
        Warnings warnings;
        const auto render = [&] {
            return renderPicture(job.scene, warnings, content, job.device, job.assets, progress)
                .and_then([&](const Picture& picture) { return savePicture(picture, file); });
        };
        return job.claiming(file, render).map([&] { return renderedText(file, warnings); });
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
            .device = job.device,
            .inputs = {job.file}};
        if (options.output.empty()) return QString();
        return waitFor(window, QObject::tr("Rendering %1 frames").arg(list.size()), [&](const Progress& progress) {
            return renderSequence(job.scene, options, job.assets, progress).map([](const SequenceReport& done) {
                return renderedText(done.files.back(), done.warnings);
            });
        });
    });
}

}  // namespace airlight::editor
