//! The one mapping between the window's pixels, the picture's texels and the world.

use dotglade_sim::{Camera, Projection};
use glam::{Affine3A, DVec3, UVec2, Vec2, Vec3};

/// Texels drawn past each side of the picture, for the scroll and for lines to look at.
const BORDER: u32 = 4;
/// A pixel scale leaves at least these rows in view, so that the menu which undoes it still fits.
const FEWEST_CHOSEN_ROWS: f32 = 240.0;
/// The longest side of a picture, border included.
pub(crate) const MAX_PICTURE_SIDE: u32 = 8192;
/// The longest side of a window that is drawn pixel for pixel. A larger one is stretched.
pub const MAX_WINDOW_SIDE: u32 = MAX_PICTURE_SIDE - 2 * BORDER;

/// A half-line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes, with length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The point this far along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the level plane at `height`, if it does.
    pub fn at_height(&self, height: f32) -> Option<Vec3> {
        let distance = (height - self.origin.y) / self.direction.y;
        (distance.is_finite() && distance >= 0.0).then(|| self.at(distance))
    }
}

/// Three unit axes at right angles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

impl Axes {
    /// Looks along `forward`, with its top as near to `up` as it can be.
    pub fn looking(forward: Vec3, up: Vec3) -> Self {
        let forward = forward.normalize_or(Vec3::NEG_Z);
        let right =
            forward.cross(up).try_normalize().unwrap_or_else(|| forward.any_orthonormal_vector());
        Self { right, up: right.cross(forward), forward }
    }

    /// A point's distance along each axis.
    pub fn measure(&self, point: Vec3) -> Vec3 {
        Vec3::new(self.right.dot(point), self.up.dot(point), self.forward.dot(point))
    }
}

/// The texels of an orthographic camera. They are fixed in the world: a pan does not change this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    axes: Axes,
    density: f32,
}

impl Grid {
    /// The nearest point that is drawn on a texel's corner.
    pub fn snap(&self, point: Vec3) -> Vec3 {
        /// Below this slant, keeping the height would move a point many texels into the picture.
        const LEAST_SLANT: f64 = 0.2;
        let [right, up, forward] =
            [self.axes.right, self.axes.up, self.axes.forward].map(DVec3::from);
        let (exact, density) = (DVec3::from(point), f64::from(self.density));
        let whole = |axis: DVec3| axis * (axis.dot(exact) * density).round() / density;
        let across = whole(right) + whole(up);
        // Sliding along the view ray to the same height keeps feet on the floor.
        let along = match forward.y.abs() > LEAST_SLANT {
            true => (exact.y - across.y) / forward.y,
            false => forward.dot(exact),
        };
        // Axes of single precision are not quite square to each other, which tells far from the origin.
        let rough = across + forward * along;
        let error = |axis: DVec3| axis * axis.dot(rough) - whole(axis);
        (rough - error(right) - error(up)).as_vec3()
    }
}

/// What the camera sees in a window of some size. Pixels are the window's own, physical ones,
/// counted from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub(crate) window: UVec2,
    /// The texels that the window shows.
    pub(crate) picture: UVec2,
    /// The texels that are drawn: even numbers, so that the grid never moves by half a texel.
    pub(crate) texels: UVec2,
    pub(crate) pixels_per_texel: f32,
    /// Where the top left corner of what is drawn lies in the window.
    pub(crate) corner: Vec2,
    pub(crate) eye: Vec3,
    pub(crate) axes: Axes,
    pub(crate) is_perspective: bool,
    /// Texels to a unit: in perspective, at a distance of 1.
    pub(crate) density: f32,
    /// The grid's texel corner at the centre of what is drawn. Zero in perspective.
    pub(crate) centre: Vec2,
    pub(crate) is_pixelated: bool,
}

impl Viewport {
    pub(crate) fn new(camera: &Camera, place: &Affine3A, window: UVec2) -> Self {
        Self::at_scale(camera, place, window, None)
    }

    /// With the player's choice of pixels to a texel, as far as the window has room for it.
    pub(crate) fn at_scale(
        camera: &Camera,
        place: &Affine3A,
        window: UVec2,
        scale: Option<u32>,
    ) -> Self {
        let window = window.clamp(UVec2::ONE, UVec2::splat(MAX_WINDOW_SIDE));
        let pixels = window.as_vec2();
        let rows = camera.resolution.max(1) as f32;
        let finest = pixels.max_element() / (MAX_WINDOW_SIDE - 2) as f32;
        let coarsest = (pixels.y / rows.min(FEWEST_CHOSEN_ROWS)).floor().max(1.0);
        let wanted = scale.map_or(pixels.y / rows, |scale| (scale as f32).clamp(1.0, coarsest));
        let pixels_per_texel = if camera.pixelated { wanted.max(finest) } else { 1.0 };
        let shown = pixels / pixels_per_texel;
        let picture = (shown - 0.01).ceil().as_uvec2().max(UVec2::ONE);
        let texels = (picture + 1) / 2 * 2 + 2 * BORDER;

        let is_perspective = camera.projection == Projection::Perspective;
        let density = match is_perspective {
            true => shown.y / 2.0 / (camera.fov.clamp(0.01, 179.0).to_radians() / 2.0).tan(),
            false if camera.pixelated => camera.texels_per_unit,
            false => camera.texels_per_unit * pixels.y / rows,
        };
        let density = if density.is_finite() { density.clamp(1e-6, 1e9) } else { 16.0 };
        let axes = Axes::looking((-place.z_axis).into(), place.y_axis.into());
        let eye =
            Some(Vec3::from(place.translation)).filter(|eye| eye.is_finite()).unwrap_or_default();

        let along = |axis: Vec3| (axis * density).as_dvec3().dot(eye.into());
        let exact = glam::dvec2(along(axes.right), along(axes.up));
        let exact = if is_perspective { glam::DVec2::ZERO } else { exact };
        let remainder = (exact - exact.round()).as_vec2() * Vec2::new(1.0, -1.0);
        // The scroll is in whole pixels, so that texels stay sharp at whole scales.
        let centre_in_window = (pixels / 2.0 - remainder * pixels_per_texel).round();
        Self {
            window,
            picture,
            texels,
            pixels_per_texel,
            corner: centre_in_window - texels.as_vec2() / 2.0 * pixels_per_texel,
            eye,
            axes,
            is_perspective,
            density,
            centre: exact.round().as_vec2(),
            is_pixelated: camera.pixelated,
        }
    }

    /// The window's size in pixels.
    pub fn window_size(&self) -> UVec2 {
        self.window
    }

    /// The size of the picture in texels.
    pub fn picture_size(&self) -> UVec2 {
        self.picture
    }

    /// How many pixels wide a texel is.
    pub fn pixels_per_texel(&self) -> f32 {
        self.pixels_per_texel
    }

    /// The ray into the world through a point of the window.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        self.ray_through((pixel - self.corner) / self.pixels_per_texel)
    }

    /// Where a point of the world is drawn in the window, unless it is behind the camera.
    pub fn world_to_window(&self, point: Vec3) -> Option<Vec2> {
        (self.distance_ahead(point) > 0.0)
            .then(|| self.world_to_texels(point) * self.pixels_per_texel + self.corner)
    }

    /// The ray that drew the texel under a point of the window.
    pub(crate) fn texel_ray(&self, pixel: Vec2) -> Ray {
        self.ray_through(((pixel - self.corner) / self.pixels_per_texel).floor() + 0.5)
    }

    pub(crate) fn ray_through(&self, texel: Vec2) -> Ray {
        let Axes { right, up, forward } = self.axes;
        let from_centre = (texel - self.texels.as_vec2() / 2.0) * Vec2::new(1.0, -1.0);
        let across = (from_centre + self.centre) / self.density;
        let across = right * across.x + up * across.y;
        match self.is_perspective {
            true => Ray { origin: self.eye, direction: (across + forward).normalize() },
            false => Ray { origin: across + forward * forward.dot(self.eye), direction: forward },
        }
    }

    /// From the top left corner of what is drawn.
    pub(crate) fn world_to_texels(&self, point: Vec3) -> Vec2 {
        let from = if self.is_perspective { self.eye } else { Vec3::ZERO };
        let across = self.axes.measure(point - from).truncate() * self.density_at(point);
        (across - self.centre) * Vec2::new(1.0, -1.0) + self.texels.as_vec2() / 2.0
    }

    pub(crate) fn distance_ahead(&self, point: Vec3) -> f32 {
        self.axes.forward.dot(point - self.eye)
    }

    /// Texels to a unit, around a point.
    pub(crate) fn density_at(&self, point: Vec3) -> f32 {
        self.density / if self.is_perspective { self.distance_ahead(point).max(1e-3) } else { 1.0 }
    }

    /// What movers are snapped to, if anything.
    pub(crate) fn grid(&self) -> Option<Grid> {
        (self.is_pixelated && !self.is_perspective)
            .then_some(Grid { axes: self.axes, density: self.density })
    }
}

#[cfg(test)]
mod tests {
    use glam::{EulerRot, Quat};

    use super::*;

    fn random_viewport(rng: &mut fastrand::Rng, projection: Projection) -> Viewport {
        let turn = Quat::from_euler(EulerRot::YXZ, rng.f32() * 6.0, -0.3 - rng.f32(), 0.0);
        let place =
            Affine3A::from_rotation_translation(turn, turn * Vec3::new(rng.f32(), rng.f32(), 30.0));
        let camera =
            Camera::default().with_projection(projection).with_resolution(rng.u32(50..400));
        Viewport::new(&camera, &place, UVec2::new(rng.u32(1..3000), rng.u32(200..2000)))
    }

    #[test]
    fn a_ray_through_a_points_pixel_meets_the_point() {
        let mut rng = fastrand::Rng::with_seed(3);
        for projection in [Projection::Orthographic, Projection::Perspective].repeat(100) {
            let viewport = random_viewport(&mut rng, projection);
            let point = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 8.0;
            let ray = viewport.ray(viewport.world_to_window(point).unwrap());
            assert!(ray.direction.cross(point - ray.origin).length() < 1e-3);
            let on_axis =
                viewport.world_to_window(viewport.eye + viewport.axes.forward * 9.0).unwrap();
            assert!((on_axis - viewport.window.as_vec2() / 2.0).abs().max_element() < 0.52);
        }
    }

    #[test]
    fn a_snapped_point_is_on_a_texel_corner_at_its_own_height() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let viewport = random_viewport(&mut rng, Projection::Orthographic);
            let point = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 50.0;
            let snapped = viewport.grid().unwrap().snap(point);
            let texel = viewport.world_to_texels(snapped);
            assert!(texel.distance(viewport.world_to_texels(point).round()) < 1e-2);
            assert!((snapped.y - point.y).abs() < 1e-4);
        }
    }
}
