#include "panels/command_palette.h"
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QVBoxLayout>
#include <algorithm>

namespace airlight::editor {

namespace {

class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMainWindow& window) : QDialog(&window) {
        setWindowTitle(tr("Commands"));
        resize(520, 380);
        gather(window.menuBar()->actions(), {});
        auto* column = new QVBoxLayout(this);
        column->addWidget(&words_);
        column->addWidget(&found_);
        words_.setPlaceholderText(tr("Type what you want to do"));
        found_.setFocusPolicy(Qt::NoFocus);
        connect(&words_, &QLineEdit::textChanged, this, &CommandPalette::filter);
        connect(&words_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(&found_, &QListWidget::itemClicked, this, &QDialog::accept);
        filter({});
    }

    QAction* chosen() const {
        return found_.currentItem() != nullptr ? commands_.at(found_.currentItem()->data(Qt::UserRole).toInt()).second
                                               : nullptr;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int step = (event->key() == Qt::Key_Down ? 1 : 0) - (event->key() == Qt::Key_Up ? 1 : 0);
        if (step == 0 || found_.count() == 0) return QDialog::keyPressEvent(event);
        found_.setCurrentRow(std::clamp(found_.currentRow() + step, 0, found_.count() - 1));
    }

private:
    void gather(const QList<QAction*>& actions, const QString& path) {
        for (QAction* action : actions) {
            const QString name = path + action->text().remove('&');
            if (action->menu() != nullptr) {
                gather(action->menu()->actions(), name + " › ");
            } else if (!action->isSeparator() && action->isEnabled()) {
                commands_.emplace_back(name + "    " + action->shortcut().toString(), action);
            }
        }
    }

    void filter(const QString& typed) {
        const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
        found_.clear();
        for (int i = 0; i < std::ssize(commands_); ++i) {
            const QString& name = commands_[i].first;
            if (std::ranges::all_of(words,
                                    [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); }))
                (new QListWidgetItem(name, &found_))->setData(Qt::UserRole, i);
        }
        found_.setCurrentRow(0);
    }

    std::vector<std::pair<QString, QPointer<QAction>>> commands_;
    QLineEdit words_;
    QListWidget found_;
};

}  // namespace

void showCommandPalette(QMainWindow& window) {
    CommandPalette palette(window);
    if (palette.exec() == QDialog::Accepted && palette.chosen() != nullptr) palette.chosen()->trigger();
}

}  // namespace airlight::editor
