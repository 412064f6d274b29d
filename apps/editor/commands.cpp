#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QToolBar>

#include "menus.h"
#include "panels/command_palette.h"
#include "panels/export_dialog.h"
#include "panels/measure_dialog.h"
#include "panels/render_dialog.h"
#include "panels/shortcut_sheet.h"
#include "panels/study_dialog.h"
#include "panels/theme.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

QAction* addFileMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&File");
    Storage& storage = window.storage;
    addCommand(menu, "&New from sample", "Ctrl+N", [&] { storage.openSample(); });
    addCommand(menu, "&Open…", "Ctrl+O", [&] { storage.chooseAndOpen(); });
    QMenu* recent = menu.addMenu("Open &recent");
    QObject::connect(&menu, &QMenu::aboutToShow, [recent, &storage] {
        recent->clear();
        for (const QString& file : Storage::recentFiles()) {
            recent->addAction(plainInMenu(file), &storage, [&storage, file] { storage.open(file.toStdString()); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addSeparator();
    addCommand(menu, "&Save", "Ctrl+S", [&] { storage.save(); });
    addCommand(menu, "Save &as…", "Ctrl+Shift+S", [&] { storage.saveAs(); });
    menu.addSeparator();
    const Document& document = window.document;
    const auto addOutput = [&](const char* text, const char* keys,
                               const std::function<Result<QString>(const Job&)>& make) {
        return addCommand(menu, text, keys, [&, make] {
            storage.finishEditing();
            const Result<QString> outcome = make({window.viewport->picture.withLockedExposure(document.source()),
                                                  document.assets(), window.device, document.file()});
            if (outcome) window.tell(*outcome);
            if (!outcome) Q_EMIT window.document.failed(outcome.error());
        });
    };
    const auto addRender = [&](const char* text, const char* keys, const std::function<Result<void>(const Job&)>& ask) {
        return addOutput(text, keys, [ask](const Job& job) { return ask(job).map([] { return QString(); }); });
    };
    QAction* render =
        addRender("Render to &file…", "F12", [&](const Job& job) { return renderToFile(job, *window.queue, window); });
    addRender("Render all shots and &looks…", "Shift+F12",
              [&](const Job& job) { return renderAllTakes(job, *window.queue, window); });
    addRender("Render a&nimation…", "Ctrl+F12",
              [&](const Job& job) { return renderAnimation(job, window.timeline->frames(), *window.queue, window); });
    addOutput("S&tudy…", "F11", [&](const Job& job) { return runStudy(job, clockOf(document), window); });
    addRender("&Measure lux, daylight or glare…", "F10", [&](const Job& job) {
        const std::optional<Grid>& shown = window.viewport->lux.plane();
        return measureToFile(job, shown ? std::optional(shown->corner.y) : std::nullopt, *window.queue, window);
    });
    addOutput("&Export lighting…", "Ctrl+E", [&](const Job& job) { return runExport(job, window); });
    menu.addSeparator();
    addCommand(menu, "&Quit", "Ctrl+Q", [&] { window.close(); });
    return render;
}

/// Every table that a scene may or may not have, and every kind of it.
QMenu& addAddMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Add");
    for (const FieldInfo& field : FieldInfo::root().children) {
        if ((field.kind != FieldKind::List && !field.optional) || isListedApart(field.key)) continue;
        const std::string table(field.key);
        const auto add = [&window, table](const std::string& kind) {
            addEntry(window.document, table, kind, window.viewport->placementForNew());
        };
        const FieldInfo* kinds = field.child("kind");
        if (table == "model") {
            menu.addAction(iconFor(table), "&Model…", &menu, [&window] {
                const QString file = QFileDialog::getOpenFileName(
                    &window, "Add a model", qt(window.document.file().parent_path()),
                    QString("Models (%1);;All files (*)").arg(qt(ModelInfo::filePatterns())));
                if (!file.isEmpty()) window.bringIn(file.toStdString());
            });
        } else if (kinds == nullptr) {
            menu.addAction(iconFor(table), qt(captionOf(table)), &menu, [add] { add({}); });
        } else {
            QMenu* submenu = menu.addMenu(iconFor(table), qt(captionOf(table)));
            for (const std::string_view kind : kinds->names)
                submenu->addAction(qt(captionOf(kind)), &menu, [add, kind] { add(std::string(kind)); });
        }
    }
    return menu;
}

}  // namespace

QAction* addCommand(QMenu& menu, const QString& text, const char* keys, const std::function<void()>& run) {
    QAction* action = menu.addAction(text, &menu, run);
    action->setShortcut(QKeySequence(keys));
    // A held key would open a second dialog as the first closes.
    action->setAutoRepeat(!text.endsWith("…"));
    if (*keys != '\0') action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys));
    return action;
}

QAction* addToggle(QMenu& menu, const QString& text, const char* keys, const std::function<void(bool)>& set) {
    QAction* action = addCommand(menu, text, keys, [] {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, &menu, set);
    return action;
}

void addCommands(MainWindow& window) {
    QToolBar& bar = *window.addToolBar("Tools");
    bar.setMovable(false);
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar.setIconSize({16, 16});
    window.setContextMenuPolicy(Qt::NoContextMenu);

    QAction* render = addFileMenu(window);
    addEditMenu(window);
    auto* add = new QToolButton;
    add->setText("+ Add");
    add->setMenu(&addAddMenu(window));
    add->setPopupMode(QToolButton::InstantPopup);
    bar.addWidget(add);
    bar.addSeparator();
    addToolsMenu(window, bar);
    addCameraMenu(window, bar);
    addViewMenu(window, bar);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    render->setIconText("Render");
    bar.addAction(render);
    QMenu& help = *window.menuBar()->addMenu("&Help");
    addCommand(help, "Find a command…", "Ctrl+K", [&] { showCommandPalette(window); });
    addCommand(help, "Shortcuts", "F1", [&] { showShortcutSheet(window); });
}

}  // namespace airlight::editor
