//! Dotglade's simulation: scenes, time, motion and animation, with no device.
