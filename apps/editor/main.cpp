// `airlight edit` runs this program, so that the headless commands never load Qt.
#include <fmt/core.h>

#include <QPointer>
#include <QThreadPool>

#include "command_line.h"
#include "drag_benchmark.h"
#include "panels/theme.h"

namespace airlight::editor {
namespace {

constexpr const char* headlessRemedy = "To make a picture without one, use: airlight render FILE -o picture.png";

/// Qt aborts if it cannot reach the display. This turns that into a message.
void reportStartFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type != QtFatalMsg) return;
    fmt::print(stderr, "error: the editor cannot open a display. {}\n({})\n", headlessRemedy,
               message.section('\n', 0, 0).toStdString());
    std::_Exit(1);
}

/// A fault in one event is shown, and does not end the program with its unsaved work.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        const Result<bool> handled = capture([&] { return QApplication::notify(receiver, event); });
        if (!handled && document != nullptr)
            QTimer::singleShot(0, document, [to = document, why = handled.error()] { Q_EMIT to->failed(why); });
        return handled.value_or(true);
    }

    QPointer<Document> document;
};

void runEditor(const cli::Options& options, cli::Console& console) {
    const QtMessageHandler usual = qInstallMessageHandler(reportStartFailure);
    int count = 1;
    std::string name = "airlight";
    std::array<char*, 2> arguments{name.data(), nullptr};
    Application application(count, arguments.data());
    qInstallMessageHandler(usual);
    QApplication::setOrganizationName("airlight");
    QApplication::setDesktopFileName("airlight");
    QApplication::setWindowIcon(QIcon::fromTheme("airlight", iconFor("sun")));
    applyTheme(application);

    int status = 0;
    {
        Document document;
        application.document = &document;
        MainWindow window(document, cli::deviceOptionsOf(options));
        if (options.benchmark) benchmarkDrag(window, console, options.moved.empty() ? "" : options.moved.back());
        window.show();
        const auto adjust = [flags = options.scene](Scene& scene, const Assets& assets, Warnings& warnings) {
            cli::PreparedScene prepared{scene, assets};
            cli::applyFlags(prepared, flags, warnings);
            scene = prepared.scene;
        };
        QTimer::singleShot(0, &window, [&] { window.storage.start(options.scene.file, adjust, !options.benchmark); });
        status = QApplication::exec();
        window.hide();
        QThreadPool::globalInstance()->waitForDone();
    }
    if (status != 0) std::_Exit(status);
}

}  // namespace
}  // namespace airlight::editor

int main(int argc, char** argv) { return airlight::cli::runCommandLine(argc, argv, airlight::editor::runEditor); }
