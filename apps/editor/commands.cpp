#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QToolBar>

#include "main_window.h"
#include "panels/export_dialog.h"
#include "panels/render_dialog.h"
#include "panels/shortcut_sheet.h"
#include "panels/study_dialog.h"
#include "panels/theme.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

QAction* addCommand(QMenu& menu, const QString& text, const char* keys, const std::function<void()>& run) {
    QAction* action = menu.addAction(text, &menu, run);
    action->setShortcut(QKeySequence(keys));
    if (*keys != '\0') action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys));
    return action;
}

QAction* addToggle(QMenu& menu, const QString& text, const char* keys, const std::function<void(bool)>& set) {
    QAction* action = addCommand(menu, text, keys, [] {});
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, &menu, set);
    return action;
}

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
    QAction* render = addOutput("Render to &file…", "F12", [&](const Job& job) { return renderToFile(job, window); });
    addOutput("Render a&nimation…", "Ctrl+F12",
              [&](const Job& job) { return renderAnimation(job, window.timeline->frames(), window); });
    addOutput("S&tudy…", "F11", [&](const Job& job) { return runStudy(job, clockOf(document), window); });
    addOutput("&Export lighting…", "Ctrl+E", [&](const Job& job) { return runExport(job, window); });
    menu.addSeparator();
    addCommand(menu, "&Quit", "Ctrl+Q", [&] { window.close(); });
    return render;
}

void addEditMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Edit");
    Document& document = window.document;
    QAction* undo = addCommand(menu, "Undo", "Ctrl+Z", [&] { document.undo(); });
    QAction* redo = addCommand(menu, "Redo", "", [&] { document.redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    document.follow(&Document::statusChanged, &menu, [&document, undo, redo] {
        for (const auto& [action, verb, way] :
             {std::tuple(undo, "Undo", History::Back), std::tuple(redo, "Redo", History::Forward)}) {
            const History::Step* step = document.history().next(way);
            action->setEnabled(step != nullptr);
            action->setText(step != nullptr ? QString(verb) + " " + plainInMenu(step->label) : verb);
        }
    });
    menu.addSeparator();
    addCommand(menu, "D&uplicate", "Ctrl+D", [&] { duplicateSelection(document); });
    addCommand(menu, "&Hide or show", "H", [&] { toggleShown(document, Selection(document.selection())); });
    addCommand(menu, "&Delete", "Delete", [&] { deleteSelection(document); });
    addCommand(menu, "Go to the &inspector", "Ctrl+I", [&] { window.inspector->focusFirstField(); });
    QMenu* presets = menu.addMenu("&Preset");
    for (const std::string& name : presetNames())
        presets->addAction(qt(name), &menu, [&document, name] { usePreset(document, name); });
}

/// Every table that a scene may or may not have, and every kind of it.
QMenu& addAddMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Add");
    for (const FieldInfo& field : FieldInfo::root().children) {
        if ((field.kind != FieldKind::List && !field.optional) || field.key == "key") continue;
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

void addToolsMenu(MainWindow& window, QToolBar& bar) {
    QMenu& menu = *window.menuBar()->addMenu("&Tools");
    Viewport& viewport = *window.viewport;
    auto* tools = new QActionGroup(&menu);
    for (const auto& [text, keys, icon, tool] :
         {std::tuple("Move", "W", "move", Tool::Move), std::tuple("Turn", "E", "turn", Tool::Turn),
          std::tuple("Scale", "R", "scale", Tool::Scale), std::tuple("Place sun", "T", "sun", Tool::PlaceSun)}) {
        QAction* action = tools->addAction(addToggle(menu, text, keys, [&window, &viewport, chosen = tool](bool on) {
            if (!on) return;
            viewport.tool = chosen;
            viewport.update();
            window.tell(chosen == Tool::PlaceSun
                            ? "Click the sky to put the sun (or a selected light) there, or drag from a point on an "
                              "object to where its shadow should fall."
                            : "");
        }));
        action->setIcon(iconFor(icon));
        action->setChecked(tool == Tool::Move);
    }
    bar.addActions(tools->actions());
    bar.addSeparator();
    menu.addSeparator();
    bar.addAction(addToggle(menu, "Pin gizmo", "P", [&](bool on) {
        viewport.sun.pinned = on;
        viewport.setFocus();
        viewport.update();
    }));
    QAction* snap = addToggle(menu, "Snap", "S", [&](bool on) { viewport.sun.snapping = on; });
    QObject::connect(&viewport.sun, &SunControl::snapToggled, snap, &QAction::toggle);
    bar.addAction(snap);
    bar.addAction(addToggle(menu, "Real sun", "Y", [&](bool on) {
        viewport.sun.keepsToRealSun = on;
        if (on) window.clockDock->show();
        window.tell(on ? "With a place, aiming the sun now moves the clock and the calendar." : "");
    }));
}

void addViewMenu(MainWindow& window, QToolBar& bar) {
    QMenu& menu = *window.menuBar()->addMenu("&View");
    Viewport& viewport = *window.viewport;
    PictureView& picture = viewport.picture;
    addCommand(menu, "Frame the selection", "F", [&] { viewport.frameSelection(); });
    QAction* through = addToggle(menu, "Through camera", "C", [&](bool on) { picture.lookThroughCamera(on); });
    QObject::connect(&picture, &PictureView::lookingThroughCamera, through, &QAction::setChecked);
    QAction* set = addCommand(menu, "Set camera from view", "Shift+C", [&] { picture.setCameraFromView(); });
    QAction* lock = addToggle(menu, "Lock exposure", "X", [&](bool on) { picture.lockExposure(on); });
    addToggle(menu, "Compare with the reference", "K", [&](bool on) { picture.showReference(on); });
    addToggle(menu, "Time per pass", "F9", [&](bool on) { picture.showPassTimes(on); });
    addToggle(menu, "Outlines and handles", "G", [&](bool on) {
        viewport.showsOutlines = on;
        viewport.update();
    })->setChecked(true);
    for (const auto& [dock, keys] : {std::pair(window.clockDock, "F2"), std::pair(window.timelineDock, "F3")}) {
        dock->toggleViewAction()->setShortcut(QKeySequence(keys));
        menu.addAction(dock->toggleViewAction());
    }
    QObject::connect(window.clockDock->toggleViewAction(), &QAction::triggered, &menu,
                     [&](bool shown) { (shown ? window.clockDock->widget() : &viewport)->setFocus(); });
    addCommand(menu, "Play or stop", "Space", [&] {
        window.timelineDock->show();
        window.timeline->togglePlaying();
    });
    through->setIconText("Camera");
    set->setIconText("Set camera");
    bar.addSeparator();
    bar.addActions({through, set, lock});
    bar.addSeparator();

    auto* modes = new QComboBox;
    modes->setFocusPolicy(Qt::NoFocus);
    for (const char* name : viewModeNames) modes->addItem(name);
    QObject::connect(modes, &QComboBox::currentIndexChanged, &picture,
                     [&](int index) { picture.setMode(static_cast<ViewMode>(index)); });
    addCommand(menu, "Next view mode", "V",
               [modes] { modes->setCurrentIndex((modes->currentIndex() + 1) % modes->count()); });
    addCommand(menu, "Shaded view", "Shift+V", [modes] { modes->setCurrentIndex(0); });
    bar.addWidget(modes);
}

}  // namespace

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
    addViewMenu(window, bar);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    render->setIconText("Render");
    bar.addAction(render);
    addCommand(*window.menuBar()->addMenu("&Help"), "Shortcuts", "F1", [&] { showShortcutSheet(window); });
}

}  // namespace airlight::editor
