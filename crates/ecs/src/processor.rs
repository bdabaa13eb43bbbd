//! Lets a hot loop use instructions that not every processor has.

/// Runs `work`, compiled for AVX2 where the processor has it. That reaches only what is inlined, so
/// mark the closure and what it calls `#[inline(always)]`.
///
/// The results are the same either way, since Rust never fuses or reorders arithmetic.
#[doc(hidden)]
#[inline(always)]
pub fn with_best_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has them all.
        return unsafe { with_avx2(work) };
    }
    work()
}
