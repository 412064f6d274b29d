// The numbers that drive one path. They depend only on its pixel, its sample and the seed.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>

#include "core/math.h"

namespace airlight::reference {

class Sampler {
public:
    /// Paths of one `stream` spread evenly as their `index` counts up. Every long loop of a path draws numbers, so
    /// `interrupt` is called after each few thousand, and may throw.
    Sampler(std::uint64_t stream, std::uint32_t index, const std::function<void()>* interrupt = nullptr)
        : stream_(mixed(stream)), index_(index), state_(mixed(stream_ + index)), interrupt_(interrupt) {}

    /// Lets each kind of choice keep its own sequence, whatever was drawn before it.
    enum class Use : std::uint8_t {
        Pixel,
        Flight,
        Air,
        Passing,
        Direction,
        Lobe,
        Lamp,
        Glow,
        Emitter,
        Sky,
        OnEmitter,
        Guide,
        OnLamp,
        Lens,
        Count
    };

    void nextVertex() { ++vertex_; }

    /// For a second ray from this vertex. Its numbers are independent of this path's.
    Sampler branch() const {
        Sampler other(stream_ ^ (stride * (vertex_ + 1)), index_, interrupt_);
        other.vertex_ = vertex_ + 1;
        return other;
    }

    /// Shuffled, Owen-scrambled Sobol points (Burley 2020) for the first vertices, where evenness pays.
    Vec2 pair(Use use) {
        constexpr unsigned evenVertices = 3;
        if (vertex_ >= evenVertices) return randomPair();
        const std::uint64_t key =
            mixed(stream_ + (vertex_ * static_cast<unsigned>(Use::Count)) + static_cast<unsigned>(use));
        const std::uint32_t index = reversed(scrambled(reversed(index_), key));
        // The second dimension's matrix is Pascal's triangle, modulo 2.
        std::uint32_t second = index;
        second ^= (second & 0xAAAAAAAAU) >> 1U;
        second ^= (second & 0xCCCCCCCCU) >> 2U;
        second ^= (second & 0xF0F0F0F0U) >> 4U;
        second ^= (second & 0xFF00FF00U) >> 8U;
        second ^= second >> 16U;
        return (Vec2(reversed(scrambled(index, key >> 32U)), reversed(scrambled(second, mixed(key)))) + 0.5) * 0x1p-32;
    }

    Vec2 randomPair() {
        const std::uint64_t bits = nextBits();
        return (Vec2(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)) + 0.5) * 0x1p-32;
    }

    /// Independent of all else, and strictly between 0 and 1.
    double random() { return (static_cast<double>(nextBits() >> 12U) + 0.5) * 0x1p-52; }

private:
    static constexpr std::uint64_t stride = 0x9E3779B97F4A7C15U;

    std::uint64_t nextBits() {
        state_ += stride;
        if ((state_ & 0xFFFU) == 0 && interrupt_ != nullptr) (*interrupt_)();
        return mixed(state_);
    }

    /// SplitMix64's finaliser.
    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    static std::uint32_t reversed(std::uint32_t bits) {
        bits = ((bits >> 1U) & 0x55555555U) | ((bits & 0x55555555U) << 1U);
        bits = ((bits >> 2U) & 0x33333333U) | ((bits & 0x33333333U) << 2U);
        return __builtin_bswap32(((bits >> 4U) & 0x0F0F0F0FU) | ((bits & 0x0F0F0F0FU) << 4U));
    }

    /// Each bit is flipped by those below it (Laine and Karras 2011).
    static std::uint32_t scrambled(std::uint32_t bits, std::uint32_t seed) {
        bits += seed;
        for (const std::uint32_t even : {0x6C50B47CU, 0xB82F1E52U, 0xC7AFE638U, 0x8D22F6E6U}) bits ^= bits * even;
        return bits;
    }

    std::uint64_t stream_;
    std::uint32_t index_;
    std::uint64_t state_;
    const std::function<void()>* interrupt_;
    unsigned vertex_ = 0;
};

}  // namespace airlight::reference
