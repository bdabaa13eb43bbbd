//! The chain of passes that each read the whole picture and write the next: the camera's passes on
//! texels, the palette, a debug view, the upscale, the UI, and the camera's passes on the window.

use dotglade_sim::PostStage;

use super::Recorder;
use super::recorder::ScreenPass;
use crate::gpu::bindings::Inputs;
use crate::gpu::targets::Target;

impl Recorder<'_> {
    /// Returns the finished texel picture.
    pub(super) fn finish_texels(&mut self) -> wgpu::TextureView {
        for post in self.posts_at(PostStage::Texels) {
            let [source, target] = self.swap_pictures();
            self.post(post, &source, &target);
        }
        if self.plan.frame.palette_count > 0 {
            let [source, target] = self.swap_pictures();
            self.cover(ScreenPass::new(
                "map_to_palette",
                &target,
                Inputs { source: Some(&source), ..Inputs::default() },
            ));
        }
        if self.plan.frame.debug_view != 0 {
            let [source, target] = self.swap_pictures();
            let geometry = self.texel_target(Target::Geometry);
            let marks = self.stage.eye.camera.edges.then(|| self.texel_target(Target::Marks));
            let inputs = Inputs {
                source: Some(&source),
                geometry: Some(&geometry),
                first: marks.as_ref(),
                ..Inputs::default()
            };
            self.cover(ScreenPass::new("show_debug", &target, inputs));
        }
        self.texel_target(self.picture)
    }

    pub(super) fn finish_window(
        &mut self,
        picture: &wgpu::TextureView,
        output: &wgpu::TextureView,
    ) {
        let mut left = self.posts_at(PostStage::Window).count();
        let mut next_target = |recorder: &mut Self| {
            let Some(after) = left.checked_sub(1) else { return output.clone() };
            left = after;
            recorder.targets.get(
                recorder.gpu,
                Target::Upscaled(after % 2 == 1),
                recorder.stage.viewport.window,
            )
        };
        let mut source = next_target(self);
        let inputs = Inputs { source: Some(picture), ..Inputs::default() };
        self.upscale_and_overlay(ScreenPass::new("upscale", &source, inputs));
        for post in self.posts_at(PostStage::Window) {
            let target = next_target(self);
            self.post(post, &source, &target);
            source = target;
        }
    }

    fn post(&mut self, number: usize, source: &wgpu::TextureView, target: &wgpu::TextureView) {
        let post = &self.stage.eye.posts[number];
        let geometry = self.texel_target(Target::Geometry);
        let inputs =
            Inputs { source: Some(source), geometry: Some(&geometry), ..Inputs::default() };
        let mut pass = ScreenPass::new("run_post", target, inputs);
        pass.variant.program = Some(post.program.clone());
        pass.variant.after_upscale = post.stage == PostStage::Window;
        pass.variant.clouds = self.stage.sky.clouds.is_some();
        self.cover(ScreenPass {
            argument: self.plan.post_params[number],
            post: Some(number),
            ..pass
        });
    }
}

impl<'a> Recorder<'a> {
    fn posts_at(&self, stage: PostStage) -> impl Iterator<Item = usize> + use<'a> {
        let posts = self.stage.eye.posts.iter().enumerate();
        posts.filter(move |(_, post)| post.stage == stage).map(|(number, _)| number)
    }
}
