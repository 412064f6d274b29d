#include "editor/window_test.h"

#include <QApplication>
#include <QFileDialog>
#include <QListWidget>
#include <QProgressDialog>
#include <QStatusBar>
#include <QTest>
#include <QThreadPool>

namespace airlight::test {

using editor::qt;

WindowTest::WindowTest() {
    window.viewport->hide();
    window.show();
    QObject::connect(&user_, &QTimer::timeout, [this] {
        // An answer may lead to another dialog, and a timer does not fire within its own slot.
        QTimer::singleShot(0, &user_, [this] { answer(); });
    });
    user_.start(2);
}

WindowTest::~WindowTest() { QThreadPool::globalInstance()->waitForDone(); }

void WindowTest::answer() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || qobject_cast<QProgressDialog*>(dialog) != nullptr) return;
    titles.push_back(dialog->windowTitle().toStdString());
    if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        if (box->icon() == QMessageBox::Critical) errors.push_back(box->text().toStdString());
        QAbstractButton* pressed = box->button(QMessageBox::Yes);
        if (pressed == nullptr) pressed = box->defaultButton() != nullptr ? box->defaultButton() : box->buttons()[0];
        for (QAbstractButton* button : box->buttons()) {
            if (button->text().remove('&') == answers[titles.back()]) pressed = button;
        }
        return pressed->click();
    }
    if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
        if (chosen.empty()) return chooser->reject();
        // So that a file that has gone can be chosen too, as from the list of recent files.
        if (chooser->fileMode() == QFileDialog::ExistingFile) chooser->setFileMode(QFileDialog::AnyFile);
        chooser->findChild<QListView*>("listView")->clearSelection();
        chooser->findChild<QLineEdit*>("fileNameEdit")->setText(qt(folder / chosen));
    }
    if (inDialog && std::exchange(inDialog, {})(*dialog)) return;
    dialog->accept();
}

testing::AssertionResult WindowTest::waitUntil(const std::function<bool()>& condition) {
    return testing::AssertionResult(QTest::qWaitFor(condition, 300'000));
}

void WindowTest::settle() {
    ASSERT_TRUE(waitUntil([&] {
        return !document.isBusy() && window.queue->pending() == 0 && QApplication::activeModalWidget() == nullptr;
    }));
    window.activateWindow();
    ASSERT_TRUE(waitUntil([&] { return window.isActiveWindow(); }));
}

void WindowTest::press(const char* keys) {
    const QList<QAction*> actions = window.findChildren<QAction*>();
    const auto action = std::ranges::find(actions, QKeySequence(keys), &QAction::shortcut);
    ASSERT_NE(action, actions.end()) << keys;
    if ((*action)->isEnabled()) (*action)->trigger();
}

void WindowTest::open(const fs::path& name) {
    chosen = name;
    press("Ctrl+O");
    settle();
}

void WindowTest::openText(const std::string& text) {
    open(folder.write("a.toml", text));
    ASSERT_THAT(errors, testing::IsEmpty());
}

bool WindowTest::select(const QString& title) {
    const QList<QTreeWidgetItem*> found = outliner().findItems(title, Qt::MatchExactly | Qt::MatchRecursive);
    if (found.empty()) return false;
    outliner().scrollToItem(found.front());
    const QPoint middle(outliner().columnWidth(0) / 2, outliner().visualItemRect(found.front()).center().y());
    QTest::mouseClick(outliner().viewport(), Qt::LeftButton, {}, middle);
    return true;
}

void WindowTest::type(const QString& key, const QString& text, bool finishing) {
    const QWidget* row = window.inspector->findChild<QScrollArea*>()->widget()->findChild<QWidget*>(key);
    ASSERT_NE(row, nullptr) << key.toStdString();
    type(*row->findChild<QLineEdit*>(), text, finishing);
}

void WindowTest::type(QLineEdit& box, const QString& text, bool finishing) {
    box.setFocus();
    box.selectAll();
    for (const QChar letter : text) QTest::sendKeyEvent(QTest::Click, &box, Qt::Key_A, QString(letter), {});
    if (finishing) QTest::keyClick(&box, Qt::Key_Return);
}

void WindowTest::clickPreset(const std::string& name) {
    const auto* shelf = window.presets;
    const QListWidgetItem* item = shelf->findItems(qt(name), Qt::MatchExactly).at(0);
    QTest::mouseClick(shelf->viewport(), Qt::LeftButton, {}, shelf->visualItemRect(item).center());
}

void WindowTest::goToFrame(int frame) { window.timeline->findChild<QSpinBox*>("frame")->setValue(frame); }

std::string WindowTest::status() const { return window.statusBar()->currentMessage().toStdString(); }

Scene WindowTest::onDisk(const fs::path& name) const {
    Warnings warnings;
    return unwrap(loadScene(folder / name, warnings));
}

Scene WindowTest::momentAt(int frame) const {
    Scene scene = document.source();
    scene.render.frame = frame;
    return unwrap(momentOf(scene, document.assets()));
}

}  // namespace airlight::test
