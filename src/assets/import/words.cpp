#include "assets/import/words.h"

#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "core/text.h"

namespace airlight::imported {
namespace {

/// Control characters count, since some writers pad with zeros or end with Ctrl-Z.
bool isSpace(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

}  // namespace

std::optional<std::string> recode(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(3 * bytes.size(), '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size(), room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string withoutBom(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        std::optional<std::string> text = recode(bytes, "UTF-16");
        if (!text) reject("its UTF-16 text is damaged or cut short");
        return std::move(*text);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

std::string printable(std::string_view text) {
    if (std::optional<std::string> valid = recode(text, "UTF-8")) return *valid;
    return recode(text, "ISO-8859-1").value_or("");
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return line;
}

std::string_view takeWord(std::string_view& text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    const std::string_view word(text.begin(), std::ranges::find_if(text, isSpace));
    text.remove_prefix(word.size());
    return word;
}

std::optional<double> numberIn(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc() && end == word.data() + word.size()) return value;
    // Older Windows programs print "1.#QNAN" and "-1.#IND".
    if (word.find(".#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

double takeNumber(std::string_view& text) {
    const std::string_view word = takeWord(text);
    if (const std::optional<double> number = numberIn(word)) return *number;
    if (word.empty()) reject("a number is missing, so it is damaged or cut short");
    throw Failure({.message = fmt::format("\"{}\" is not a number", printable(word.substr(0, 40))),
                   .remedy = word.find(',') == std::string_view::npos ? "" : "Export it with decimal points"});
}

Vec3 takeVector(std::string_view& text) { return {takeNumber(text), takeNumber(text), takeNumber(text)}; }

void forEachStatement(std::string_view text, const std::function<void(std::string_view, std::string_view)>& visit) {
    std::string joined;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = trimmed(takeLine(text));
        if (line.empty() || line.starts_with('#')) continue;
        if (line.ends_with('\\')) {
            for (joined = line; joined.ends_with('\\'); ++number) {
                joined.back() = ' ';
                joined += trimmed(takeLine(text));
            }
            line = joined;
        }
        try {
            const std::string keyword = lowercase(takeWord(line));
            visit(keyword, trimmed(line));
        } catch (Failure& failure) {
            if (failure.diagnostic.file.empty()) failure.diagnostic.line = number;
            throw;
        }
    }
}

}  // namespace airlight::imported
