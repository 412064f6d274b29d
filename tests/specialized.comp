// Writes its specialization constant at that index, so that a test can tell which pipelines ran.
#version 460

layout(constant_id = 0) const int kValue = 0;

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) buffer Results { int results[]; };

void main() {
    if (gl_LocalInvocationIndex == 0) results[kValue] = kValue;
}
