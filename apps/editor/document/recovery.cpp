#include "document/recovery.h"

#include <airlight/files.h>

#include <QDir>
#include <QStandardPaths>
#include <QUuid>
#include <nlohmann/json.hpp>

#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {
namespace {

namespace fs = std::filesystem;

QDir folder() { return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/airlight/recovery"}; }

}  // namespace

fs::path recoveryAnchor(const fs::path& file) { return file.empty() ? "/untitled.toml" : file; }

Recovery::Recovery()
    : copy_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json").toStdString()),
      lock_(qt(copy_) + ".lock") {
    folder().mkpath(".");
    lock_.tryLock();
}

void Recovery::keep(const UnsavedWork& work) const {
    const nlohmann::json copy{{"file", work.file.string()}, {"scene", work.text}, {"on_disk", work.onDisk}};
    unwrap(saveText(copy.dump(), copy_));
}

void Recovery::discard() const { QFile::remove(qt(copy_)); }

std::optional<UnsavedWork> Recovery::findAbandoned(const fs::path& file) {
    for (const QFileInfo& copy : folder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (!lock.tryLock()) continue;
        const Result<UnsavedWork> work = capture([&] {
            const auto json =
                nlohmann::json::parse(unwrap(loadText(copy.filePath().toStdString(), 4 * mostSceneFileBytes)));
            return UnsavedWork{json.at("file").get<std::string>(), json.at("scene"), json.value("on_disk", ""),
                               copy.filePath().toStdString()};
        });
        if (work && (file.empty() || work->file == file)) return *work;
    }
    return std::nullopt;
}

}  // namespace airlight::editor
