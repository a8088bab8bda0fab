//! Asks for memory ahead of its use. A large fleet does not fit in the processor's cache.

const CACHE_LINE_BYTES: usize = 64;

/// Starts to load all of `value` into the cache, and does not wait for it.
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let skipped = start.addr() % CACHE_LINE_BYTES;
    for offset in (0..skipped + size_of_val(value)).step_by(CACHE_LINE_BYTES) {
        branches::prefetch_read_data::<_, 0>(start.wrapping_sub(skipped).wrapping_add(offset));
    }
}
