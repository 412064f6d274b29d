// How the picture's pixels spread from black to white.
#pragma once

#include <QImage>
#include <QWidget>
#include <array>

namespace airlight::editor {

class Histogram : public QWidget {
public:
    Histogram() { setFixedHeight(84); }

    void measure(const QImage& picture);

    static constexpr int bins = 64;
    std::array<std::array<int, bins>, 3> counts{};

protected:
    void paintEvent(QPaintEvent* event) override;
};

}  // namespace airlight::editor
