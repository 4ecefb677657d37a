//! A GPU buffer that hands out blocks of itself.

use std::{ops::Range, sync::mpsc};

use bytemuck::Pod;
use range_alloc::RangeAllocator;
use wgpu::BufferUsages;

const FIRST_CAPACITY: u32 = 1024;

/// Part of a [`Pool`]. Dropping it frees it only once the frame is over, so data for one frame needs no owner.
pub struct Block {
    pub range: Range<u32>,
    on_drop: mpsc::Sender<Range<u32>>,
}

impl Drop for Block {
    fn drop(&mut self) {
        // The pool may be gone already, and then there is nothing to free.
        self.on_drop.send(self.range.clone()).ok();
    }
}

/// Index 0 is never handed out, so shaders can take it for "none".
pub struct Pool<T> {
    label: &'static str,
    buffer: wgpu::Buffer,
    allocator: RangeAllocator<u32>,
    limit: u32,
    freed: (mpsc::Sender<Range<u32>>, std::sync::Mutex<mpsc::Receiver<Range<u32>>>),
    staged: Vec<T>,
    /// Where each stretch of `staged` goes.
    writes: Vec<Range<u32>>,
    /// Whether a block was refused because the buffer can grow no more.
    pub overflowed: bool,
}

impl<T: Pod> Pool<T> {
    pub fn new(device: &wgpu::Device, label: &'static str, usage: BufferUsages) -> Self {
        let limits = device.limits();
        let is_storage = usage.contains(BufferUsages::STORAGE);
        let bytes = if is_storage { limits.max_storage_buffer_binding_size } else { limits.max_buffer_size };
        let (sender, receiver) = mpsc::channel();
        Self {
            label,
            buffer: Self::create(
                device,
                label,
                usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
                FIRST_CAPACITY,
            ),
            allocator: RangeAllocator::new(1..FIRST_CAPACITY),
            limit: (bytes.min(1 << 30) / size_of::<T>() as u64) as u32,
            freed: (sender, receiver.into()),
            staged: Vec::new(),
            writes: Vec::new(),
            overflowed: false,
        }
    }

    fn create(device: &wgpu::Device, label: &str, usage: BufferUsages, capacity: u32) -> wgpu::Buffer {
        let size = u64::from(capacity) * size_of::<T>() as u64;
        device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    /// A block of `len` items, or `None` if that is zero or there is no room.
    pub fn allocate(&mut self, len: usize) -> Option<Block> {
        let len = u32::try_from(len).ok().filter(|len| *len > 0)?;
        loop {
            if let Ok(range) = self.allocator.allocate_range(len) {
                return Some(Block { range, on_drop: self.freed.0.clone() });
            }
            let capacity = self.allocator.initial_range().end;
            if capacity >= self.limit {
                self.overflowed = true;
                return None;
            }
            self.allocator.grow_to(capacity.saturating_add(len.max(capacity / 4)).min(self.limit));
        }
    }

    /// Makes `kept` a block of `len` items, the same one if it can, and returns where it starts.
    pub fn reserve(&mut self, kept: &mut Option<Block>, len: usize) -> Option<u32> {
        if kept.as_ref().is_none_or(|block| block.range.len() != len) {
            *kept = self.allocate(len);
        }
        kept.as_ref().map(|block| block.range.start)
    }

    /// Stages items for the place that starts at `start`.
    pub fn write(&mut self, start: u32, items: &[T]) {
        self.staged.extend_from_slice(items);
        let end = start + items.len() as u32;
        match self.writes.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => self.writes.push(start..end),
        }
    }

    /// Puts `items` in `kept`, as [`Pool::reserve`] does.
    pub fn store(&mut self, kept: &mut Option<Block>, items: &[T]) -> Option<u32> {
        self.reserve(kept, items.len()).inspect(|&start| self.write(start, items))
    }

    /// Stores items for this frame only.
    pub fn store_once(&mut self, items: &[T]) -> Option<u32> {
        self.store(&mut None, items)
    }

    /// Makes the buffer as large as the allocator. Returns whether that replaced it.
    pub fn grow(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> bool {
        let capacity = self.allocator.initial_range().end;
        let too_small = self.buffer.size() < u64::from(capacity) * size_of::<T>() as u64;
        if too_small {
            let larger = Self::create(device, self.label, self.buffer.usage(), capacity);
            let old = std::mem::replace(&mut self.buffer, larger);
            super::submit_now(device, queue, |encoder| encoder.copy_buffer_to_buffer(&old, 0, &self.buffer, 0, None));
        }
        too_small
    }

    /// Ends the frame: sends what was staged, frees dropped blocks, and returns the bytes sent.
    pub fn upload(&mut self, queue: &wgpu::Queue) -> usize {
        let mut rest = self.staged.as_slice();
        for range in self.writes.drain(..) {
            let items;
            (items, rest) = rest.split_at(range.len());
            queue.write_buffer(
                &self.buffer,
                u64::from(range.start) * size_of::<T>() as u64,
                bytemuck::cast_slice(items),
            );
        }
        let sent = self.staged.len();
        self.staged.clear();
        self.staged.shrink_to((4 << 20) / size_of::<T>());
        if let Ok(freed) = self.freed.1.get_mut() {
            // Each call scans the allocator's free list, so neighbours go as one.
            let mut freed: Vec<_> = freed.try_iter().collect();
            freed.sort_unstable_by_key(|range| range.start);
            for run in freed.chunk_by(|a, b| a.end == b.start) {
                self.allocator.free_range(run[0].start..run[run.len() - 1].end);
            }
        }
        sent * size_of::<T>()
    }
}
