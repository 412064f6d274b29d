"""Fits the network that gives a cloud's multiple scattering, and prints it for C++ and GLSL.

    python3 tools/cloud_scattering/fit.py SAMPLES... > src/optics/cloud_network.h

airlight_cloud_samples writes the samples. A report on a part that is held out goes to stderr.
"""

from __future__ import annotations

import sys

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]

FEATURES = 24
WIDTHS = (FEATURES, 40, 24, 4)
EPOCHS = 60
BATCH = 2048
# Per lux. Errors count relative to the light, but no dimmer than this.
FAINT = 0.004

HEADER = """\
// tools/cloud_scattering/fit.py writes this file, so do not edit it.
// clang-format off
// NOLINTBEGIN
SHARED_FUNCTION vec4 squareplus(vec4 x) { return 0.5F * (x + sqrt(x * x + 1.0F)); }

SHARED_FUNCTION vec4 cloudNetwork(IN(CloudFeatures) a) {"""
FOOTER = """\
    return d0;
}
// NOLINTEND"""


class Network:
    """Layers of squareplus units. Its outputs are a logarithm, a logit and a plain number."""

    def __init__(self, random: np.random.Generator) -> None:
        self.weights: list[Floats] = []
        for inputs, outputs in zip(WIDTHS, WIDTHS[1:]):
            matrix = random.normal(0, (1.5 / inputs) ** 0.5, (inputs, outputs))
            self.weights += [matrix.astype(np.float32), np.zeros(outputs, np.float32)]
        self.weights[-2] *= 0.1
        self.weights[-1][0] = -3

    def run(self, values: Floats) -> tuple[list[Floats], list[Floats]]:
        """Each layer's values, and the slopes of the hidden ones."""
        layers, slopes = [values], []
        for matrix, bias in zip(self.weights[:-2:2], self.weights[1::2]):
            summed = layers[-1] @ matrix + bias
            root = np.sqrt(summed * summed + 1)
            layers.append(0.5 * (summed + root))
            slopes.append(layers[-1] / root)
        return layers + [layers[-1] @ self.weights[-2] + self.weights[-1]], slopes

    def gradients(self, batch: Floats) -> list[Floats]:
        """The weights on the errors hold no truth, so noise in that brings no bias."""
        layers, slopes = self.run(batch[:, :FEATURES])
        out, truth, single = layers[-1], batch[:, FEATURES:], batch[:, FEATURES + 3]
        light = np.exp(np.minimum(out[:, 0], 4))
        error = np.zeros_like(out)
        error[:, 0] = (light - truth[:, 0]) * (light + FAINT) / (light + single + FAINT) ** 2
        error[:, 1] = 2 / (1 + np.exp(-out[:, 1])) - 2 * truth[:, 1]
        error[:, 2] = out[:, 2] - truth[:, 2]
        found: list[Floats] = []
        for index in reversed(range(len(WIDTHS) - 1)):
            found = [layers[index].T @ error, error.sum(0)] + found
            if index > 0:
                error = error @ self.weights[2 * index].T * slopes[index - 1]
        return found

    def fit(self, samples: Floats, random: np.random.Generator) -> None:
        """By Adam (Kingma and Ba 2015), at a rate that falls to nothing."""
        means = [np.zeros_like(weight) for weight in self.weights]
        squares = [np.zeros_like(weight) for weight in self.weights]
        batches = len(samples) // BATCH
        for step in range(EPOCHS * batches):
            if step % batches == 0:
                samples = samples[random.permutation(len(samples))]
            rate = 6e-3 * min(step / 1000, 1 - step / (EPOCHS * batches))
            gradients = self.gradients(samples[step % batches * BATCH:][:BATCH])
            for weight, mean, square, gradient in zip(self.weights, means, squares, gradients):
                mean += 0.1 * (gradient - mean)
                square += 0.002 * (gradient * gradient - square)
                weight -= rate * mean / (np.sqrt(square) + 1e-6)


def report(network: Network, samples: Floats) -> None:
    single, kind = samples[:, FEATURES + 3], samples[:, FEATURES + 4]
    got = np.exp(network.run(samples[:, :FEATURES])[0][-1][:, 0]) + single
    truth = samples[:, FEATURES] + single
    for number, name in enumerate("slab cumulus stratocumulus stratus altocumulus cirrus".split()):
        own = kind == number - 1
        bias = got[own].sum() / truth[own].sum() - 1
        spread = np.std((got - truth)[own] / (got[own] + FAINT))
        print(f"{name}: bias {bias:+.1%}, spread with the noise {spread:.3f}", file=sys.stderr)


def source_of(network: Network) -> str:
    def listed(values: Floats) -> str:
        return ", ".join(f"{value:.4f}" for value in values.flat)

    lines = [HEADER]
    inputs = [f"a.rows[{row}]" for row in range(FEATURES // 4)]
    for name, matrix, bias in zip("bcd", network.weights[::2], network.weights[1::2]):
        outputs = [f"{name}{row}" for row in range(len(bias) // 4)]
        for row, output in enumerate(outputs):
            own = slice(4 * row, 4 * row + 4)
            terms = "".join(
                f"\n        + mat4({listed(matrix[4 * i:4 * i + 4, own])}) * {value}"
                for i, value in enumerate(inputs)
            )
            unit = "squareplus" if len(outputs) > 1 else ""
            lines.append(f"    const vec4 {output} = {unit}(vec4({listed(bias[own])}){terms});")
        inputs = outputs
    return "\n".join(lines + [FOOTER])


def main(files: list[str]) -> None:
    random = np.random.default_rng(0)
    samples = np.concatenate([np.fromfile(file, np.float32) for file in files])
    samples = samples.reshape(-1, FEATURES + 8)
    held_out = len(samples) // 20
    centre, scale = samples[:, :FEATURES].mean(0), samples[:, :FEATURES].std(0)
    scaled = samples[held_out:].copy()
    scaled[:, :FEATURES] = (scaled[:, :FEATURES] - centre) / scale
    network = Network(random)
    network.fit(scaled, random)
    network.weights[0] /= scale[:, None]
    network.weights[1] -= centre @ network.weights[0]
    report(network, samples[:held_out])
    print(source_of(network))


if __name__ == "__main__":
    main(sys.argv[1:])
