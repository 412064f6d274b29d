// A luminaire's intensity by angle, as catalogues draw it.
#pragma once

#include <airlight/lights.h>

#include <QWidget>
#include <memory>

namespace airlight::editor {

class PolarPlot : public QWidget {
public:
    PolarPlot() { setFixedHeight(190); }

    /// Hides itself if there is no profile. `peak` is in candela.
    void display(std::shared_ptr<const LightProfile> profile, double peak);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const LightProfile> profile_;
    double peak_ = 0;
};

}  // namespace airlight::editor
