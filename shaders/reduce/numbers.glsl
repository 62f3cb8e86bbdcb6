// The type and the operation of a reduction or a scan. The host puts this file before each of their
// shaders, so that one text serves all six types.
//
// Defined by the host: TYPE, a ws_key_type, and OPERATION, a ws_operation.

#if TYPE == 0
#define Number int
#define Number4 ivec4
#define LEAST_NUMBER from_bits(0x80000000u)
#define GREATEST_NUMBER from_bits(0x7fffffffu)
#elif TYPE == 1
#define Number uint
#define Number4 uvec4
#define LEAST_NUMBER 0u
#define GREATEST_NUMBER 0xffffffffu
#elif TYPE == 2
#define Number float
#define Number4 vec4
#define LEAST_NUMBER from_bits(0xff800000u)
#define GREATEST_NUMBER from_bits(0x7f800000u)
#elif TYPE == 3
#define Number int64_t
#define Number2 i64vec2
#define Number4 i64vec4
#define LEAST_NUMBER from_bits(uvec2(0u, 0x80000000u))
#define GREATEST_NUMBER from_bits(uvec2(0xffffffffu, 0x7fffffffu))
#elif TYPE == 4
#define Number uint64_t
#define Number2 u64vec2
#define Number4 u64vec4
#define LEAST_NUMBER Number(0)
#define GREATEST_NUMBER from_bits(uvec2(0xffffffffu))
#else
#define Number double
#define Number2 dvec2
#define Number4 dvec4
#define LEAST_NUMBER from_bits(uvec2(0u, 0xfff00000u))
#define GREATEST_NUMBER from_bits(uvec2(0u, 0x7ff00000u))
#endif

// A number's bits are a uint, or for a 64-bit type a uvec2. Word is what an atomic can hold it in.
#if TYPE < 2
#define Word Number
#define to_bits uint
#define from_bits Number
#elif TYPE == 2
#define Word uint
#define to_bits floatBitsToUint
#define from_bits uintBitsToFloat
#elif TYPE < 5
#extension GL_ARB_gpu_shader_int64 : require
#define NUMBER_HAS_64_BITS
#define to_bits(number) unpackUint2x32(uint64_t(number))
#define from_bits(bits) Number(packUint2x32(bits))
#else
#define NUMBER_HAS_64_BITS
#define to_bits unpackDouble2x32
#define from_bits packDouble2x32
#endif

// NVIDIA's compiler may give a `precise` 64-bit number only 32 bits: an integer loses its upper
// half, a double is rounded to a float, or the shader does not link.
#if defined(NUMBER_HAS_64_BITS) && defined(GL_NV_gpu_shader5)
#define precise
#endif

// NEUTRAL changes nothing when it is combined with a number.
#if OPERATION == 0
#define combine(a, b) ((a) + (b))
#define NEUTRAL Number(0)
#elif OPERATION == 1
#define combine(a, b) min(a, b)
#define NEUTRAL GREATEST_NUMBER
#else
#define combine(a, b) max(a, b)
#define NEUTRAL LEAST_NUMBER
#endif

// OpenGL has atomics only for 32-bit integers.
#if TYPE < 2 && OPERATION == 0
#define atomic_combine atomicAdd
#elif TYPE < 2 && OPERATION == 1
#define atomic_combine atomicMin
#elif TYPE < 2
#define atomic_combine atomicMax
#endif
