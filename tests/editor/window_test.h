// The real window, and a user for it who works its widgets and answers its dialogs.
#pragma once

#include <airlight/scene_file.h>
#include <gmock/gmock.h>

#include <QTreeWidget>

#include "main_window.h"
#include "qt_text.h"
#include "support/files.h"

namespace airlight::test {

using cli::unwrap;

class WindowTest : public testing::Test {
protected:
    /// The viewport starts hidden, so that nothing is rendered.
    WindowTest();
    ~WindowTest() override;

    /// Runs the window until the condition holds.
    static testing::AssertionResult waitUntil(const std::function<bool()>& condition);

    /// Waits for background work, the render queue and dialogs.
    void settle();

    /// The menu's command that has this shortcut. It returns while background work may still be running.
    void press(const char* keys);

    /// Through File > Open.
    void open(const fs::path& name);

    /// Writes the scene, and opens it.
    void openText(const std::string& text);

    /// Clicks its line in the outliner. False if there is none.
    bool select(const QString& title);

    /// Types into a box of the inspector, and presses Enter unless told not to.
    void type(const QString& key, const QString& text, bool finishing = true);

    static void type(QLineEdit& box, const QString& text, bool finishing = true);

    void clickPreset(const std::string& name);
    void goToFrame(int frame);

    QTreeWidget& outliner() const { return *window.findChild<QTreeWidget*>("outliner"); }
    std::string title() const { return window.windowTitle().toStdString(); }
    std::string notice() const { return window.viewport->accessibleDescription().toStdString(); }
    std::string status() const;
    Scene onDisk(const fs::path& name = "a.toml") const;

    /// The open scene at a frame.
    Scene momentAt(int frame) const;

    ScratchFolder folder;
    editor::Document document;
    editor::MainWindow window{document, {}};

    /// What the user will do in dialogs: the file to choose, and the button to press for each title. Any other dialog
    /// gets its default, and a progress bar is left alone.
    fs::path chosen;
    std::map<std::string, QString> answers;

    /// Has the next dialog that is no message first. It returns whether it has closed it.
    std::function<bool(QDialog&)> inDialog;

    /// Of the dialogs so far.
    std::vector<std::string> titles, errors;

private:
    void answer();

    QTimer user_;
};

}  // namespace airlight::test
