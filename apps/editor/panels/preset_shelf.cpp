#include "panels/preset_shelf.h"

#include "document/scene_edits.h"
#include "qt_text.h"

namespace airlight::editor {

PresetShelf::PresetShelf(Document& document) {
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setFrameShape(NoFrame);
    setIconSize({100, 56});
    setGridSize({112, 84});
    setViewportMargins(6, 6, 0, 0);
    setMinimumSize(sizeHint());
    QPixmap blank(iconSize());
    blank.fill(QColor(0x30343d));
    for (const std::string& name : presetNames()) addItem(new QListWidgetItem(blank, qt(name)));
    connect(this, &QListWidget::itemClicked, this,
            [&document](const QListWidgetItem* item) { usePreset(document, item->text().toStdString()); });
}

void PresetShelf::showThumbnail(const QString& name, const QImage& image) {
    for (QListWidgetItem* item : findItems(name, Qt::MatchExactly)) item->setIcon(QPixmap::fromImage(image));
}

}  // namespace airlight::editor
