#include "console.h"
#include "platform.h"

#include <fmt/core.h>

#include <csignal>

namespace airlight::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;
int interruptGuards = 0;

Json jsonOf(const Diagnostic& diagnostic) {
    Json data{{"message", diagnostic.message}};
    if (!diagnostic.remedy.empty()) data["remedy"] = diagnostic.remedy;
    if (!diagnostic.file.empty()) data["file"] = diagnostic.file.string();
    if (diagnostic.line > 0) data["line"] = diagnostic.line;
    if (!diagnostic.key.empty()) data["key"] = diagnostic.key;
    return data;
}

void print(const Json& data) { fmt::print("{}\n", data.dump(2, ' ', false, Json::error_handler_t::replace)); }

}  // namespace

void Console::warn(const Warnings& warnings) {
    for (const Diagnostic& warning : warnings) {
        warnings_.push_back(jsonOf(warning));
        if (!quiet) fmt::print(stderr, "warning: {}\n", describe(warning));
    }
}

void Console::result(Json data, const std::string& text, bool essential) const {
    if (json) {
        data["warnings"] = warnings_;
        print(data);
    } else if (essential || !quiet) {
        fmt::print("{}", text);
    }
}

void Console::failCheck(const std::string& why) {
    fmt::print(stderr, "error: {}\n", why);
    status_ = 1;
}

int Console::error(const Diagnostic& diagnostic) const {
    fmt::print(stderr, "error: {}\n", describe(diagnostic));
    if (json) print({{"error", jsonOf(diagnostic)}, {"warnings", warnings_}});
    const ErrorCode code = diagnostic.code;
    return code == ErrorCode::BadInput || code == ErrorCode::Unsupported || code == ErrorCode::OverLimit ? 2 : 1;
}

InterruptGuard::InterruptGuard() {
    if (interruptGuards++ > 0) return;
    interrupted = 0;
    std::signal(SIGINT, [](int) { interrupted = 1; });
}

InterruptGuard::~InterruptGuard() {
    if (--interruptGuards == 0) std::signal(SIGINT, SIG_DFL);
}

ProgressBar::ProgressBar(const Console& console, std::string title)
    : title_(std::move(title)), quiet_(console.quiet), terminal_(platform::errorsGoToTerminal()) {}

ProgressBar::~ProgressBar() {
    if (shown_ && terminal_) std::fputs("\r\033[K", stderr);
}

bool ProgressBar::update(double done) {
    const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
    if (!quiet_ && elapsed >= nextAt_ && done > 0) {
        constexpr int width = 30;
        const std::string line = fmt::format("{} [{:.<{}}] {:3.0f}%, {:.0f} s left", title_,
                                             std::string(static_cast<std::size_t>(done * width), '#'), width,
                                             100 * done, elapsed * (1 - done) / done);
        fmt::print(stderr, "{}", terminal_ ? "\r" + line + "\033[K" : line + "\n");
        nextAt_ = elapsed + (terminal_ ? 0.1 : 10);
        shown_ = true;
    }
    return interrupted == 0;
}

}  // namespace airlight::cli
