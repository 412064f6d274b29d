// The presets, each with a picture of the present view under it.
#pragma once

#include "panels/thumbnails.h"

namespace airlight::editor {

class PresetShelf : public Thumbnails {
public:
    PresetShelf(Document& document, PictureView& view);

    /// Asks for a name, and keeps the scene's lighting as a preset of the user's own.
    void saveOwn();

    QSize sizeHint() const override { return {244, 340}; }

private:
    void refresh(bool urgent);

    Document& document_;
    PictureView& view_;
};

}  // namespace airlight::editor
