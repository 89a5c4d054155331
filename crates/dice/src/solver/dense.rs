//! Kernels over a row of all hands, with AVX2 where the processor has it.

/// Floats in one AVX2 vector. Rows of hands are padded to a multiple of it.
pub(crate) const LANES: usize = 8;

/// The best action found so far for every hand.
#[derive(Clone)]
pub(crate) struct Best {
    pub value: Vec<f32>,
    pub position: Vec<u32>,
}

impl Best {
    /// Takes `position` for the hands for which `values` is higher.
    #[inline(always)]
    pub fn offer(&mut self, values: &[f32], position: u16) {
        for ((best, chosen), &value) in self.value.iter_mut().zip(&mut self.position).zip(values) {
            let better = value > *best;
            *chosen = if better { position.into() } else { *chosen };
            *best = if better { value } else { *best };
        }
    }
}

/// `out[hand] = table[matches[hand]]`. The table holds at least one vector.
#[inline(always)]
pub(crate) fn look_up(table: &[f32], matches: &[u32], out: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if let (Ok(&table), Some(simd)) = (<&[f32; LANES]>::try_from(table), pulp::x86::V3::try_new()) {
        // A cup of up to seven dice has a table that fits one register.
        return simd.vectorize(
            #[inline(always)]
            || {
                let rows = out.as_chunks_mut::<LANES>().0.iter_mut();
                for (out, &matches) in rows.zip(matches.as_chunks::<LANES>().0) {
                    let (table, matches) = (pulp::cast(table), pulp::cast(matches));
                    *out = pulp::cast(simd.avx2._mm256_permutevar8x32_ps(table, matches));
                }
            },
        );
    }
    for (out, &matches) in out.iter_mut().zip(matches) {
        *out = table[matches as usize];
    }
}

/// Runs `work` compiled for the widest vectors that the processor has. Only inlined code gains.
///
/// Nothing here reorders a sum or fuses a product, so every processor gives the same bits.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
