#include "panels/histogram.h"
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace airlight::editor {

void Histogram::measure(const QImage& picture) {
    if (picture.isNull()) return;
    const QImage few = picture.scaled(160, 90);
    counts = {};
    for (int i = 0; i < few.width() * few.height(); ++i) {
        const QColor color = few.pixelColor(i % few.width(), i / few.width());
        const std::array codes{color.red(), color.green(), color.blue()};
        for (std::size_t channel = 0; channel < codes.size(); ++channel)
            ++counts.at(channel).at(codes.at(channel) * bins / 256);
    }
    update();
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(0x14161a));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setCompositionMode(QPainter::CompositionMode_Plus);
    painter.setPen(Qt::NoPen);
    int most = 1;
    for (const auto& channel : counts) most = std::max(most, std::ranges::max(channel));
    constexpr std::array<QRgb, 3> colors{0x902020, 0x208020, 0x2030a0};
    for (std::size_t channel = 0; channel < colors.size(); ++channel) {
        QPolygonF outline{{QPointF(0, height())}};
        for (int bin = 0; bin < bins; ++bin) {
            outline << QPointF(width() * bin / (bins - 1.0),
                               height() * (1 - std::sqrt(static_cast<double>(counts.at(channel).at(bin)) / most)));
        }
        painter.setBrush(QColor(colors.at(channel)));
        painter.drawPolygon(outline << QPointF(width(), height()));
    }
}

}  // namespace airlight::editor
