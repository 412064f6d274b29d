// Asks for the units and up axis of a model whose file gives none. The scene shows each choice at once.
#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>

#include "document/document.h"

namespace airlight::editor {

/// Whether the scene has this model, and neither the scene nor the file gives its units.
bool lacksUnits(const Document& document, std::size_t model);

class UnitsDialog : public QDialog {
    Q_OBJECT

public:
    UnitsDialog(Document& document, std::size_t model, QWidget& window);

    /// Returns at once. The answer is one undo step, and the dialog deletes itself after it.
    void ask();

Q_SIGNALS:
    void showed();  ///< The model changed its size or stance.
    void settled();

private:
    void showChoice();

    Document& document_;
    std::size_t model_;
    std::filesystem::path file_;
    Vec3 size_{0};
    QComboBox units_, up_;
    QLabel sizeLabel_;
};

}  // namespace airlight::editor
