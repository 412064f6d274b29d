#include <airlight/diagnostic.h>
#include <fmt/core.h>

namespace airlight {

std::string describe(const Diagnostic& diagnostic) {
    std::string text;
    if (!diagnostic.file.empty()) {
        text = diagnostic.file.string();
        text += diagnostic.line > 0 ? fmt::format(":{}: ", diagnostic.line) : ": ";
    }
    if (!diagnostic.key.empty()) text += diagnostic.key + ": ";
    text += diagnostic.message;
    if (!diagnostic.remedy.empty()) text += ". " + diagnostic.remedy;
    return text;
}

const char* version() { return AIRLIGHT_VERSION; }

}  // namespace airlight
