#include <airlight/shots.h>
#include <QInputDialog>
#include <QMenuBar>
#include "document/clipboard.h"
#include "menus.h"
#include "qt_text.h"

namespace airlight::editor {

namespace {

void askToRename(MainWindow& window) {
    Document& document = window.document;
    const Selection selection = document.selection();
    if (selection.empty() || selection.isPart() || fieldsOf(selection).kind != FieldKind::List)
        return window.tell("That has a name of its own.");
    Scene scene = document.scene();
    const QString name =
        QInputDialog::getText(&window, "Rename", "Name", QLineEdit::Normal, qt(titleOf(scene, selection))).trimmed();
    if (!name.isEmpty()) rename(document, selection, name.toStdString());
}

void askToGroup(MainWindow& window) {
    const auto isLight = [](const Selection& each) { return each.table == "light" || each.partKind == "lamp"; };
    if (std::ranges::none_of(window.document.selections(), isLight))
        return window.tell("First select the lamps, with Ctrl and a click on each.");
    const std::vector<std::string> known = groupNamesOf(window.document.scene());
    QStringList names{qt(unusedName("Lamps", known))};
    for (const std::string& name : known) names << qt(name);
    bool accepted = false;
    const QString name =
        QInputDialog::getItem(&window, "Group lights", "Type a name, or pick a group", names, 0, true, &accepted)
            .trimmed();
    if (accepted && !name.isEmpty()) groupSelectedLights(window.document, name.toStdString());
}

void selectAlike(Document& document) {
    const Selection one = document.selection();
    const bool listed = !one.empty() && fieldsOf(one.table).kind == FieldKind::List && one.partKind != "lamp";
    const std::string table = listed ? one.table : "light";
    std::vector<Selection> all;
    for (std::size_t i = 0; i < unwrap(countTables(document.scene(), table)); ++i) all.push_back({table, i});
    if (table == "light")
        std::ranges::transform(document.loaded().modelLamps(), std::back_inserter(all), &LoadedScene::Lamp::object);
    document.selectMany(all);
}

}  // namespace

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
    QMenu& context = *window.contextMenu;
    context.addAction(addCommand(menu, "Cu&t", "Ctrl+X", [&] {
        if (copySelection(document)) deleteSelection(document);
    }));
    context.addAction(addCommand(menu, "&Copy", "Ctrl+C", [&] { copySelection(document); }));
    context.addAction(addCommand(menu, "P&aste", "Ctrl+V", [&] { paste(document); }));
    context.addAction(addCommand(menu, "D&uplicate", "Ctrl+D", [&] { duplicateSelection(document); }));
    context.addAction(addCommand(menu, "&Rename…", "Ctrl+R", [&] { askToRename(window); }));
    context.addAction(addCommand(menu, "&Hide or show", "H", [&] { toggleSelectionShown(document); }));
    context.addAction(addCommand(menu, "&Delete", "Delete", [&] { deleteSelection(document); }));
    context.addAction(addCommand(menu, "&Group lights…", "Ctrl+G", [&] { askToGroup(window); }));
    context.addSeparator();
    menu.addSeparator();
    addCommand(menu, "Select all of its &kind", "Ctrl+A", [&] { selectAlike(document); });
    addCommand(menu, "&Search the scene", "Ctrl+F", [&] { window.search->setFocus(); });
    addCommand(menu, "Add a &look from this light…", "Ctrl+Shift+B", [&] { window.shots->addLook(); });
    addCommand(menu, "Save as a preset…", "", [&] { window.presets->saveOwn(); });
    addCommand(menu, "Go to the &inspector", "Ctrl+I", [&] { window.inspector->focusFirstField(); });
    QMenu* presets = menu.addMenu("&Preset");
    for (const std::string& name : presetNames())
        presets->addAction(qt(name), &menu, [&document, name] { usePreset(document, name); });
}

}  // namespace airlight::editor
