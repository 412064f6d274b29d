// Results go to stdout; progress, warnings and errors to stderr.
#pragma once

#include <airlight/diagnostic.h>

#include <chrono>
#include <nlohmann/json.hpp>

namespace airlight::cli {

using Json = nlohmann::ordered_json;

class Console {
public:
    bool json = false;
    bool quiet = false;

    void warn(const Warnings& warnings);

    /// Prints one of the two, as --json says. --quiet drops the text unless it is `essential`.
    void result(Json data, const std::string& text, bool essential) const;

    /// Makes the exit status 1, though the result stands.
    void failCheck(const std::string& why);
    int status() const { return status_; }

    /// Returns the exit status.
    int error(const Diagnostic& diagnostic) const;

private:
    Json warnings_ = Json::array();
    int status_ = 0;
};

/// While one lives, Ctrl+C does not end the process, and is only noted for ProgressBar::update().
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();
};

/// Appears only once work has taken a second: as a bar on a terminal, and as a line now and then in a log.
class ProgressBar {
public:
    ProgressBar(const Console& console, std::string title);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// False once Ctrl+C has been pressed.
    bool update(double done);

private:
    using Clock = std::chrono::steady_clock;

    InterruptGuard guard_;
    std::string title_;
    bool quiet_, terminal_, shown_ = false;
    Clock::time_point start_ = Clock::now();
    double nextAt_ = 1;
};

}  // namespace airlight::cli
