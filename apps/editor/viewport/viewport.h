// The widget that shows the scene, and takes the pointer and keys that act on it.
#pragma once

#include <QPushButton>
#include <set>

#include "document/scene_edits.h"
#include "viewport/handles.h"
#include "viewport/picture_view.h"
#include "viewport/sun_control.h"
#include "viewport/swapchain_window.h"

namespace airlight::editor {

class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Document& document, const DeviceOptions& device);

    PictureView picture;
    SunControl sun;
    Tool tool = Tool::Move;
    bool showsOutlines = true;

    /// Frames everything if the selection has no place.
    void frameSelection();

    /// Shows a message over the picture for a while.
    void notify(const QString& message);

    /// In the middle of the view.
    Placement placementForNew() const;

    QSize sizeHint() const override { return {1280, 720}; }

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
    enum class Drag { None, Wipe, Click, Orbit, Pan, Fly, Handle, Sun };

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

    Document& document_;
    Drag drag_ = Drag::None;
    QPointF pressed_;
    std::optional<QPointF> pointer_;
    std::optional<Handle> held_;
    Scene beforeDrag_;
    std::set<int> flyKeys_;
    QTimer repaint_, flight_, wheelRest_, offerTimeout_, noticeTimeout_;
    QString notice_;
    QPushButton offer_{this};
    SkyRole offered_ = SkyRole::Sun;
    std::unique_ptr<SwapchainWindow> swapchain_;
};

}  // namespace airlight::editor
