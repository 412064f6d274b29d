// The viewport's own camera, which never changes the scene's.
#pragma once

#include <airlight/loaded_scene.h>

namespace airlight::editor {

class Navigator {
public:
    /// Starts from `start`, and turns about the point `focusDistance` ahead of it.
    void adopt(const Viewpoint& start, double focusDistance);

    Viewpoint viewpoint(double aspect, double north) const;
    Vec3 focus() const { return view_.position + view_.forward() * distance_; }
    double focusDistance() const { return distance_; }

    /// Degrees.
    void orbit(double right, double down);
    void look(double right, double down);

    /// In heights of the picture.
    void pan(double right, double down);

    /// Below 1 moves in.
    void zoom(double factor);

    /// Right, up and back, in focus distances.
    void fly(Vec3 travel);

    /// Right and back, in metres. It keeps the eye's height over floors and stairs, and stops at walls.
    void walk(const LoadedScene& loaded, Vec2 travel);
    /// From a view that looks down, levels it and enters the room under its focus.
    void land(const LoadedScene& loaded);

    /// A drawing's view, square to an axis. It keeps the focus.
    void lookAlong(Vec3 direction, const Bounds& scene);
    void togglePerspective(const Bounds& scene);

    /// An empty `object` is the whole scene.
    void frameOn(const LoadedScene& loaded, const ObjectRef& object, double aspect);
    void frameOn(Vec3 centre, double radius);

private:
    Viewpoint view_;
    double distance_ = 10;
};

}  // namespace airlight::editor
