#include "panels/polar_plot.h"

#include <QPainter>
#include <cmath>

namespace airlight::editor {
namespace {

/// The cut through a horizontal angle, on the right, and through its opposite. The nadir is down, and the peak is 1.
QPolygonF curveThrough(const LightProfile& profile, int quarterTurns) {
    constexpr int last = LightProfile::columns - 1;
    QPolygonF curve;
    for (int step = -last; step <= last; ++step) {
        const int row = (quarterTurns + (step < 0 ? 2 : 0)) * (LightProfile::rows - 1) / 4;
        const double share = profile.shares[(row * LightProfile::columns) + std::abs(step)];
        curve << share * QPointF(std::sin(pi * step / last), std::cos(pi * step / last));
    }
    return curve;
}

}  // namespace

void PolarPlot::display(std::shared_ptr<const LightProfile> profile, double peak) {
    profile_ = std::move(profile);
    peak_ = peak;
    setVisible(profile_ != nullptr);
    update();
}

void PolarPlot::paintEvent(QPaintEvent* /*event*/) {
    if (!profile_) return;
    const std::array colors{QColor(255, 184, 77), QColor(102, 178, 255)};
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, tr("Peak\n%L1 cd").arg(peak_, 0, 'f', peak_ < 100 ? 1 : 0));
    painter.setPen(colors[0]);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignBottom, "C0–180");
    painter.setPen(colors[1]);
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignBottom, "C90–270");

    const double radius = (height() / 2.0) - 6;
    painter.translate(QRectF(rect()).center());
    painter.scale(radius, radius);
    painter.setPen(QPen(QColor(125, 132, 146, 90), 1 / radius));
    for (const double ring : {0.25, 0.5, 0.75, 1.0}) painter.drawEllipse(QPointF(), ring, ring);
    for (int spoke = 0; spoke < 12; ++spoke) painter.drawLine(QLineF::fromPolar(1, 30.0 * spoke));
    for (const int plane : {1, 0}) {
        painter.setPen(QPen(colors.at(plane), 1.6 / radius));
        painter.drawPolyline(curveThrough(*profile_, plane));
    }
}

}  // namespace airlight::editor
