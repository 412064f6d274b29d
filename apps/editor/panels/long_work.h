// Work that the user waits for, behind a progress bar that can cancel it.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/types.h>

#include <QWidget>

namespace airlight::editor {

/// Runs `work` on another thread. Returns what to tell the user: its own words, or that it was cancelled.
Result<QString> waitFor(QWidget& window, const QString& activity, const std::function<QString(const Progress&)>& work);

/// Empty if the user chose none. A name without an extension gets the suggestion's.
std::filesystem::path chooseOutput(QWidget& window, const QString& title, const std::filesystem::path& suggestion,
                                   const QString& filter);

}  // namespace airlight::editor
