//! Paths, strokes and fill rules, turned into triangle meshes.
