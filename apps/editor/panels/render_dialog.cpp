#include "panels/render_dialog.h"

#include <airlight/sequence.h>

#include <airlight/shots.h>
#include <QInputDialog>
#include <QMessageBox>

#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

QString renderedText(const std::filesystem::path& file, const Warnings& warnings) {
    QString text = QObject::tr("Rendered %1").arg(qt(file));
    if (!warnings.empty()) text += ". " + qt(describe(warnings.front()));
    if (warnings.size() > 1) text += QObject::tr(" (and %1 more)").arg(warnings.size() - 1);
    return text;
}

/// The pictures of one action share a studio, which goes with the last of them.
void queueStill(const Job& job, const std::filesystem::path& file, const std::shared_ptr<Studio>& studio,
                RenderQueue& queue) {
    const PictureContent content = unwrap(airlight::contentFor(file)) == PictureContent::Display
                                       ? PictureContent::Display
                                       : PictureContent::Layers;
    queue.add(qt(file.filename()), [=](const Progress& progress) {
        Warnings warnings;
        const auto render = [&] {
            const Still still = unwrap(studio->make(job.scene, content, progress));
            if (!still.finished) cli::fail(ErrorCode::Cancelled, "the render was cancelled");
            warnings = still.warnings;
            return savePicture(still.picture, file);
        };
        return job.claiming(file, render).map([&] { return renderedText(file, warnings); });
    });
}

}  // namespace

Result<void> renderToFile(const Job& job, RenderQueue& queue, QWidget& window) {
    const std::filesystem::path file = chooseOutput(window, QObject::tr("Render to file"), job.suggest(".png"),
                                                    QObject::tr("Pictures (*.png *.jpg *.exr)"));
    return capture([&] {
        if (!file.empty()) queueStill(job, file, std::make_shared<Studio>(job.device, job.assets), queue);
    });
}

Result<void> renderAllTakes(const Job& job, RenderQueue& queue, QWidget& window) {
    return capture([&] {
        if (job.scene.shots.empty() && job.scene.looks.empty())
            cli::reject("the scene has no shots or looks yet; add them on the left");
        const std::string names =
            std::string(job.scene.shots.empty() ? "" : "-{shot}") + (job.scene.looks.empty() ? "" : "-{look}");
        const std::filesystem::path pattern =
            chooseOutput(window, QObject::tr("Render all shots and looks"), job.suggest(names + ".png"),
                         QObject::tr("Pictures (*.png *.jpg *.exr)"));
        if (pattern.empty()) return;
        const bool marked = pattern.filename().string().find('{') != std::string::npos;
        const std::vector<Take> takes = unwrap(
            takesOf(job.scene, {"all"}, {"all"},
                    marked ? pattern
                           : pattern.parent_path() / (pattern.stem().string() + names + pattern.extension().string())));
        const auto replaced =
            std::ranges::count_if(takes, [](const Take& take) { return std::filesystem::exists(take.file); });
        const QString question = QObject::tr("This replaces %1 of the pictures in that folder. Go on?").arg(replaced);
        if (replaced > 0 &&
            QMessageBox::question(&window, QObject::tr("Replace pictures"), question) != QMessageBox::Yes)
            return;
        std::vector<Job> jobs;
        for (const Take& take : takes)
            jobs.push_back({unwrap(sceneOf(job.scene, take)), job.assets, job.device, job.file});
        const auto studio = std::make_shared<Studio>(job.device, job.assets);
        for (std::size_t i = 0; i < takes.size(); ++i) queueStill(jobs[i], takes[i].file, studio, queue);
    });
}

Result<void> renderAnimation(const Job& job, const QString& frames, RenderQueue& queue, QWidget& window) {
    const QString title = QObject::tr("Render animation");
    const QString typed =
        QInputDialog::getText(&window, title, QObject::tr("Frames, as in 1-240 or 1-240x2"), QLineEdit::Normal, frames);
    if (typed.isEmpty()) return {};
    return parseFrames(typed.toStdString()).map([&](const std::vector<int>& list) {
        const SequenceOptions options{
            .frames = list,
            .output = chooseOutput(window, QObject::tr("Save the animation"), job.suggest(".mp4"),
                                   QObject::tr("Videos and pictures (*.mp4 *.gif *.png *.jpg *.exr)")),
            .device = job.device,
            .inputs = {job.file}};
        if (options.output.empty()) return;
        queue.add(qt(options.output.filename()), [=](const Progress& progress) {
            return renderSequence(job.scene, options, job.assets, progress).map([](const SequenceReport& done) {
                return renderedText(done.files.back(), done.warnings);
            });
        });
    });
}

}  // namespace airlight::editor
