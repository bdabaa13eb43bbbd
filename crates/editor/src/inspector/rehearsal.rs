//! Plays an animator's clip in the preview, where no time passes. The file is left alone.

use dotglade_assets::{AssetPath, Handle, ModelAsset};
use dotglade_ecs::{Field, Kind, Rules, Value, same_name};
use dotglade_sim::{Animator, ClipRef, Model};
use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::chooser::{Offer, choose};
use super::controls::{drop_down, paint_line, tool};
use super::editors::cut;
use super::form::ROW;
use super::number::{Number, Span};
use crate::icons::Icon;
use crate::{Key, Session, theme};

/// A state or a clip, as the animator would play it.
struct Action {
    name: String,
    duration: f32,
    speed: f32,
    rate: f32,
    /// The field of the animator that the rate comes from.
    rate_path: Vec<String>,
}

#[derive(Default)]
pub(super) struct Rehearsal {
    /// Seconds into the clip. With none, the entity is shown as the file has it.
    time: Option<f32>,
    is_playing: bool,
    /// Keeps the files loaded.
    models: Vec<Handle<ModelAsset>>,
}

fn named<'a>(names: impl Iterator<Item = &'a String> + Clone, name: &str) -> Option<usize> {
    let exact = names.clone().position(|known| known == name);
    exact.or_else(|| names.into_iter().position(|known| same_name(known, name)))
}

/// What `wanted` names, among an animator's states and these clips.
fn action(animator: &Animator, clips: &[(String, f32)], wanted: &ClipRef) -> Option<Action> {
    let state = match wanted {
        ClipRef::Name(name) => {
            named(animator.states.keys(), name).and_then(|at| animator.states.iter().nth(at))
        }
        _ => None,
    };
    let (clip, duration) = match state.and_then(|it| it.1.clip.as_ref()).unwrap_or(wanted) {
        ClipRef::Name(name) => &clips[named(clips.iter().map(|clip| &clip.0), name)?],
        ClipRef::Index(index) => clips.get(*index)?,
        _ => return None,
    };
    let settings = named(animator.clips.keys(), clip).and_then(|at| animator.clips.iter().nth(at));
    let of_state = state.and_then(|(name, it)| Some((it.poses_per_second?, vec!["states", name])));
    let of_clip = settings.and_then(|(name, it)| Some((it.poses_per_second?, vec!["clips", name])));
    let (rate, holder) = of_state.or(of_clip).unwrap_or((animator.poses_per_second, Vec::new()));
    Some(Action {
        name: state.map_or(clip, |it| it.0).clone(),
        duration: *duration,
        speed: animator.speed * state.map_or(1.0, |it| it.1.speed),
        rate,
        rate_path: holder.into_iter().chain(["poses_per_second"]).map(Into::into).collect(),
    })
}

impl Rehearsal {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, key: Key) {
        let (Some(animator), Some(model)) =
            (session.get::<Animator>(key), session.get::<Model>(key))
        else {
            return;
        };
        let (mut animator, model) = (animator.clone(), model.path.clone());
        let clips = self.clips(session, [&model].into_iter().chain(&animator.libraries));
        let action = animator.clip.as_ref().and_then(|wanted| action(&animator, &clips, wanted));

        let (_, card) = ui.allocate_space(vec2(ui.available_width(), ROW * 2.0 + 12.0));
        ui.painter().rect_stroke(card, 4, (1.0, theme::LINE), egui::StrokeKind::Inside);
        let mut upper = card.shrink(4.0).with_max_y(card.top() + 4.0 + ROW);
        let lower = upper.translate(vec2(0.0, ROW + 4.0));
        let id = Id::unique("rehearsal");

        let nothing = if clips.is_empty() { "The model has no clips" } else { "No clip" };
        let text = action.as_ref().map_or(nothing, |action| &action.name);
        let width = upper.width() - 96.0;
        let button =
            drop_down(ui, cut(&mut upper, width), id, "Clip to play", text, action.is_none());
        let offers = || {
            let states = animator.states.keys();
            let clips =
                clips.iter().map(|it| &it.0).filter(|it| !animator.states.contains_key(*it));
            let offer =
                |name: &String| Offer { text: name.clone(), doc: "", value: name.to_value() };
            states.chain(clips).map(offer).collect()
        };
        if let Some(clip) = choose(&button, offers) {
            session.set(key, "Animator", &["clip"], clip);
            self.time = self.time.map(|_| 0.0);
        }
        let Some(action) = action else { return };

        let mut rules = Rules::NONE;
        rules.min = Some(0.0);
        let span = Span::of(&Kind::F32, &rules).with_step(0.1);
        let (name, value, unit) = ("Pose rate", action.rate.into(), " poses/s");
        let rate = Number { name, value, is_mixed: false, span, axis: None, unit };
        if let Some(rate) = rate.show(ui, upper, id.with("rate")) {
            if ui.input(|input| input.pointer.primary_down()) {
                session.drag("Set the pose rate");
            }
            let path: Vec<_> = action.rate_path.iter().map(String::as_str).collect();
            session.set(key, "Animator", &path, Value::F32(rate as f32));
        }

        if session.is_playing() {
            self.time = None;
            return timeline(ui, lower, &action, animator.time, false).into_iter().for_each(
                |time| {
                    session.set(key, "Animator", &["time"], Value::F32(time));
                },
            );
        }
        let before = self.time;
        self.transport(ui, lower, &action, animator.time);
        if self.time != before || self.is_playing {
            session.redraw();
        }
        if let Some((time, entity)) = self.time.zip(session.entity(key)) {
            // A pose lasts for a share of a second of game time, whatever the speed.
            let step = action.speed.abs() / action.rate;
            animator.time = if step.is_normal() { (time / step).floor() * step } else { time };
            session.lend(entity, animator);
        }
    }

    /// The name and length of each clip in these files.
    fn clips<'a>(
        &mut self,
        session: &mut Session,
        files: impl Iterator<Item = &'a AssetPath>,
    ) -> Vec<(String, f32)> {
        let assets = &mut session.game_mut().assets;
        self.models =
            files.filter(|it| !it.as_str().is_empty()).map(|it| assets.load(it)).collect();
        let clips = self.models.iter().filter_map(|it| assets.get(it)).flat_map(|it| &it.clips);
        clips.map(|clip| (clip.name.clone(), clip.duration)).collect()
    }

    fn transport(&mut self, ui: &mut Ui, mut rect: Rect, action: &Action, start: f32) {
        let mut button = |icon, name| {
            tool(ui, cut(&mut rect, ROW), Id::unique(("rehearsal", name)), icon, name)
                .on_hover_text(name)
                .clicked()
        };
        self.is_playing ^= match self.is_playing {
            true => button(Icon::Pause, "Pause the clip"),
            false => button(Icon::Play, "Play the clip"),
        };
        if button(Icon::Stop, "Stop the clip") {
            (self.time, self.is_playing) = (None, false);
        }
        if self.is_playing {
            let time =
                self.time.unwrap_or(start) + ui.input(|input| input.stable_dt) * action.speed;
            self.time = Some(time.rem_euclid(action.duration.max(1e-4)));
        }
        if let Some(time) = timeline(ui, rect, action, self.time.unwrap_or(start), true) {
            (self.time, self.is_playing) = (Some(time), false);
        }
    }
}

/// Gives the time that the pointer is dragged to.
fn timeline(ui: &mut Ui, rect: Rect, action: &Action, time: f32, shows_poses: bool) -> Option<f32> {
    let response = ui.interact(rect, Id::unique("rehearsal time"), Sense::DRAG);
    let text = format!("{time:.2} / {:.2} s", action.duration);
    response.widget_info(|| WidgetInfo {
        value: Some(time.into()),
        ..WidgetInfo::labeled(Role::Slider, true, "Time in the clip")
    });
    let painter = ui.painter_at(rect);
    let x_of =
        |time: f32| rect.left() + rect.width() * (time / action.duration.max(1e-4)).clamp(0.0, 1.0);
    painter.rect_filled(rect, 3, theme::FIELD);
    painter.rect_filled(rect.with_max_x(x_of(time)), 3, theme::SELECTED);
    let step = action.speed.abs() / action.rate;
    if shows_poses && step.is_normal() && action.duration / step < rect.width() / 3.0 {
        for pose in 1..=(action.duration / step) as u32 {
            let x = x_of(pose as f32 * step);
            painter.vline(x, rect.bottom() - 3.0..=rect.bottom(), (1.0, theme::WEAK));
        }
    }
    painter.vline(x_of(time), rect.y_range(), (2.0, theme::ACCENT));
    paint_line(ui, rect, Align2::CENTER_CENTER, &text, theme::TEXT);
    let share = (response.interact_pointer_pos()?.x - rect.left()) / rect.width();
    Some(share.clamp(0.0, 1.0) * action.duration)
}
