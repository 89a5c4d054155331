//! How much memory a piece of work holds at once.
//!
//! The resident set cannot tell, since it keeps what earlier work has freed. The allocators on offer
//! count always, which threads would contend for. This one counts only while it is asked to.

#![allow(unsafe_code, reason = "no allocator can be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, for a program to name as its `#[global_allocator]`.
#[derive(Clone, Copy, Debug)]
pub struct Heap;

impl Heap {
    /// Does `work`, and returns the most bytes that all threads held at once, beyond what they held
    /// before. That is 0 in a program with another allocator.
    pub fn peak_during(work: &mut dyn FnMut()) -> u64 {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        HELD.store(0, Relaxed);
        PEAK.store(0, Relaxed);
        IS_COUNTING.store(true, Relaxed);
        work();
        IS_COUNTING.store(false, Relaxed);
        PEAK.load(Relaxed) as u64
    }

    /// Whether the system would grant so many bytes now. Asking counts toward no peak.
    pub fn has_room(bytes: usize) -> bool {
        // SAFETY: the layout is not empty, and a block goes back with the layout that it came with.
        Layout::array::<u8>(bytes.max(1)).is_ok_and(|layout| unsafe {
            let block = std::hint::black_box(System.alloc(layout));
            (!block.is_null()).then(|| System.dealloc(block, layout)).is_some()
        })
    }
}

#[inline(always)]
fn counted(block: *mut u8, change: isize) -> *mut u8 {
    if IS_COUNTING.load(Relaxed) && !block.is_null() {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
    block
}

// SAFETY: each call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        counted(
            unsafe { System.realloc(block, layout, size) },
            size as isize - layout.size() as isize,
        )
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(counted(block, -(layout.size() as isize)), layout) }
    }
}
