// The widget that shows the scene, and takes the pointer and keys that act on it.
#pragma once

#include <QElapsedTimer>
#include <QPushButton>
#include <set>

#include "document/scene_edits.h"
#include "viewport/guides.h"
#include "viewport/handles.h"
#include "viewport/lux_overlay.h"
#include "viewport/picture_view.h"
#include "viewport/pointing.h"
#include "viewport/sun_control.h"
#include "viewport/swapchain_window.h"

namespace airlight::editor {

class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Document& document, const DeviceOptions& device);

    PictureView picture;
    SunControl sun;
    LuxOverlay lux;
    Tool tool = Tool::Move;
    Fitting fitting = Fitting::Bulb;  ///< That Tool::PlaceLamp places.
    bool showsOutlines = true;

    /// Frames everything if the selection has no place.
    void frameSelection();

    /// The arrows and W, A, S and D then walk at the height of an eye, and dragging looks round.
    void setWalking(bool walking);

    /// Just under the ceiling over what is in view, or else through the middle of the scene.
    double usualSection() const;

    /// Shows a message over the picture for a while.
    void notify(const QString& message);

    /// In the middle of the view.
    Placement placementForNew() const;

    QSize sizeHint() const override { return {1280, 720}; }

Q_SIGNALS:
    void menuWanted(QPoint onScreen);
    void toolDropped();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Wipe, Click, Orbit, Pan, Fly, Handle, Sun, Clouds };

    std::vector<Handle> handles() const;
    void present(const std::shared_ptr<Presenter>& presenter);
    void paint(QPainter& painter);
    void paintNotice(QPainter& painter) const;
    void offerToAdd(SkyRole body);
    void repaintSoon();
    void fly();

    /// New terrain can bury the view.
    void riseAboveTerrain();
    void endDrag();
    void click(const QMouseEvent& event);
    void dragHandle(QPointF place);

    Document& document_;
    Drag drag_ = Drag::None;
    QPointF pressed_;
    std::optional<QPointF> pointer_;
    std::optional<Handle> held_;
    Scene beforeDrag_;
    bool walking_ = false, flew_ = false;
    MotionPaths paths_;
    QElapsedTimer stride_;
    std::set<int> flyKeys_;
    QTimer repaint_, flight_, wheelRest_, offerTimeout_, noticeTimeout_;
    QString notice_;
    QPushButton offer_{this};
    SkyRole offered_ = SkyRole::Sun;
    std::unique_ptr<SwapchainWindow> swapchain_;
};

}  // namespace airlight::editor
