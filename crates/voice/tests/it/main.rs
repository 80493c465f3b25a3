mod analyser;
mod room;
