// Renders on a thread of its own: `realtime` while the user works, then `final` sample by sample, and then nothing.
#pragma once

#include <airlight/presenter.h>

#include <QObject>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "viewport/resolution.h"
#include "viewport/view_modes.h"

namespace airlight::editor {

struct ViewRequest {
    Scene scene;  ///< With the viewport's camera and size.
    ViewMode mode = ViewMode::Shaded;
    bool dragging = false;  ///< Stay in `realtime`.
    int assetRevision = 0;
    int generation = 0;      ///< The document's.
    bool measured = false;   ///< Its radiance is wanted too.
    bool presented = false;  ///< A swapchain shows it, so its pixels need not be read back.

    bool operator==(const ViewRequest&) const = default;
};

struct ViewFrame {
    QImage image;                            ///< Null if the presenter has it instead,
    std::shared_ptr<const Picture> picture;  ///< and this then holds only its size and exposure.
    ViewMode mode = ViewMode::Shaded;
    Quality quality = Quality::Realtime;
    std::optional<double> meteredEv100;  ///< Before compensation. Unset if the exposure was given.
    int samples = 0, samplesWanted = 1;
    std::vector<PassTime> passes;
    int generation = 0;

    bool isFinished() const { return quality == Quality::Final && samples == samplesWanted; }
};

/// A picture beside the view: a thumbnail, or the other side of a wipe.
struct SidePicture {
    QString name;
    Scene scene;           ///< With its size.
    std::string preset{};  ///< To apply first.
    bool urgent = false;   ///< It comes before the view's final picture.
};

class RenderLoop : public QObject {
    Q_OBJECT

public:
    RenderLoop(DeviceOptions device, Assets assets);
    ~RenderLoop() override;

    /// Replaces any request that has not been started.
    void request(const ViewRequest& wanted);

    /// They are made once the user stops. Each replaces any of its name that is still to make.
    void requestSidePictures(std::vector<SidePicture> pictures);

Q_SIGNALS:
    void opened(const QString& deviceName);

    /// Null once the device has failed. Holding it keeps the device open.
    void offeredPresenter(const std::shared_ptr<airlight::Presenter>& presenter);
    void drew(const airlight::editor::ViewFrame& frame);
    void drewSidePicture(const QString& name, const QImage& image);
    void failed(const airlight::Diagnostic& why);

private:
    struct Session;
    enum class Task { Stop, Start, Settle, SidePicture, Refine };

    void run(DeviceOptions device);
    void serve(const std::shared_ptr<Session>& session);
    Task awaitTask(std::unique_lock<std::mutex>& lock, const Session& session);
    void step(Session& session);
    void draw(Session& session, const ViewRequest& view, Task task);
    void drawSidePicture(Session& session, SidePicture picture);

    Assets assets_;
    std::mutex mutex_;
    std::condition_variable wake_;
    ViewRequest view_;
    std::chrono::steady_clock::time_point restsAt_;
    std::vector<SidePicture> sidePictures_;  ///< The urgent ones first.
    bool changed_ = false, wantsFinal_ = false, stopping_ = false;
    std::thread thread_;
};

}  // namespace airlight::editor
