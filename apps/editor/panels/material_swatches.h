// Over a material's keys: its textures, and usual materials to start from.
#pragma once

#include <QGridLayout>
#include <QWidget>
#include "document/document.h"

namespace airlight::editor {

class MaterialSwatches : public QWidget {
public:
    explicit MaterialSwatches(Document& document);

    /// It hides itself unless the selection has a material.
    void refresh();

private:
    Document& document_;
    QGridLayout* textures_ = new QGridLayout;
};

}  // namespace airlight::editor
