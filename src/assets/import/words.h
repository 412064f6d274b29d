// Lines, words and numbers of the text formats.
#pragma once

#include <airlight/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/failure.h"

namespace airlight::imported {

/// To UTF-8 from one of iconv's encodings. Unset if the bytes are not valid in it.
std::optional<std::string> recode(std::string_view bytes, const char* encoding);

/// Drops a byte order mark, and recodes the UTF-16 that one announces.
std::string withoutBom(std::string bytes);

/// Valid UTF-8, which messages and saved scenes need. Other bytes are taken as Latin-1.
std::string printable(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Each removes what it returns from the front of `text`. A word is empty at the end.
std::string_view takeLine(std::string_view& text);
std::string_view takeWord(std::string_view& text);
double takeNumber(std::string_view& text);
Vec3 takeVector(std::string_view& text);

std::optional<double> numberIn(std::string_view word);

/// Calls `visit` with the keyword, in lower case, and the rest of each statement of an OBJ, MTL or STL file.
/// Comment lines are skipped and continued lines joined. A failure gets its line's number.
void forEachStatement(std::string_view text, const std::function<void(std::string_view, std::string_view)>& visit);

}  // namespace airlight::imported
