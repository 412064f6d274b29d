// Playing, the frame, and the tracks.
#pragma once

#include <QElapsedTimer>
#include <QSpinBox>
#include <QTimer>
#include <QToolButton>

#include "panels/track_view.h"

namespace airlight::editor {

/// Reads what is typed as the key `render.frame` does.
class FrameBox : public QSpinBox {
public:
    explicit FrameBox(Document& document) : document_(document) {}

protected:
    QValidator::State validate(QString& text, int& position) const override;
    int valueFromText(const QString& text) const override;
    void fixup(QString& text) const override;

private:
    Result<int> read(QString text) const;

    Document& document_;
};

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
    FrameBox frame_{document_}, last_{document_};
    QTimer tick_;
    QElapsedTimer played_;
    int first_ = 1, playedFrom_ = 1;
};

}  // namespace airlight::editor
