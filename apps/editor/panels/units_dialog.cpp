#include "panels/units_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>

#include "qt_text.h"

namespace airlight::editor {
namespace {

/// Width, height and depth, in a unit that suits the largest.
QString describeSize(Vec3 metres) {
    const double longest = largest(metres);
    const auto [unit, name] = longest < 0.1    ? std::pair(0.001, "mm")
                              : longest < 1    ? std::pair(0.01, "cm")
                              : longest < 5000 ? std::pair(1.0, "m")
                                               : std::pair(1000.0, "km");
    const auto length = [&, scale = unit, label = name](double value) {
        return QString("%1 %2").arg(value / scale, 0, 'g', 4).arg(label);
    };
    return QObject::tr("%1 wide, %2 high, %3 deep").arg(length(metres.x), length(metres.y), length(metres.z));
}

}  // namespace

bool needsUnits(const Document& document, std::size_t model) {
    const std::optional<ModelInfo> info = document.loaded().model(model);
    return info && unwrap(info->unitsOf(document.scene().models[model])).doubtful;
}

UnitsDialog::UnitsDialog(Document& document, std::size_t model, QWidget& window)
    : QDialog(&window), document_(document), model_(model), file_(document.scene().models.at(model).file) {
    setWindowTitle(tr("Units and up axis"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Model& placed = document.scene().models[model];
    given_ = unwrap(document.loaded().model(model)->unitsOf(placed));
    // Both lists are in the order of their enums.
    units_.addItems({tr("Metres"), tr("Centimetres"), tr("Millimetres"), tr("Kilometres"), tr("Inches"), tr("Feet")});
    units_.setCurrentIndex(static_cast<int>(given_.likelyUnits));
    up_.addItems({"Y", "Z", "X"});
    // A file that gives units gives its up axis too, and that is seldom wrong.
    up_.setCurrentIndex(static_cast<int>(placed.up.value_or(given_.up.value_or(given_.likelyUp))));

    const QString doubt =
        given_.metres
            ? tr("In its own units, %1 is an unlikely\n%2.").arg(qt(file_.filename()), describeSize(*given_.metres))
            : tr("%1 gives no units or up axis.").arg(qt(file_.filename()));
    auto* question = new QLabel(
        doubt +
        tr("\nIt measures %1 × %2 × %3 along X, Y and Z.").arg(given_.size.x).arg(given_.size.y).arg(given_.size.z));
    question->setTextFormat(Qt::PlainText);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(this);
    form->setSpacing(10);
    form->addRow(question);
    form->addRow(tr("&Units"), &units_);
    form->addRow(tr("Up &axis"), &up_);
    form->addRow(tr("Size"), &sizeLabel_);
    form->addRow(buttons);
    sizeLabel_.setMinimumWidth(fontMetrics().horizontalAdvance(describeSize(Vec3(0.08888))));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const QComboBox* list : {&units_, &up_})
        connect(list, &QComboBox::currentIndexChanged, this, &UnitsDialog::showChoice);
    connect(this, &QDialog::finished, this, [this](int answer) {
        answer == Accepted ? document_.commit(tr("Units and up axis")) : document_.cancel();
        Q_EMIT settled();
    });
}

void UnitsDialog::ask() {
    showChoice();
    // In a corner, so that the model stays in sight.
    move(parentWidget()->mapToGlobal(parentWidget()->rect().bottomRight()) -
         QPoint(sizeHint().width() + 24, sizeHint().height() + 64));
    open();
    units_.setFocus();
}

void UnitsDialog::showChoice() {
    const auto units = static_cast<Units>(units_.currentIndex());
    const auto up = static_cast<UpAxis>(up_.currentIndex());
    sizeLabel_.setText(describeSize(given_.metresWith(units, up)));
    Scene scene = document_.scene();
    scene.models[model_].units = units;
    scene.models[model_].up = up == given_.up ? std::nullopt : std::optional(up);
    document_.preview(scene);
}

}  // namespace airlight::editor
