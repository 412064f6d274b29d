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
        row("Ctrl+click", "Select more") + row("Right click", "Menu") + row("Drag", "Orbit") +
        row("Middle or Shift drag", "Pan") + row("Wheel", "Zoom") +
        row("Right drag, W A S D Q E", "Look and fly; Shift is faster");
    QList<QAction*> commands = window.findChildren<QAction*>();
    commands.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
    QStringList tables{gestures};
    constexpr int rowsInColumn = 26;
    for (int i = 0; i < commands.size(); ++i) {
        if (i % rowsInColumn == 0) tables << heading(i == 0 ? "Commands" : "&nbsp;");
        tables.back() += row(commands[i]->shortcut().toString(), commands[i]->text().remove('&').toHtmlEscaped());
    }
    QDialog sheet(&window);
    sheet.setWindowTitle(QObject::tr("Shortcuts"));
    auto* columns = new QHBoxLayout(&sheet);
    columns->setContentsMargins(24, 4, 24, 20);
    columns->setSpacing(24);
    for (const QString& rows : tables)
        columns->addWidget(new QLabel("<table cellspacing=4>" + rows + "</table>"), 0, Qt::AlignTop);
    sheet.exec();
}

}  // namespace airlight::editor
