// Types that are scalars when WIDTH is 1 and vectors otherwise, so that one text of the
// generators serves a GPU's work-item and the sixteen lanes of a CPU's.

#pragma OPENCL FP_CONTRACT OFF // a fused multiply-add that the host lacks would change the count
#if DART == 64 && FLOATING
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)

#if WIDTH == 1
#define WIDE(type) type
#define load_wide(index, pointer) (pointer)[index]
#define store_wide(value, index, pointer) (pointer)[index] = (value)
#define one_if(condition) ((uint)(condition))
#else
#define WIDE(type) JOIN(type, WIDTH)
#define load_wide JOIN(vload, WIDTH)
#define store_wide JOIN(vstore, WIDTH)
#define one_if(condition) (-to_word(condition)) // vector comparisons give -1
#endif

#define to_word WIDE(convert_uint)
#define to_long WIDE(convert_ulong)

typedef WIDE(uint) Word;
typedef WIDE(ulong) Long;

typedef struct {
    Word high, low;
} Product;

// Each form is the one that its compilers turn into a single widening multiplication.
Product multiply_wide(Word a, uint b) {
#if WIDTH == 1
    const Product product = {mul_hi(a, b), a * b};
#else
    const Long whole = to_long(a) * b;
    const Product product = {to_word(whole >> 32), to_word(whole)};
#endif
    return product;
}
