// Every gesture and shortcut, on one page.
#pragma once

#include <QWidget>

namespace airlight::editor {

/// The shortcuts are read from the window's own actions.
void showShortcutSheet(QWidget& window);

}  // namespace airlight::editor
