#include "panels/render_queue.h"
#include <QHeaderView>
#include <QProgressBar>
#include <QToolButton>
#include "errors.h"
#include "qt_text.h"

namespace airlight::editor {

namespace {

constexpr int progressColumn = 1, cancelColumn = 2;

}  // namespace

RenderQueue::RenderQueue() {
    setObjectName("queue");
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setFrameShape(NoFrame);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(cancelColumn, 28);
}

RenderQueue::~RenderQueue() {
    for (const Entry& entry : waiting_) *entry.cancelled = true;
}

void RenderQueue::add(const QString& title, Work work) {
    auto* item = new QTreeWidgetItem(this, {title});
    auto* button = new QToolButton;
    button->setText("✕");
    button->setToolTip(tr("Cancel"));
    button->setAutoRaise(true);
    connect(button, &QToolButton::clicked, this, [=, this] { cancel(item); }, Qt::QueuedConnection);
    auto* bar = new QProgressBar;
    bar->setValue(0);
    setItemWidget(item, progressColumn, bar);
    setItemWidget(item, cancelColumn, button);
    waiting_.push_back({item, std::move(work)});
    if (waiting_.size() == 1) start();
    Q_EMIT added();
}

void RenderQueue::start() {
    scrollToItem(waiting_.front().item);
    worker_ = std::jthread([this, entry = waiting_.front()] {
        const auto show = [this, item = entry.item](double done) {
            if (auto* bar = qobject_cast<QProgressBar*>(itemWidget(item, progressColumn)))
                bar->setValue(static_cast<int>(100 * done));
        };
        const Progress progress = [&](double done) {
            QMetaObject::invokeMethod(this, [=] { show(done); });
            return !*entry.cancelled;
        };
        const Result<QString> outcome = capture([&] { return unwrap(entry.work(progress)); });
        QMetaObject::invokeMethod(this, [=, this] { finish(outcome); });
    });
}

void RenderQueue::close(QTreeWidgetItem* item, const QString& state) {
    removeItemWidget(item, progressColumn);
    removeItemWidget(item, cancelColumn);
    item->setText(progressColumn, state);
    std::erase_if(waiting_, [&](const Entry& entry) { return entry.item == item; });
}

void RenderQueue::finish(const Result<QString>& outcome) {
    const bool cancelled = !outcome && outcome.error().code == ErrorCode::Cancelled;
    QTreeWidgetItem* item = waiting_.front().item;
    item->setToolTip(0, "<qt>" + (outcome ? *outcome : qt(describe(outcome.error()))).toHtmlEscaped());
    close(item, outcome ? tr("Done") : (cancelled ? tr("Cancelled") : tr("Failed")));
    if (!waiting_.empty()) start();
    outcome || cancelled ? Q_EMIT finished(outcome.value_or(tr("Cancelled."))) : Q_EMIT failed(outcome.error());
}

void RenderQueue::cancel(QTreeWidgetItem* item) {
    const auto entry = std::ranges::find(waiting_, item, &Entry::item);
    if (entry == waiting_.end()) return;
    *entry->cancelled = true;
    if (entry != waiting_.begin()) close(item, tr("Cancelled"));
}

void RenderQueue::cancelAll() {
    for (const Entry& entry : std::deque(waiting_)) cancel(entry.item);
}

}  // namespace airlight::editor
