#include "drag_benchmark.h"

#include <fmt/core.h>

#include <airlight/values.h>
#include <QApplication>
#include <QMouseEvent>
#include <ctime>

namespace airlight::editor {
namespace {

using namespace std::chrono_literals;

constexpr int warmUpFrames = 5, timedFrames = 100;
constexpr auto idleTime = 5s;

class DragBenchmark : public QObject {
public:
    DragBenchmark(MainWindow& window, const cli::Console& console, std::string moved)
        : QObject(&window),
          document_(window.document),
          viewport_(*window.viewport),
          console_(console),
          moved_(std::move(moved)) {
        viewport_.setFixedSize(1280, 720);
        window.adjustSize();
        // A hand moves the mouse both ways, faster than frames arrive.
        connect(&hand_, &QTimer::timeout, this,
                [this] { moved_.empty() ? viewport_.sun.move({0.5, -0.05}, {}) : sendMouse(QEvent::MouseMove); });
        connect(&viewport_.picture.loop(), &RenderLoop::drew, this, &DragBenchmark::count);
        connect(&window.document, &Document::failed, this,
                [this](const Diagnostic& why) { QApplication::exit(console_.error(why)); });
    }

private:
    void grip() {
        if (moved_.empty() && !viewport_.sun.begin(SkyRole::Sun)) cli::reject("the scene has no sun to drag");
        if (moved_.empty()) return;
        const std::size_t dot = moved_.find('.');
        const Selection object{
            moved_.substr(0, dot),
            static_cast<std::size_t>(glm::clamp(parseNumber(moved_.substr(dot + 1)).value_or(1e9), 0.0, 1e9))};
        if (object.index >= unwrap(countTables(document_.scene(), object.table), "--move"))
            cli::reject("--move: the scene has no {}", moved_);
        document_.select(object);
        const std::vector<Handle> handles = handlesOf(document_, Tool::Move, Vec3(0));
        const std::optional<QPointF> middle =
            handles.empty() ? std::nullopt : viewport_.picture.projector().project(handles.front().origin);
        if (!middle) cli::reject("--move: {} has no handle in view", moved_);
        gripped_ = *middle;
        sendMouse(QEvent::MouseButtonPress);
    }

    /// The hand goes round in a circle.
    void sendMouse(QEvent::Type type) {
        const QPointF place = gripped_ + 60 * QPointF(std::sin(turn_), 1 - std::cos(turn_));
        turn_ += 0.01;
        QMouseEvent event(type, place, place, Qt::LeftButton, Qt::LeftButton, {});
        QApplication::sendEvent(&viewport_, &event);
    }

    void count(const ViewFrame& frame) {
        if (frames_ == 0) {
            if (const Result<void> begun = capture([&] { grip(); }); !begun)
                QApplication::exit(console_.error(begun.error()));
            hand_.start(16ms);
        }
        if (++frames_ == warmUpFrames) clock_.start();
        if (frames_ > warmUpFrames && frames_ <= warmUpFrames + timedFrames &&
            frame.picture->size.height < smallest_.height())
            smallest_ = {frame.picture->size.width, frame.picture->size.height};
        if (frames_ == warmUpFrames + timedFrames) {
            framesPerSecond_ = 1000.0 * timedFrames / static_cast<double>(clock_.restart());
            hand_.stop();
            moved_.empty() ? viewport_.sun.end() : sendMouse(QEvent::MouseButtonRelease);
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

    Document& document_;
    Viewport& viewport_;
    const cli::Console& console_;
    std::string moved_;
    QPointF gripped_;
    double turn_ = 0;
    QTimer hand_;
    QElapsedTimer clock_;
    int frames_ = 0;
    QSize smallest_{QWIDGETSIZE_MAX, QWIDGETSIZE_MAX};
    double framesPerSecond_ = 0, refineSeconds_ = 0;
};

}  // namespace

void benchmarkDrag(MainWindow& window, const cli::Console& console, const std::string& moved) {
    new DragBenchmark(window, console, moved);
}

}  // namespace airlight::editor
