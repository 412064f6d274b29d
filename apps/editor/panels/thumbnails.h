// A list of small pictures with names.
#pragma once

#include <QListWidget>
#include "viewport/picture_view.h"

namespace airlight::editor {

class Thumbnails : public QListWidget {
public:
    /// `kind` tells its pictures from those of other lists.
    Thumbnails(PictureView& view, const QString& kind);

    void setNames(const std::vector<std::string>& names);

    /// Has the scene drawn for that name.
    void request(const std::string& name, Scene scene, bool urgent, const std::string& preset = {});

    QSize sizeHint() const override { return {244, 180}; }

private:
    PictureView& view_;
    QString prefix_;
    std::vector<std::string> names_;
    std::map<QString, QIcon> icons_;
    std::map<std::string, Scene> requested_;
};

}  // namespace airlight::editor
