// The scenes that Undo and Redo lead to. They are small plain data, so each is kept whole.
#pragma once

#include <airlight/scene.h>

#include <QString>
#include <array>

namespace airlight::editor {

/// QUndoStack moves on even if its step fails, as one does whose model has gone.
class History {
public:
    enum Way : std::uint8_t { Back, Forward };

    struct Step {
        Scene source;
        QString label;
    };

    void push(Scene before, const QString& label);

    /// Null at the end.
    const Step* next(Way way) const { return steps_.at(way).empty() ? nullptr : &steps_.at(way).back(); }

    /// Goes to next(), and keeps the scene that is left for the way back.
    void take(Way way, Scene left);

private:
    std::array<std::vector<Step>, 2> steps_;
};

/// Moving the playhead is no edit.
bool sameButForFrame(const Scene& first, const Scene& second);

}  // namespace airlight::editor
