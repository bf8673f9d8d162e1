#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/target.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "thenar/runtime.hpp"

HWY_BEFORE_NAMESPACE();
namespace thenar::HWY_NAMESPACE {

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace thenar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar {

// Asked through the same dispatch as the kernels, so that it names the code that runs.
std::string_view simd_target() { return THENAR_KERNEL(target_name)(); }

}  // namespace thenar
#endif
