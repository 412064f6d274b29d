// Text between the library and Qt.
#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

namespace airlight::editor {

inline QString qt(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }
inline QString qt(const std::string& text) { return qt(std::string_view(text)); }
inline QString qt(const std::filesystem::path& path) { return qt(path.native()); }

/// So that a menu takes no ampersand for a mnemonic.
inline QString plainInMenu(QString text) { return text.replace('&', "&&"); }

/// So that a title takes no [*] for Qt's mark of unsaved work.
inline QString plainInTitle(QString text) { return text.replace("[*]", "[*][*]"); }

}  // namespace airlight::editor
