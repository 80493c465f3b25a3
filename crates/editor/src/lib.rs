//! The views of rorschach, shared by the plugin and the app.
