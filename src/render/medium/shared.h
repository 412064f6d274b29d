// Opens a block that both C++ and GLSL read. Structs in it pack into 16-byte rows, with no implicit padding.
#ifdef __cplusplus
#include <cstdint>
#include <glm/glm.hpp>
#define AIRLIGHT_SHARED_BEGIN    \
    namespace airlight::shared { \
    using glm::ivec2;            \
    using glm::mat4;             \
    using glm::vec2;             \
    using glm::vec3;             \
    using glm::vec4;
#define AIRLIGHT_SHARED_END }
// GLSL has no member initialisers.
#define ZEROED = {}
#else
#define AIRLIGHT_SHARED_BEGIN
#define AIRLIGHT_SHARED_END
#define ZEROED
// Where Recorder::uploadUniforms() puts a block's first member.
#define FIRST_UNIFORM layout(offset = 16)
#endif
