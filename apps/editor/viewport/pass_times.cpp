#include "viewport/pass_times.h"

#include <algorithm>

#include "qt_text.h"

namespace airlight::editor {

void paintPassTimes(QPainter& painter, const ViewFrame& frame) {
    if (frame.passes.empty()) return;
    std::vector<PassTime> rows{{frame.quality == Quality::Realtime ? "Realtime" : "Final, one sample"}};
    for (const PassTime& pass : frame.passes) {
        auto row = std::ranges::find(rows, pass.name, &PassTime::name);
        if (row == rows.end()) row = rows.insert(row, {pass.name});
        row->seconds += pass.seconds;
        rows.front().seconds += pass.seconds;
    }
    const double height = painter.fontMetrics().height() + 2;
    QRectF line(22, 20, 14 * height, height);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 22, 205));
    painter.drawRoundedRect(line.adjusted(-10, -8, 10, 8 + (height * static_cast<double>(rows.size() - 1))), 6, 6);
    painter.setPen(Qt::white);
    for (const PassTime& row : rows) {
        const double share = row.seconds / std::max(rows.front().seconds, 1e-12);
        painter.fillRect(line.adjusted(0, 1, (share - 1) * line.width(), -1), QColor(255, 176, 64, 70));
        painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, qt(row.name));
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, QString("%1 ms").arg(1000 * row.seconds, 0, 'f', 2));
        line.translate(0, height);
    }
}

}  // namespace airlight::editor
