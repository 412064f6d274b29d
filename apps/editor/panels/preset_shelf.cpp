#include "panels/preset_shelf.h"
#include <QInputDialog>
#include <QMessageBox>
#include "document/scene_edits.h"
#include "qt_text.h"

namespace airlight::editor {

PresetShelf::PresetShelf(Document& document, PictureView& view)
    : Thumbnails(view, "presets"), document_(document), view_(view) {
    setNames(presetNames());
    connect(this, &QListWidget::itemClicked, this,
            [&document](const QListWidgetItem* item) { usePreset(document, item->text().toStdString()); });
    connect(&view, &PictureView::settled, this, &PresetShelf::refresh);
}

void PresetShelf::refresh(bool urgent) {
    std::vector<std::string> names = presetNames();
    std::ranges::move(ownPresetNames(), std::back_inserter(names));
    setNames(names);
    const Scene scene = view_.sceneInView();
    for (const std::string& name : names) {
        // Without a GPU, those with clouds would hold up the view for long.
        Scene bare;
        request(name, scene, urgent && applyPreset(bare, name, document_.assets()) && bare.clouds.empty(), name);
    }
}

void PresetShelf::saveOwn() {
    const std::string name = QInputDialog::getText(this, tr("Save as a preset"), tr("Name")).trimmed().toStdString();
    if (name.empty()) return;
    const bool replaces = std::ranges::count(ownPresetNames(), name) > 0;
    if (replaces && QMessageBox::question(this, tr("Replace the preset"),
                                          tr("You have a preset of that name. Replace it?")) != QMessageBox::Yes)
        return;
    const Result<std::filesystem::path> saved = savePreset(document_.draftFor({"sun"}), name);
    if (!saved) return Q_EMIT document_.failed(saved.error());
    refresh(false);
    request(name, view_.sceneInView(), true, name);
}

}  // namespace airlight::editor
