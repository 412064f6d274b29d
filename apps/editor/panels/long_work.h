// Work that the user waits for, behind a progress bar that can cancel it.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>

#include <QWidget>

#include "core/output.h"

namespace airlight::editor {

/// What a render, a study or an export is made from.
struct Job {
    Scene scene;
    Assets assets;
    DeviceOptions device;
    std::filesystem::path file;  ///< The document's, if it has one.

    /// A name to suggest for the result, beside the document.
    std::filesystem::path suggest(const std::string& ending) const;

    /// The files that it must not write over.
    Inputs inputs() const;
};

/// Runs `work` on another thread. Returns what to tell the user: its own words, or that it was cancelled.
Result<QString> waitFor(QWidget& window, const QString& activity, const std::function<QString(const Progress&)>& work);

/// Empty if the user chose none. A name without an extension gets the suggestion's.
std::filesystem::path chooseOutput(QWidget& window, const QString& title, const std::filesystem::path& suggestion,
                                   const QString& filter);

}  // namespace airlight::editor
