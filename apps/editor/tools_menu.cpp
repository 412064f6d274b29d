#include <QActionGroup>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>
#include <QToolButton>
#include "menus.h"
#include "panels/theme.h"
#include "qt_text.h"

namespace airlight::editor {

namespace {

/// One slider, which is all that most skies need.
void addCloudSlider(MainWindow& window, QToolBar& bar, QAction* drag) {
    Document& document = window.document;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("cover");
    slider->setRange(0, 100);
    slider->setFixedWidth(90);
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setToolTip("Cloud cover");
    bar.addAction(drag);
    bar.addWidget(slider);
    const auto commit = [&document] { document.commit("Cloud cover"); };
    QObject::connect(slider, &QSlider::valueChanged, &window, [=, &document](int percent) {
        previewCloudCover(document, percent / 100.0);
        if (!slider->isSliderDown()) commit();
    });
    QObject::connect(slider, &QSlider::sliderReleased, &window, commit);
    document.follow(&Document::changed, slider, [=, &document] {
        const std::vector<Cloud>& clouds = document.moment().clouds;
        const bool clear = clouds.empty() || clouds.front().hidden;
        const QSignalBlocker quiet(slider);
        slider->setValue(
            clear ? 0
                  : static_cast<int>(std::lround(
                        100 * std::get<double>(unwrap(document.loaded().valueInEffect({"cloud"}, "cover"))))));
    });
}

void addLampShelf(MainWindow& window, QMenu& menu, QToolBar& bar, QAction* place) {
    QMenu* shelf = menu.addMenu("Lamp to place");
    auto* fittings = new QActionGroup(shelf);
    for (std::size_t i = 0; i < fittingNames.size(); ++i) {
        const auto fitting = static_cast<Fitting>(i);
        QAction* action = fittings->addAction(
            shelf->addAction(QString("%1   (%2)").arg(fittingNames.at(i), qt(describe(fitting))), shelf, [=, &window] {
                window.viewport->fitting = fitting;
                place->setIconText(fittingNames.at(i));
                place->setChecked(true);
            }));
        action->setCheckable(true);
        action->setChecked(i == 0);
    }
    place->setIconText(fittingNames.front());
    auto* button = new QToolButton;
    button->setDefaultAction(place);
    button->setMenu(shelf);
    button->setPopupMode(QToolButton::MenuButtonPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar.addWidget(button);
}

}  // namespace

void addToolsMenu(MainWindow& window, QToolBar& bar) {
    QMenu& menu = *window.menuBar()->addMenu("&Tools");
    Viewport& viewport = *window.viewport;
    auto* tools = new QActionGroup(&menu);
    const auto addTool = [&](const char* text, const char* keys, const char* icon, Tool tool) {
        QAction* action = tools->addAction(addToggle(menu, text, keys, [&window, &viewport, tool](bool on) {
            if (!on) return;
            viewport.tool = tool;
            viewport.setCursor(tool > Tool::PlaceSun ? Qt::CrossCursor : Qt::ArrowCursor);
            viewport.setFocus();
            viewport.update();
            window.tell(hintFor(tool));
        }));
        action->setIcon(iconFor(icon));
        return action;
    };
    QAction* move = addTool("Move", "W", "move", Tool::Move);
    move->setChecked(true);
    QObject::connect(&viewport, &Viewport::toolDropped, move, [move] { move->setChecked(true); });
    for (QAction* action :
         {move, addTool("Turn", "E", "turn", Tool::Turn), addTool("Scale", "R", "scale", Tool::Scale)}) {
        bar.addAction(action);
        static_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    bar.addSeparator();
    bar.addAction(addTool("Place sun", "T", "sun", Tool::PlaceSun));
    addCloudSlider(window, bar, addTool("Drag clouds", "D", "cloud", Tool::DragClouds));
    addLampShelf(window, menu, bar, addTool("Place lamp", "L", "lamp", Tool::PlaceLamp));
    QAction* aim = addTool("Aim lamp", "A", "aim", Tool::Aim);
    window.contextMenu->addActions({aim, addTool("Place highlight", "Shift+A", "aim", Tool::Highlight)});
    bar.addActions({aim, addTool("Material", "M", "material", Tool::PickMaterial)});
    addTool("Focus the camera", "Shift+F", "camera", Tool::Focus);
    addTool("Lux meter", "U", "point", Tool::Meter);
    bar.addSeparator();
    menu.addSeparator();
    addToggle(menu, "Pin gizmo", "P", [&](bool on) {
        viewport.sun.pinned = on;
        viewport.setFocus();
        viewport.update();
    });
    QAction* snap = addToggle(menu, "Snap", "S", [&](bool on) { viewport.sun.snapping = on; });
    QObject::connect(&viewport.sun, &SunControl::snapToggled, snap, &QAction::toggle);
    bar.addAction(snap);
    addToggle(menu, "Real sun", "Y", [&](bool on) {
        viewport.sun.keepsToRealSun = on;
        if (on) window.clockDock->show();
        window.tell(on ? "With a place, aiming the sun now moves the clock and the calendar." : "");
    });
}

}  // namespace airlight::editor
