#include <QComboBox>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>
#include "menus.h"
#include "viewport/outlines.h"

namespace airlight::editor {

namespace {

/// A toolbar under the main one, which shows only while its tool is on.
QToolBar& addStrip(MainWindow& window, const QString& title) {
    QToolBar& strip = *window.addToolBar(title);
    strip.setMovable(false);
    strip.addWidget(new QLabel("  " + title + "  "));
    strip.hide();
    return strip;
}

void addSection(MainWindow& window, QMenu& menu) {
    QToolBar* strip = &addStrip(window, "Section at");
    constexpr int travel = 1000;
    PictureView& picture = window.viewport->picture;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("section");
    slider->setRange(0, travel);
    slider->setFixedWidth(260);
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setToolTip("The height of the section");
    auto* height = new QLabel;
    strip->addWidget(slider);
    strip->addWidget(height);
    QObject::connect(&picture, &PictureView::changed, height, [height, &picture] {
        height->setText(QString("  %1 m  ").arg(picture.section().value_or(0), 0, 'f', 2));
    });
    QObject::connect(slider, &QSlider::valueChanged, &picture, [&](int place) {
        const Bounds bounds = window.document.loaded().bounds();
        if (!bounds.empty())
            picture.setSection(tidy(bounds.low.y + (bounds.size().y * place / travel), bounds.size().y));
    });
    QAction* toggle = addToggle(menu, "Section: cut away roofs", "Shift+X", [=, &window, &picture](bool on) {
        const Bounds bounds = window.document.loaded().bounds();
        const double usual = tidy(window.viewport->usualSection(), bounds.size().y);
        const QSignalBlocker quiet(slider);
        if (bounds.size().y > 0) slider->setValue(static_cast<int>(travel * (usual - bounds.low.y) / bounds.size().y));
        strip->setVisible(on);
        picture.setSection(on ? std::optional(usual) : std::nullopt);
    });
    window.document.follow(&Document::opened, toggle, [toggle] { toggle->setChecked(false); });
}

void addWorkPlane(MainWindow& window, QMenu& menu) {
    QToolBar* strip = &addStrip(window, "Work plane at");
    LuxOverlay& lux = window.viewport->lux;
    auto* height = new QDoubleSpinBox;
    height->setRange(-1e6, 1e6);
    height->setSingleStep(0.1);
    height->setSuffix(" m");
    height->setMaximumWidth(90);
    height->setKeyboardTracking(false);
    height->setFocusPolicy(Qt::ClickFocus);
    height->setToolTip("The height of the work plane");
    strip->addWidget(height);
    QObject::connect(height, &QDoubleSpinBox::valueChanged, &lux, [&lux](double y) { lux.showPlane(true, y); });
    QObject::connect(&lux, &LuxOverlay::changed, height, [height, &lux] {
        const QSignalBlocker quiet(height);
        if (lux.plane() && !height->hasFocus()) height->setValue(lux.plane()->corner.y);
    });
    QAction* toggle = addToggle(menu, "Lux on a work plane", "Shift+U", [strip, &lux](bool on) {
        strip->setVisible(on);
        lux.showPlane(on);
    });
    window.document.follow(&Document::opened, toggle, [toggle] { toggle->setChecked(false); });
}

void addDrawingViews(MainWindow& window, QMenu& menu) {
    const auto change = [&window](const std::function<void(Navigator&, const Bounds&)>& turn) {
        window.viewport->picture.steer({});
        window.viewport->picture.navigate(
            [&](Navigator& navigator) { turn(navigator, window.document.loaded().bounds()); });
    };
    for (const auto& [text, keys, direction] :
         {std::tuple("Top", "7", Vec3(0, -1, 0)), std::tuple("Front", "1", Vec3(0, 0, -1)),
          std::tuple("Side", "3", Vec3(-1, 0, 0))}) {
        addCommand(menu, text, keys, [change, along = direction] {
            change([&](Navigator& navigator, const Bounds& bounds) { navigator.lookAlong(along, bounds); });
        });
    }
    addCommand(menu, "Perspective or flat", "5", [change] { change(&Navigator::togglePerspective); });
}

/// It shows while the view is through the camera.
void addLens(MainWindow& window, QToolBar& bar) {
    Document& document = window.document;
    auto* lens = new QDoubleSpinBox;
    lens->setObjectName("lens");
    lens->setRange(4, 2000);
    lens->setDecimals(0);
    lens->setSuffix(" mm");
    lens->setKeyboardTracking(false);
    lens->setFocusPolicy(Qt::ClickFocus);
    lens->setToolTip("Focal length, on a frame 36 mm wide");
    QAction* holder = bar.addWidget(lens);
    holder->setVisible(false);
    QObject::connect(&window.viewport->picture, &PictureView::lookingThroughCamera, holder, &QAction::setVisible);
    QObject::connect(lens, &QDoubleSpinBox::valueChanged, &window, [&document](double millimetres) {
        Scene scene = document.scene();
        store(scene, {"camera"}, "focal_length", millimetres);
        document.edit(scene, "Focal length");
    });
    document.follow(&Document::changed, lens, [lens, &document] {
        const Size size = document.scene().render.size;
        const Viewpoint view = unwrap(document.loaded().viewpoint(static_cast<double>(size.width) / size.height));
        const QSignalBlocker quiet(lens);
        lens->setEnabled(view.projection == Projection::Perspective);
        lens->setValue(1000 * view.focalLength());
    });
}

}  // namespace

void addCameraMenu(MainWindow& window, QToolBar& bar) {
    QMenu& menu = *window.menuBar()->addMenu("&Camera");
    Viewport& viewport = *window.viewport;
    PictureView& picture = viewport.picture;
    QAction* through = addToggle(menu, "Through camera", "C", [&](bool on) { picture.lookThroughCamera(on); });
    QObject::connect(&picture, &PictureView::lookingThroughCamera, through, &QAction::setChecked);
    QAction* set = addCommand(menu, "Set camera from view", "Shift+C", [&] { picture.setCameraFromView(); });
    QAction* compose = addCommand(menu, "Move the camera with the view", "Ctrl+Shift+C", [&] {
        picture.steer(picture.steered().table == "camera" ? Selection{} : Selection{"camera"});
    });
    QAction* lamp = addCommand(menu, "Look through the lamp", "Shift+L", [&] {
        const bool inLamp = !picture.steered().empty() && picture.steered().table != "camera";
        if (!inLamp && !selectedLight(window.document)) window.tell("First select a lamp.");
        picture.steer(inLamp || !selectedLight(window.document) ? Selection{} : window.document.selection());
    });
    compose->setCheckable(true);
    lamp->setCheckable(true);
    QObject::connect(&picture, &PictureView::steering, &menu, [=, &window](const Selection& what) {
        compose->setChecked(what.table == "camera");
        lamp->setChecked(!what.empty() && what.table != "camera");
        if (!what.empty()) window.tell("Moving the view now moves it too. Esc lets go.");
    });
    window.contextMenu->addAction(lamp);
    QAction* walk = addToggle(menu, "Walk", "Shift+W", [&](bool on) {
        viewport.setWalking(on);
        window.tell(on ? "Walk with the arrows or W, A, S and D, and drag to look round. Esc ends." : "");
    });
    QObject::connect(&viewport, &Viewport::toolDropped, &menu, [walk, &picture] {
        walk->setChecked(false);
        picture.steer({});
        picture.compareWith({}, {});
    });
    addToggle(menu, "Guides", "Shift+G", [&](bool on) {
        picture.showsGuides = on;
        viewport.update();
    })->setChecked(true);
    menu.addSeparator();
    addCommand(menu, "Add a shot from this view…", "Ctrl+B", [&] { window.shots->addShot(); });
    addCommand(menu, "Key the camera at this frame", "I", [&] {
        picture.keyCamera();
        window.tell("Keyed. Go to a later frame in the timeline, move the view, and press I again.");
    });
    through->setIconText("Camera");
    set->setIconText("Set camera");
    bar.addSeparator();
    bar.addAction(through);
    addLens(window, bar);
    bar.addAction(set);
}

void addViewMenu(MainWindow& window, QToolBar& bar) {
    QMenu& menu = *window.menuBar()->addMenu("&View");
    Viewport& viewport = *window.viewport;
    PictureView& picture = viewport.picture;
    window.contextMenu->addAction(addCommand(menu, "Frame the selection", "F", [&] { viewport.frameSelection(); }));
    QAction* solo = addToggle(menu, "Solo the selection", "/", [&](bool on) {
        picture.setSolo(on ? window.document.selections() : std::vector<Selection>());
        window.tell(on ? "Only the selection shines, or shows. The scene is unchanged." : "");
    });
    window.contextMenu->addAction(solo);
    window.document.follow(&Document::opened, solo, [solo] { solo->setChecked(false); });
    window.document.follow(&Document::selectionChanged, solo, [solo, &window] {
        if (solo->isChecked()) window.viewport->picture.setSolo(window.document.selections());
    });
    addDrawingViews(window, menu);
    window.addToolBarBreak();
    addSection(window, menu);
    addWorkPlane(window, menu);
    menu.addSeparator();

    QAction* lock = addToggle(menu, "Lock exposure", "X", [&](bool on) { picture.lockExposure(on); });
    addToggle(menu, "Compare with the reference", "K", [&](bool on) { picture.showReference(on); });
    addToggle(menu, "Time per pass", "F9", [&](bool on) { picture.showPassTimes(on); });
    addToggle(menu, "Outlines and handles", "G", [&](bool on) {
        viewport.showsOutlines = on;
        viewport.update();
    })->setChecked(true);
    for (const auto& [dock, keys] : {std::pair(window.clockDock, "F2"), std::pair(window.timelineDock, "F3"),
                                     std::pair(window.mixerDock, "F4"), std::pair(window.queueDock, "F5")}) {
        dock->toggleViewAction()->setShortcut(QKeySequence(keys));
        menu.addAction(dock->toggleViewAction());
    }
    QObject::connect(window.clockDock->toggleViewAction(), &QAction::triggered, &menu,
                     [&](bool shown) { (shown ? window.clockDock->widget() : &viewport)->setFocus(); });
    addCommand(menu, "Play or stop", "Space", [&] {
        window.timelineDock->show();
        window.timeline->togglePlaying();
    });
    bar.addAction(lock);
    bar.addSeparator();

    auto* modes = new QComboBox;
    modes->setFocusPolicy(Qt::NoFocus);
    for (const char* name : viewModeNames) modes->addItem(name);
    QObject::connect(modes, &QComboBox::currentIndexChanged, &picture,
                     [&](int index) { picture.setMode(static_cast<ViewMode>(index)); });
    addCommand(menu, "Next view mode", "V",
               [modes] { modes->setCurrentIndex((modes->currentIndex() + 1) % modes->count()); });
    addCommand(menu, "Shaded view", "Shift+V", [modes] { modes->setCurrentIndex(0); });
    bar.addWidget(modes);
}

}  // namespace airlight::editor
