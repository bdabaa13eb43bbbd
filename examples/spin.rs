//! A lit, spinning model in a window.

use dotglade::prelude::*;

fn main() -> ExitCode {
    App::new().title("Spin").on_start(set_up).run()
}

fn set_up(game: &mut Game) {
    let camera = Camera::default().with_resolution(180).with_texels_per_unit(32.0);
    game.world.spawn((camera, Transform::at(12.0, 10.9, 12.0).looking_at(Vec3::Y * 1.1)));
    game.world.spawn((Sun::default(), Transform::at(-1.0, 3.0, 2.5).looking_at(Vec3::ZERO)));

    let spin = Velocity { angular: Vec3::Y * 40.0, ..Velocity::default() };
    game.world.spawn((Model::new("toadstool.gltf"), spin));

    let lawn = Transform::at(0.0, -0.2, 0.0).with_scale(Vec3::new(4.6, 0.4, 4.6));
    game.world.spawn((Shape::new(ShapeKind::Cylinder), Material::new(Color::hex(0x7fb84e)), lawn));
}
