#include "panels/thumbnails.h"
#include "qt_text.h"

namespace airlight::editor {

Thumbnails::Thumbnails(PictureView& view, const QString& kind) : view_(view), prefix_(kind + "/") {
    setObjectName(kind);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(NoFrame);
    setIconSize({100, 56});
    setGridSize({108, 82});
    setViewportMargins(6, 6, 0, 0);
    setMinimumSize(244, 92);
    connect(&view.loop(), &RenderLoop::drewSidePicture, this, [this](const QString& id, const QImage& image) {
        if (!id.startsWith(prefix_)) return;
        const QString name = id.mid(prefix_.size());
        icons_[name] = QPixmap::fromImage(image);
        for (QListWidgetItem* item : findItems(name, Qt::MatchExactly)) item->setIcon(icons_[name]);
    });
}

void Thumbnails::setNames(const std::vector<std::string>& names) {
    if (std::exchange(names_, names) == names) return;
    QPixmap blank(iconSize());
    blank.fill(QColor(0x30343d));
    clear();
    for (const std::string& name : names)
        addItem(new QListWidgetItem(icons_.try_emplace(qt(name), blank).first->second, qt(name)));
}

void Thumbnails::request(const std::string& name, Scene scene, bool urgent, const std::string& preset) {
    constexpr double width = 176, height = 99;
    const Size output = scene.render.size;
    const double scale = std::min(width / output.width, height / output.height);
    scene.render.size = {std::max(static_cast<int>(scale * output.width), 1),
                         std::max(static_cast<int>(scale * output.height), 1)};
    scene.shots.clear();
    scene.looks.clear();
    if (std::exchange(requested_[name], scene) != scene || urgent)
        view_.loop().requestSidePictures({{prefix_ + qt(name), scene, preset, urgent}});
}

}  // namespace airlight::editor
