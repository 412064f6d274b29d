// A ruler of frames, and under it a row of keyframes for each track.
#pragma once

#include <QWidget>

#include "document/document.h"

namespace airlight::editor {

/// Shows a frame, as a step of a gesture.
void previewFrame(Document& document, int frame);

class TrackView : public QWidget {
public:
    explicit TrackView(Document& document);

    void setRange(int first, int last);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Mark {
        std::string track;
        double frame;
    };

    double xOf(double frame) const;
    int frameAt(double x) const;
    std::optional<Mark> markAt(QPointF point) const;
    void offerMenu(const Mark& mark, QPoint where);
    void paintRuler(QPainter& painter) const;

    Document& document_;
    std::vector<std::string> tracks_;
    int first_ = 1, last_ = 240;
    std::optional<Mark> held_;
    Scene beforeDrag_;
};

}  // namespace airlight::editor
