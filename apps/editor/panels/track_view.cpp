#include "panels/track_view.h"

#include <airlight/keyframes.h>

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

#include "qt_text.h"

namespace airlight::editor {
namespace {

constexpr int namesWidth = 190, rulerHeight = 24, rowHeight = 20, rightMargin = 20;
constexpr double markRadius = 5.5;

double middleOf(std::size_t row) { return rulerHeight + ((static_cast<double>(row) + 0.5) * rowHeight); }

}  // namespace

void previewFrame(Document& document, int frame) {
    Scene source = document.source();
    source.render.frame = frame;
    document.previewSource(source);
}

TrackView::TrackView(Document& document) : document_(document) {
    document_.follow(&Document::interrupted, this, [this] { held_.reset(); });
    document_.follow(&Document::changed, this, [this] {
        const std::set<std::string> tracks = tracksOf(document_.scene());
        tracks_.assign(tracks.begin(), tracks.end());
        setMinimumHeight(rulerHeight + (rowHeight * std::max<int>(std::ssize(tracks_), 1)));
        update();
    });
}

void TrackView::setRange(int first, int last) {
    std::tie(first_, last_) = std::pair(first, std::max(last, first + 1));
    update();
}

double TrackView::xOf(double frame) const {
    return namesWidth + ((frame - first_) / (last_ - first_) * (width() - namesWidth - rightMargin));
}

int TrackView::frameAt(double x) const {
    return std::clamp(static_cast<int>(std::lround(first_ + ((x - xOf(first_)) / (xOf(first_ + 1) - xOf(first_))))),
                      first_, last_);
}

void TrackView::paintRuler(QPainter& painter) const {
    int stride = 1;
    for (int turn = 0; xOf(first_ + stride) - xOf(first_) < 56 && stride < last_ - first_; ++turn)
        stride = stride * (turn % 3 == 1 ? 5 : 4) / 2;
    for (int frame = first_ / stride * stride; frame <= last_; frame += stride) {
        const double x = xOf(std::max(frame, first_));
        painter.setPen(QColor(0x31353e));
        painter.drawLine(QLineF(x, rulerHeight - 5, x, height()));
        painter.setPen(QColor(0x8d94a3));
        painter.drawText(QRectF(x - 30, 0, 60, rulerHeight - 4), Qt::AlignCenter,
                         QString::number(std::max(frame, first_)));
    }
}

void TrackView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(0x1b1d22));
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t row = 0; row < tracks_.size(); ++row) {
        const double y = middleOf(row);
        painter.setPen(QColor(0xdfe2e8));
        painter.drawText(QRectF(10, y - (rowHeight / 2.0), namesWidth - 20, rowHeight), Qt::AlignVCenter,
                         fontMetrics().elidedText(qt(tracks_[row]), Qt::ElideMiddle, namesWidth - 20));
        painter.setPen(Qt::NoPen);
        for (const Keyframe& key : document_.scene().keys) {
            if (!key.values.contains(tracks_[row])) continue;
            const double x = xOf(key.frame);
            painter.setBrush(key.frame == document_.scene().render.frame ? QColor(0xf0a03c) : QColor(0xdfe2e8));
            painter.drawPolygon(
                QPolygonF({{x - markRadius, y}, {x, y - markRadius}, {x + markRadius, y}, {x, y + markRadius}}));
        }
    }
    const double now = xOf(document_.scene().render.frame);
    painter.setPen(QPen(QColor(0xf0a03c), 1.5));
    painter.drawLine(QLineF(now, rulerHeight - 6, now, height()));
    if (!tracks_.empty()) return;
    painter.setPen(QColor(0x7d8492));
    painter.drawText(QRectF(10, rulerHeight, namesWidth - 20, height() - rulerHeight), Qt::TextWordWrap,
                     tr("Press ◇ in the inspector to animate a key."));
}

std::optional<TrackView::Mark> TrackView::markAt(QPointF point) const {
    for (std::size_t row = 0; row < tracks_.size(); ++row) {
        for (const Keyframe& key : document_.scene().keys) {
            if (key.values.contains(tracks_[row]) &&
                QLineF(point, {xOf(key.frame), middleOf(row)}).length() < markRadius + 2)
                return Mark{tracks_[row], key.frame};
        }
    }
    return std::nullopt;
}

void TrackView::offerMenu(const Mark& mark, QPoint where) {
    Scene source = document_.source();
    Keyframe& key = *keyframeHolding(source, mark.track, mark.frame);
    QMenu menu(this);
    for (const auto& [text, ease] : {std::pair(tr("Linear"), Ease::Linear), std::pair(tr("Smooth"), Ease::Smooth),
                                     std::pair(tr("Spline"), Ease::Spline), std::pair(tr("Hold"), Ease::Hold)}) {
        QAction* choice = menu.addAction(text, &menu, [&key, chosen = ease] { key.ease = chosen; });
        choice->setCheckable(true);
        choice->setChecked(key.ease == ease);
    }
    menu.addSeparator();
    menu.addAction(tr("Remove keyframe"), &menu, [&] { removeKeyframe(source, mark.track, mark.frame); });
    if (menu.exec(where) == nullptr) return;
    document_.previewSource(source);
    document_.commit(tr("Change keyframe"));
}

void TrackView::mousePressEvent(QMouseEvent* event) {
    const std::optional<Mark> mark = markAt(event->position());
    if (mark && event->button() == Qt::RightButton) return offerMenu(*mark, event->globalPosition().toPoint());
    held_ = mark;
    previewFrame(document_, mark ? static_cast<int>(std::lround(mark->frame)) : frameAt(event->position().x()));
    beforeDrag_ = document_.source();
}

void TrackView::mouseMoveEvent(QMouseEvent* event) {
    const int frame = frameAt(event->position().x());
    if (!held_) return previewFrame(document_, frame);
    Scene source = beforeDrag_;
    // It passes over another of its track, and never replaces it.
    if (frame != held_->frame && keyframeHolding(source, held_->track, frame) != source.keys.end()) return;
    const Keyframe moved = *keyframeHolding(source, held_->track, held_->frame);
    removeKeyframe(source, held_->track, held_->frame);
    source.render.frame = frame;
    source.keys.push_back({static_cast<double>(frame), moved.ease, {*moved.values.find(held_->track)}});
    document_.previewSource(frame == held_->frame ? beforeDrag_ : source);
}

void TrackView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    document_.commit(std::exchange(held_, std::nullopt) ? tr("Move keyframe") : tr("Go to frame"));
}

}  // namespace airlight::editor
