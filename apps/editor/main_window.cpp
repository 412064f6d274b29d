#include "main_window.h"

#include <airlight/keyframes.h>

#include <airlight/shots.h>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QTabWidget>
#include <QVBoxLayout>

#include "panels/clock_bar.h"
#include "panels/light_mixer.h"
#include "panels/outliner.h"
#include "panels/preset_shelf.h"
#include "panels/units_dialog.h"
#include "qt_text.h"

namespace airlight::editor {

MainWindow::MainWindow(Document& opened, DeviceOptions options)
    : document(opened),
      device(std::move(options)),
      storage(document, *this),
      viewport(new Viewport(document, device)),
      inspector(new Inspector(document)),
      timeline(new Timeline(document)),
      presets(new PresetShelf(document, viewport->picture)),
      shots(new ShotShelf(document, viewport->picture)),
      queue(new RenderQueue),
      search(new QLineEdit),
      contextMenu(new QMenu(this)) {
    setCentralWidget(viewport);
    setFocusProxy(viewport);
    setAcceptDrops(true);
    addPanels();
    addStatus();
    addCommands(*this);
    connect(&storage, &Storage::openedModel, this, [this] { settleUnits(0); });
    document.follow(&Document::statusChanged, this, &MainWindow::updateTitle);
    updateTitle();
    // The window manager's frame needs room too.
    resize(QSize(1600, 900).boundedTo(screen()->availableSize() - QSize(16, 48)));
    viewport->setFocus();
}

QWidget* MainWindow::searchableOutliner() {
    auto* outliner = new Outliner(document);
    outliner->setObjectName("outliner");
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(4, 4, 0, 0);
    column->addWidget(search);
    column->addWidget(outliner);
    search->setPlaceholderText(tr("Search"));
    search->setClearButtonEnabled(true);
    search->setFocusPolicy(Qt::ClickFocus);
    connect(search, &QLineEdit::textChanged, outliner, &Outliner::search);
    outliner->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(outliner, &QWidget::customContextMenuRequested, this,
            [=, this](QPoint place) { contextMenu->popup(outliner->viewport()->mapToGlobal(place)); });
    connect(viewport, &Viewport::menuWanted, this, [this](QPoint place) { contextMenu->popup(place); });
    return panel;
}

void MainWindow::addPanels() {
    const auto dock = [&](const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
        auto* holder = new QDockWidget(title, this);
        holder->setFeatures(QDockWidget::DockWidgetMovable);
        holder->setWidget(panel);
        addDockWidget(area, holder);
        return holder;
    };
    auto* shelves = new QTabWidget;
    shelves->setDocumentMode(true);
    shelves->setFocusPolicy(Qt::NoFocus);
    shelves->addTab(presets, tr("Presets"));
    shelves->addTab(shots, tr("Shots and looks"));
    dock(tr("Scene"), searchableOutliner(), Qt::LeftDockWidgetArea);
    dock(tr("Shelves"), shelves, Qt::LeftDockWidgetArea)->setTitleBarWidget(new QWidget);
    dock(tr("Inspector"), inspector, Qt::RightDockWidgetArea);
    mixerDock = dock(tr("Light mixer"), new LightMixer(document), Qt::RightDockWidgetArea);
    queueDock = dock(tr("Render queue"), queue, Qt::RightDockWidgetArea);
    for (QDockWidget* side : {mixerDock, queueDock}) {
        side->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        side->hide();
    }
    connect(queue, &RenderQueue::added, queueDock, &QWidget::show);
    connect(queue, &RenderQueue::finished, this, &MainWindow::tell);
    connect(queue, &RenderQueue::failed, &document, &Document::failed);
    document.follow(&Document::changed, this, [=, this, count = std::make_shared<std::size_t>(0)] {
        const Scene& scene = document.scene();
        if (const std::size_t now = scene.shots.size() + scene.looks.size(); std::exchange(*count, now) < now)
            shelves->setCurrentWidget(shots);
        if (const bool grouped = !groupNamesOf(scene).empty(); !std::exchange(hadGroups_, grouped) && grouped)
            mixerDock->show();
    });
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    clockDock = dock(tr("Place and time"), new ClockBar(document), Qt::BottomDockWidgetArea);
    timelineDock = dock(tr("Timeline"), timeline, Qt::BottomDockWidgetArea);
    splitDockWidget(clockDock, timelineDock, Qt::Vertical);
    for (QDockWidget* bottom : {clockDock, timelineDock}) {
        bottom->setFeatures(QDockWidget::DockWidgetClosable);
        bottom->setTitleBarWidget(new QWidget);
        bottom->hide();
    }
    connect(timelineDock->toggleViewAction(), &QAction::toggled, inspector, &Inspector::offerKeyframes);
    document.follow(&Document::changed, this, [this] {
        const Scene& scene = document.scene();
        const bool animated = unwrap(airlight::isAnimated(scene, document.assets()));
        if (!std::exchange(hadPlace_, scene.place.has_value()) && scene.place) clockDock->show();
        if (!std::exchange(wasAnimated_, animated) && animated) timelineDock->show();
    });
    document.follow(&Document::selectionChanged, this,
                    [this] { viewport->picture.keepPixels(document.selection().table == "exposure"); });
    connect(&viewport->picture.loop(), &RenderLoop::drew, this,
            [this](const ViewFrame& frame) { inspector->histogram.measure(frame.image); });
}

void MainWindow::addStatus() {
    auto* hint = new QLabel(tr("Hold Ctrl+L and move the mouse to turn the sun.   F1 lists all shortcuts."));
    auto* warningButton = new QToolButton;
    auto* progress = new QLabel;
    auto* deviceName = new QLabel;
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(hint);
    for (QWidget* widget : std::initializer_list<QWidget*>{warningButton, progress, deviceName})
        statusBar()->addPermanentWidget(widget);
    statusBar()->setContentsMargins(8, 0, 8, 0);
    progress->setFixedWidth(fontMetrics().horizontalAdvance("Refining 00 / 00     EV100 00.0     "));
    warningButton->setAutoRaise(true);
    warningButton->hide();

    const RenderLoop& loop = viewport->picture.loop();
    connect(&loop, &RenderLoop::opened, deviceName, &QLabel::setText);
    connect(&loop, &RenderLoop::drew, this, [progress](const ViewFrame& frame) {
        QString stage = tr("Refining %1 / %2").arg(frame.samples).arg(frame.samplesWanted);
        if (frame.quality == Quality::Realtime) stage = tr("Realtime");
        if (frame.isFinished()) stage = tr("Final");
        progress->setText(tr("%1     EV100 %2").arg(stage).arg(frame.picture->ev100, 0, 'f', 1));
    });
    connect(&document, &Document::busy, this, [this](const QString& activity) {
        statusBar()->showMessage(activity.isEmpty() ? activity : activity + "…");
        setCursor(activity.isEmpty() ? Qt::ArrowCursor : Qt::BusyCursor);
    });
    connect(&document, &Document::refused, this, [this](const Diagnostic& why) { tell("⚠ " + qt(describe(why))); });
    connect(&document, &Document::failed, this,
            [this](const Diagnostic& why) { showMessages(QMessageBox::Critical, tr("Error"), qt(describe(why))); });
    connect(&document, &Document::noted, this,
            [this](const QString& note) { viewport->notify(note + tr(" Ctrl+Z undoes it.")); });
    connect(&storage, &Storage::warned, this, [this, warningButton](const Warnings& warnings) {
        warnings_.clear();
        for (const Diagnostic& warning : warnings) warnings_ << qt(describe(warning));
        warningButton->setText(tr("⚠ Warnings: %1").arg(warnings_.size()));
        warningButton->setVisible(!warnings_.empty());
    });
    connect(warningButton, &QToolButton::clicked, this,
            [this] { showMessages(QMessageBox::Warning, tr("Warnings"), warnings_.mid(0, 20).join("\n\n")); });
}

void MainWindow::tell(const QString& message) { statusBar()->showMessage(message, 10000); }

void MainWindow::bringIn(const std::filesystem::path& file) {
    const auto load = [file, assets = document.assets()] { unwrap(assets.load({.models = {{.file = file}}})); };
    document.inBackground(tr("Loading %1").arg(qt(file.filename())), load, [this, file] {
        const std::size_t index = document.scene().models.size();
        addModel(document, file);
        if (document.scene().models.size() == index) return;
        Q_EMIT storage.warned(document.loaded().warnings());
        settleUnits(index);
    });
}

void MainWindow::settleUnits(std::size_t model) {
    if (!needsUnits(document, model)) return;
    auto* dialog = new UnitsDialog(document, model, *this);
    connect(dialog, &UnitsDialog::settled, this, [this] { Q_EMIT storage.warned(document.loaded().warnings()); });
    dialog->ask();
}

void MainWindow::showMessages(QMessageBox::Icon icon, const QString& title, const QString& text) {
    // A fault that repeats every frame shows once.
    if (auto* open = findChild<QMessageBox*>(title); open != nullptr && open->isVisible()) return open->setText(text);
    auto* box = new QMessageBox(icon, title, text, QMessageBox::Ok, this);
    box->setObjectName(title);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void MainWindow::updateTitle() {
    const QString name = document.file().empty() ? tr("Untitled") : qt(document.file().filename());
    setWindowTitle(plainInTitle(name) + (document.modified() ? "*" : "") + " - Airlight");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const QString question = tr("%1 in the render queue are not finished. Stop them?").arg(queue->pending());
    const bool stays =
        queue->pending() > 0 && QMessageBox::question(this, tr("Renders are running"), question) != QMessageBox::Yes;
    event->setAccepted(!stays && storage.mayLeave());
    if (event->isAccepted()) queue->cancelAll();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::filesystem::path file = event->mimeData()->urls().value(0).toLocalFile().toStdString();
    const bool untouchedSample = document.file().empty() && !document.modified();
    // Questions wait until the drop is over, or they would hold up the program that it came from.
    QTimer::singleShot(0, this, [=, this] { isScene(file) || untouchedSample ? storage.open(file) : bringIn(file); });
}

}  // namespace airlight::editor
