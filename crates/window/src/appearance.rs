//! Whether the system prefers a dark theme.

use winit::window::{Theme, Window};

/// Winit knows the preference everywhere but on Linux, where the desktop portal does.
pub(crate) struct Appearance {
    #[cfg(target_os = "linux")]
    portal: (std::sync::Arc<std::sync::atomic::AtomicBool>, mundy::Subscription),
}

impl Appearance {
    /// `wake` is called from another thread when the portal's answer comes or changes.
    #[cfg(target_os = "linux")]
    pub fn watch(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let is_dark = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
        let shared = is_dark.clone();
        let subscription = mundy::Preferences::subscribe(mundy::Interest::ColorScheme, move |preferences| {
            shared.store(preferences.color_scheme.is_dark(), std::sync::atomic::Ordering::Relaxed);
            wake();
        });
        Self { portal: (is_dark, subscription) }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn watch(_: impl Fn()) -> Self {
        Self {}
    }

    pub fn is_dark(&self, window: &Window) -> bool {
        #[cfg(target_os = "linux")]
        if self.portal.0.load(std::sync::atomic::Ordering::Relaxed) {
            return true;
        }
        window.theme() == Some(Theme::Dark)
    }
}
