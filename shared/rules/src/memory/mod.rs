//! Memory Flip.
