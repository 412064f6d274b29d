// The presets, each with a picture of the open scene under it.
#pragma once

#include <QListWidget>

#include "document/document.h"

namespace airlight::editor {

class PresetShelf : public QListWidget {
public:
    explicit PresetShelf(Document& document);

    void showThumbnail(const QString& name, const QImage& image);
    QSize sizeHint() const override { return {244, 346}; }
};

}  // namespace airlight::editor
