// The window's menus and its toolbar, in parts.
#pragma once

#include <QToolBar>
#include "main_window.h"

namespace airlight::editor {

QAction* addCommand(QMenu& menu, const QString& text, const char* keys, const std::function<void()>& run);
QAction* addToggle(QMenu& menu, const QString& text, const char* keys, const std::function<void(bool)>& set);

/// These add to the context menu too.
void addEditMenu(MainWindow& window);
void addToolsMenu(MainWindow& window, QToolBar& bar);

void addViewMenu(MainWindow& window, QToolBar& bar);
void addCameraMenu(MainWindow& window, QToolBar& bar);

}  // namespace airlight::editor
