// Work that the user waits for, behind a progress bar that can cancel it.
#pragma once

#include <airlight/assets.h>
#include <airlight/device.h>

#include <QWidget>

namespace airlight::editor {

/// What a render, a study or an export is made from.
struct Job {
    Scene scene;
    Assets assets;
    DeviceOptions device;
    std::filesystem::path file;  ///< The document's, if it has one.

    /// A name to suggest for the result, beside the document.
    std::filesystem::path suggest(const std::string& ending) const;

    /// Runs `write` with `output` kept from other jobs. If that is a file that this one reads, it is refused instead.
    Result<void> claiming(const std::filesystem::path& output, const std::function<Result<void>()>& write) const;
};

/// Runs `work` on another thread. Returns what to tell the user: its own words, or that it was cancelled.
Result<QString> waitFor(QWidget& window, const QString& activity,
                        const std::function<Result<QString>(const Progress&)>& work);

/// Empty if the user chose none. A name without an extension gets the suggestion's.
std::filesystem::path chooseOutput(QWidget& window, const QString& title, const std::filesystem::path& suggestion,
                                   const QString& filter);

}  // namespace airlight::editor
