// Which picture the viewport wants, and the latest one that it has.
#pragma once

#include <QTimer>
#include "document/document.h"
#include "viewport/navigator.h"
#include "viewport/projector.h"
#include "viewport/reference_view.h"

namespace airlight::editor {

class PictureView : public QObject {
    Q_OBJECT

public:
    PictureView(Document& document, const DeviceOptions& device);

    /// Asks for a picture of the view as it now is, if that has changed.
    void refresh();

    void resize(QSize size, double pixelRatio);

    /// Nothing is drawn while the viewport is hidden or minimised.
    void setShown(bool shown);

    /// While a swapchain shows the picture, paint() draws only what lies over it.
    void setPresented(bool presented);
    void setMode(ViewMode mode);
    void lockExposure(bool locked);
    void showReference(bool shown);
    void showPassTimes(bool shown);
    void setNavigating(bool navigating);

    /// So that a render is as bright as the picture on screen.
    Scene withLockedExposure(Scene source) const;

    /// Shows [camera] in the output's own frame. Navigating leaves it.
    void lookThroughCamera(bool looking);
    bool isThroughCamera() const { return throughCamera_; }
    void setCameraFromView();

    /// Keys the camera's position and target at the playhead, on a spline if they are the first.
    void keyCamera();

    /// The viewport's own view, or the scene's camera while it looks through that.
    Camera cameraInView() const;

    /// Navigating then moves the camera or that lamp with the view. An empty selection lets go.
    void steer(const Selection& what);
    const Selection& steered() const { return steered_; }

    void setSection(std::optional<double> height);
    std::optional<double> section() const { return section_; }

    /// Shows only these, as soloed() does.
    void setSolo(std::vector<Selection> chosen);

    /// The right of the view shows the scene so changed. An empty `change` ends that.
    void compareWith(const QString& name, std::function<Result<Scene>(Scene)> change);
    bool gripsWipe(QPointF pixel) const;
    void moveWipe(QPointF pixel);

    /// With the viewport's camera, and at its frame.
    Scene sceneInView() const;

    /// Frames then keep their pixels, even where a swapchain shows them.
    void keepPixels(bool keeping);
    bool showsGuides = true;

    /// Changes the viewport's own camera.
    void navigate(const std::function<void(Navigator&)>& change);

    const Navigator& navigator() const { return navigator_; }
    Projector projector() const;

    /// Whether the latest picture was drawn at its full size.
    bool keepsUp() const { return frame_.image.size() == enlarged_.size(); }

    RenderLoop& loop() { return loop_; }
    ReferenceView& reference() { return reference_; }

    /// The picture, and its legend and value under `pointer` where the mode has them.
    void paint(QPainter& painter, std::optional<QPointF> pointer) const;

Q_SIGNALS:
    void changed();
    void lookingThroughCamera(bool looking);
    void steering(const airlight::ObjectRef& what);

    /// The view has come to rest in another place, or shows another scene.
    void settled(bool anew);

private:
    void startFromCamera();

    /// A model whose units or up axis change would otherwise leave the view.
    void followUnits();
    void paintLegend(QPainter& painter) const;
    void paintComparison(QPainter& painter, const QRectF& area) const;
    void moveSteered();
    Scene withOwnCamera() const;
    void rest();

    Document& document_;
    RenderLoop loop_;
    ReferenceView reference_;
    Navigator navigator_;
    std::vector<Model> models_;
    QSize size_{1, 1};
    double pixelRatio_ = 1;
    ViewMode mode_ = ViewMode::Shaded;
    bool shown_ = false, throughCamera_ = false, navigating_ = false, exposureLocked_ = false;
    bool showsReference_ = false, showsPassTimes_ = false, presented_ = false;
    std::optional<double> meteredEv100_;
    ViewFrame frame_;
    QImage enlarged_;
    Selection steered_;
    std::optional<double> section_;
    std::vector<Selection> solo_;
    bool keepsPixels_ = false;

    struct Comparison {
        QString name;
        std::function<Result<Scene>(Scene)> change{};
        Scene requested{};
        QImage image{};
        double wipe = 0.5;
    };

    Comparison comparison_;
    QTimer rest_;
    Camera restedAt_;
};

}  // namespace airlight::editor
