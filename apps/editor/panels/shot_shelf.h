// The shots and the looks of the scene.
#pragma once

#include <QTimer>
#include <set>
#include "panels/thumbnails.h"

namespace airlight::editor {

class ShotShelf : public QWidget {
public:
    ShotShelf(Document& document, PictureView& view);

    /// Each asks for a name.
    void addShot();
    void addLook();

private:
    enum Kind : std::uint8_t { Shots, Looks };

    std::vector<std::string> namesOf(Kind kind) const;
    void add(Kind kind);
    void record(Kind kind, const std::string& name);
    void use(Kind kind, const std::string& name);
    /// Moves only the view there, so that an animated camera keeps its keyframes.
    void visit(const std::string& name);
    void showMenu(Kind kind, QPoint place);
    void drawThumbnails();

    Document& document_;
    PictureView& view_;
    std::array<Thumbnails*, 2> lists_;
    QTimer rest_;
    std::set<std::pair<Kind, std::string>> drawn_;
    Scene baseline_;  ///< The scene when a look was last recorded or used.
};

}  // namespace airlight::editor
