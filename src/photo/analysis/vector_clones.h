#pragma once

// Compiles a loop a second time for processors with wider vectors. Neither copy fuses multiplications, so every
// machine gives the same bits.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define AIRLIGHT_VECTOR_CLONES [[gnu::target_clones("avx2", "default")]]
#else
#define AIRLIGHT_VECTOR_CLONES
#endif
