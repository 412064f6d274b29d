// Playing, the frame, and the tracks.
#pragma once

#include <QElapsedTimer>
#include <QSpinBox>
#include <QTimer>
#include <QToolButton>

#include "panels/track_view.h"

namespace airlight::editor {

class Timeline : public QWidget {
public:
    explicit Timeline(Document& document);

    void togglePlaying() { play_.toggle(); }

    /// As --frames takes them.
    QString frames() const { return QString("%1-%2").arg(first_).arg(last_.value()); }

    QSize sizeHint() const override { return {600, 120}; }

private:
    void refresh();
    void advance();

    Document& document_;
    TrackView* tracks_;
    QToolButton play_;
    QSpinBox frame_, last_;
    QTimer tick_;
    QElapsedTimer played_;
    int first_ = 1, playedFrom_ = 1;
};

}  // namespace airlight::editor
