// A private X display, and a keyboard and mouse for it.
#pragma once

#include "support/process.h"

namespace airlight::test {

class Desktop {
public:
    Desktop();

    /// The arguments, made to run on this display with a home folder of their own.
    std::vector<std::string> command(const std::vector<std::string>& arguments) const;

    /// Runs xdotool with these space-separated words.
    std::string act(const std::string& words) const;
    void type(const std::string& text) const;

    /// The whole screen, as RGB bytes.
    std::string screenshot() const;
    static constexpr int width = 1116, height = 688;

    /// Waits for a window whose title matches, and gives it the focus, since no window manager will.
    testing::AssertionResult focus(const std::string& titlePattern) const;

private:
    ScratchFolder home_;
    Process server_;
    std::string display_;
};

}  // namespace airlight::test
