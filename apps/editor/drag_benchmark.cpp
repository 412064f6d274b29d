#include "drag_benchmark.h"

#include <fmt/core.h>

#include <QApplication>
#include <ctime>

namespace airlight::editor {
namespace {

using namespace std::chrono_literals;

constexpr int warmUpFrames = 5, timedFrames = 100;
constexpr auto idleTime = 5s;

class DragBenchmark : public QObject {
public:
    DragBenchmark(MainWindow& window, const cli::Console& console)
        : QObject(&window), viewport_(*window.viewport), console_(console) {
        viewport_.setFixedSize(1280, 720);
        window.adjustSize();
        // A hand moves the mouse both ways, faster than frames arrive.
        connect(&hand_, &QTimer::timeout, this, [this] { viewport_.sun.move({0.5, -0.05}, {}); });
        connect(&viewport_.picture.loop(), &RenderLoop::drew, this, &DragBenchmark::count);
        connect(&window.document, &Document::failed, this,
                [this](const Diagnostic& why) { QApplication::exit(console_.error(why)); });
    }

private:
    void count(const ViewFrame& frame) {
        if (frames_ == 0) {
            if (!viewport_.sun.begin(SkyRole::Sun))
                QApplication::exit(console_.error({.message = "the scene has no sun to drag"}));
            hand_.start(16ms);
        }
        if (++frames_ == warmUpFrames) clock_.start();
        if (frames_ > warmUpFrames && frames_ <= warmUpFrames + timedFrames &&
            frame.picture->size.height < smallest_.height())
            smallest_ = {frame.picture->size.width, frame.picture->size.height};
        if (frames_ == warmUpFrames + timedFrames) {
            framesPerSecond_ = 1000.0 * timedFrames / static_cast<double>(clock_.restart());
            hand_.stop();
            viewport_.sun.end();
        }
        if (!frame.isFinished()) return;
        refineSeconds_ = static_cast<double>(clock_.elapsed()) / 1000;
        // The gizmo has to fade, and the recovery copy to be written, before the editor is idle.
        QTimer::singleShot(
            3s, this, [this] { QTimer::singleShot(idleTime, this, [this, start = std::clock()] { report(start); }); });
    }

    void report(std::clock_t idleStart) const {
        const double idle = 100.0 * static_cast<double>(std::clock() - idleStart) / CLOCKS_PER_SEC / idleTime.count();
        console_.result({{"frames_per_second", framesPerSecond_},
                         {"smallest_draft", {smallest_.width(), smallest_.height()}},
                         {"seconds_to_final", refineSeconds_},
                         {"idle_cpu_percent", idle}},
                        fmt::format("drag   {:.1f} frames a second, drawn at {}x{} or more\nfinal  after {:.1f} "
                                    "s\nidle   {:.2f}% of a core\n",
                                    framesPerSecond_, smallest_.width(), smallest_.height(), refineSeconds_, idle),
                        true);
        QApplication::exit(0);
    }

    Viewport& viewport_;
    const cli::Console& console_;
    QTimer hand_;
    QElapsedTimer clock_;
    int frames_ = 0;
    QSize smallest_{QWIDGETSIZE_MAX, QWIDGETSIZE_MAX};
    double framesPerSecond_ = 0, refineSeconds_ = 0;
};

}  // namespace

void benchmarkDrag(MainWindow& window, const cli::Console& console) { new DragBenchmark(window, console); }

}  // namespace airlight::editor
