// Finds any command of the menus by its words.
#pragma once

#include <QMainWindow>

namespace airlight::editor {

void showCommandPalette(QMainWindow& window);

}  // namespace airlight::editor
