//! Which passes carry something from one frame to the next.

use super::Project;
use crate::Source;

impl Project<'_> {
    /// Marks each stage whose buffer is read before it is written, and all that those draw from.
    /// Bending a number there would change every later frame, and could wreck a simulation.
    pub(super) fn mark_feedback(&mut self) {
        let mut is_written = vec![false; self.buffers.len()];
        let mut carried = Vec::new();
        for pass in &self.passes {
            let stage = &mut self.stages[pass.program];
            for (_, channel) in &stage.channels {
                match channel.source {
                    Source::Buffer(buffer)
                        if !is_written[buffer] && !self.buffers[buffer].is_temporary =>
                    {
                        carried.push(buffer);
                    }
                    Source::LastScratch => stage.is_feedback = true,
                    _ => {}
                }
            }
            if let Some(target) = pass.target {
                is_written[target] = true;
            }
        }
        while let Some(buffer) = carried.pop() {
            for pass in self.passes.iter().filter(|pass| pass.target == Some(buffer)) {
                let stage = &mut self.stages[pass.program];
                if !std::mem::replace(&mut stage.is_feedback, true) {
                    carried.extend(stage.channels.iter().filter_map(|(_, it)| match it.source {
                        Source::Buffer(read) => Some(read),
                        _ => None,
                    }));
                }
            }
        }
    }
}
