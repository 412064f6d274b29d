// A dark, neutral look, so that the picture's colours are judged fairly.
#pragma once

#include <QApplication>
#include <QIcon>

namespace airlight::editor {

void applyTheme(QApplication& application);

/// For a table, a kind of model part, or a tool.
QIcon iconFor(const std::string& name);

}  // namespace airlight::editor
