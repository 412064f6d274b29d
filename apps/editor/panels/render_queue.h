// Renders that run one after another, behind the work.
#pragma once

#include <airlight/sequence.h>
#include <QTreeWidget>
#include <atomic>
#include <deque>
#include <thread>
#include "panels/long_work.h"

namespace airlight::editor {

class RenderQueue : public QTreeWidget {
    Q_OBJECT

public:
    /// Runs on another thread, and returns what to tell the user.
    using Work = std::function<Result<QString>(const Progress&)>;

    RenderQueue();
    ~RenderQueue() override;

    void add(const QString& title, Work work);
    int pending() const { return static_cast<int>(waiting_.size()); }
    void cancelAll();

    QSize sizeHint() const override { return {370, 150}; }

Q_SIGNALS:
    void added();
    void finished(const QString& message);
    void failed(const airlight::Diagnostic& why);

private:
    struct Entry {
        QTreeWidgetItem* item;
        Work work;
        std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>(false);
    };

    void start();
    void finish(const Result<QString>& outcome);
    void close(QTreeWidgetItem* item, const QString& state);
    void cancel(QTreeWidgetItem* item);

    std::deque<Entry> waiting_;  ///< The first is running.
    std::jthread worker_;
};

}  // namespace airlight::editor
