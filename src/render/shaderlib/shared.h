// Opens a block that both C++ and GLSL read. Structs in it pack into 16-byte rows, with no implicit padding.
#ifdef __cplusplus
#include <cstdint>
#include <glm/glm.hpp>
#define AIRLIGHT_SHARED_BEGIN    \
    namespace airlight::shared { \
    using glm::ivec2;            \
    using glm::uvec4;            \
    using glm::mat4;             \
    using glm::vec2;             \
    using glm::vec3;             \
    using glm::vec4;             \
    using glm::clamp, glm::max, glm::min, glm::mix, std::sqrt, std::exp, std::exp2, std::log2;
#define AIRLIGHT_SHARED_END }
// GLSL has no member initialisers.
#define ZEROED = {}
#define UNIFORM_BLOCK(Name, slot) struct Name
#define BLOCK_INSTANCE(name)
#define FIRST_UNIFORM
#define SHARED_FUNCTION inline
#define IN(Type) const Type&
#define INT_CONSTANT(name, id) constexpr int name{id};   // NOLINT(bugprone-macro-parentheses)
#define BOOL_CONSTANT(name, id) constexpr int name{id};  // NOLINT(bugprone-macro-parentheses)
#else
#define AIRLIGHT_SHARED_BEGIN
#define AIRLIGHT_SHARED_END
#define ZEROED
#define SHARED_FUNCTION
#define IN(Type) Type
// The graph sees which members of such a block a shader reads, so a change to another costs that pass nothing.
#define UNIFORM_BLOCK(Name, slot) layout(binding = slot) uniform Name
#define BLOCK_INSTANCE(name) name
#define INT_CONSTANT(name, id) layout(constant_id = id) const int name = 0;
#define BOOL_CONSTANT(name, id) layout(constant_id = id) const bool name = false;
// Where gpu::uniforms() puts a block's first member.
#define FIRST_UNIFORM layout(offset = 16)
#endif
