#include "support/desktop.h"

#include <thread>

#include "core/failure.h"
#include "core/text.h"

namespace airlight::test {

using namespace std::chrono_literals;

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", fmt::format("{}x{}x24", width, height), "-nolisten", "tcp",
               "-noreset"},
              home_.path) {
    if (!eventually([&] { return server_.out().ends_with('\n'); }))
        fail(ErrorCode::Internal, "Xvfb did not start: {}", server_.err());
    display_ = ":" + split(server_.out(), '\n').front();
}

std::vector<std::string> Desktop::command(const std::vector<std::string>& arguments) const {
    std::vector<std::string> whole{"env", "DISPLAY=" + display_, "QT_QPA_PLATFORM=xcb", "AIRLIGHT_VALIDATE=1"};
    for (const char* folder : {"XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "XDG_RUNTIME_DIR="})
        whole.push_back(folder + home_.path.string());
    whole.insert(whole.end(), arguments.begin(), arguments.end());
    return whole;
}

std::string Desktop::act(const std::string& words) const {
    return runProgram(command(split("xdotool " + words, ' ')), home_.path).out;
}

void Desktop::type(const std::string& text) const { runProgram(command({"xdotool", "type", "--", text}), home_.path); }

std::string Desktop::screenshot() const {
    const std::string words =
        "ffmpeg -f x11grab -draw_mouse 0 -i " + display_ + " -frames 1 -f rawvideo -pix_fmt rgb24 -";
    return runProgram(split(words, ' '), home_.path).out;
}

testing::AssertionResult Desktop::focus(const std::string& titlePattern) const {
    const auto focused = [&] {
        return runProgram(command({"xdotool", "search", "--onlyvisible", "--name", titlePattern, "windowfocus"}),
                          home_.path)
                   .status == 0;
    };
    if (!eventually(focused)) return testing::AssertionFailure() << "no window is titled " << titlePattern;
    // Qt takes a moment to believe a change of focus.
    std::this_thread::sleep_for(300ms);
    return testing::AssertionSuccess();
}

}  // namespace airlight::test
