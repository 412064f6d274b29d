// A dimmer and a colour for each group of lights.
#pragma once

#include <QScrollArea>
#include <QSlider>
#include <QToolButton>
#include "document/document.h"

namespace airlight::editor {

class LightMixer : public QScrollArea {
public:
    explicit LightMixer(Document& document);

    QSize sizeHint() const override { return {370, 130}; }

private:
    struct Strip {
        QSlider* dimmer;
        QToolButton *gain, *color;
    };

    void rebuild();
    void refresh();

    /// A light may name a group that has no table yet.
    Scene withChange(const std::string& name, const std::function<void(Group&)>& change) const;

    Document& document_;
    std::vector<std::string> names_;
    std::vector<Strip> strips_;
};

}  // namespace airlight::editor
