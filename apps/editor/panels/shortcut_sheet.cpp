#include "panels/shortcut_sheet.h"

#include <QAction>
#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>

namespace airlight::editor {
namespace {

QString heading(const QString& text) {
    return QString("<tr><td colspan=2><br><b style='color:#f0a03c'>%1</b></td></tr>").arg(text);
}

QString row(const QString& keys, const QString& meaning) {
    return QString("<tr><td><b>%1</b>&nbsp;&nbsp;&nbsp;</td><td>%2</td></tr>").arg(keys, meaning);
}

}  // namespace

void showShortcutSheet(QWidget& window) {
    const QString gestures =
        heading("Sun") + row("Hold Ctrl+L, move", "Turn the sun, or the selected spot or directional light") +
        row("Hold Ctrl+Shift+L", "Turn the moon") + row("Place sun: click the sky", "Put the sun there") +
        row("Place sun: drag from an object", "Pull that point's shadow") +
        row("Pinned: drag the gizmo", "Aim it directly") + heading("While aiming, or pinned") + row("Alt", "Fine") +
        row("S", "Snapping on and off") + row("Arrows", "Nudge") + row("120,15 Enter", "Type azimuth and elevation") +
        row("Esc, right click", "Cancel") + heading("View") + row("Click", "Select; again for a model's node") +
        row("Drag", "Orbit") + row("Middle or Shift drag", "Pan") + row("Wheel", "Zoom") +
        row("Right drag, W A S D Q E", "Look and fly; Shift is faster");
    QString shortcuts = heading("Commands");
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty())
            shortcuts += row(action->shortcut().toString(), action->iconText().toHtmlEscaped());
    }
    QDialog sheet(&window);
    sheet.setWindowTitle(QObject::tr("Shortcuts"));
    auto* columns = new QHBoxLayout(&sheet);
    columns->setContentsMargins(24, 4, 24, 20);
    columns->setSpacing(36);
    for (const QString& rows : {gestures, shortcuts})
        columns->addWidget(new QLabel("<table cellspacing=4>" + rows + "</table>"), 0, Qt::AlignTop);
    sheet.exec();
}

}  // namespace airlight::editor
