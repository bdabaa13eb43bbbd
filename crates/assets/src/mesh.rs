//! Vertices and the triangles, lines or points between them.

use glam::{Vec2, Vec3, Vec4};

/// What a mesh's indices draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A point for each index.
    Points,
    /// A line for each two.
    Lines,
    /// A triangle for each three, counter-clockwise seen from the front.
    #[default]
    Triangles,
}

/// What a morph target adds to each vertex at full weight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// One for each of the mesh's positions.
    pub positions: Vec<Vec3>,
    /// One for each of the mesh's positions.
    pub normals: Vec<Vec3>,
}

/// Geometry. Each list of vertex data is empty or as long as `positions`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// What the indices draw.
    pub topology: Topology,
    /// The vertices.
    pub positions: Vec<Vec3>,
    /// In a model these have unit length, and only points and lines may lack them.
    pub normals: Vec<Vec3>,
    /// For the base colour texture, whose top left corner is (0, 0).
    pub uvs: Vec<Vec2>,
    /// For the emissive texture; empty when it uses `uvs`.
    #[doc(hidden)]
    pub emissive_uvs: Vec<Vec2>,
    /// In linear light, with alpha.
    pub colors: Vec<Vec4>,
    /// The four strongest joints of each vertex, as indices into a skin's joints.
    #[doc(hidden)]
    pub joints: Vec<[u16; 4]>,
    /// The weights of those joints, summing to 1.
    #[doc(hidden)]
    pub weights: Vec<Vec4>,
    /// The morph targets.
    #[doc(hidden)]
    pub morphs: Vec<MorphTarget>,
    /// Into the vertices.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Triangles, counter-clockwise seen from the front. With no normals they are shaded flat.
    pub fn new(positions: Vec<Vec3>, indices: Vec<u32>) -> Self {
        Self { positions, indices, ..Self::default() }
    }

    /// The same mesh with a normal for each vertex.
    #[must_use]
    pub fn with_normals(self, normals: Vec<Vec3>) -> Self {
        Self { normals, ..self }
    }

    /// The same mesh with texture coordinates for each vertex.
    #[must_use]
    pub fn with_uvs(self, uvs: Vec<Vec2>) -> Self {
        Self { uvs, ..self }
    }

    /// The same mesh with a colour, in linear light, for each vertex.
    #[must_use]
    pub fn with_colors(self, colors: Vec<Vec4>) -> Self {
        Self { colors, ..self }
    }

    /// The same mesh drawn as points, lines or triangles.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    pub(crate) fn triangles(&self) -> &[[u32; 3]] {
        if self.topology == Topology::Triangles { self.indices.as_chunks().0 } else { &[] }
    }

    /// Checks the mesh, and gives it the normals that a model's meshes have.
    pub(crate) fn prepare(&mut self) -> Result<(), String> {
        self.check()?;
        if self.normals.is_empty() && self.topology == Topology::Triangles {
            self.shade_flat();
        } else {
            self.normalize_normals();
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let count = self.positions.len();
        check_list("position", &self.positions, count, |value| value.is_finite())?;
        check_list("normal", &self.normals, count, |value| value.is_finite())?;
        check_list("UV", &self.uvs, count, |value| value.is_finite())?;
        check_list("emissive UV", &self.emissive_uvs, count, |value| value.is_finite())?;
        check_list("colour", &self.colors, count, |value| value.is_finite())?;
        for (index, morph) in self.morphs.iter().enumerate() {
            if morph.positions.len() != count || morph.normals.len() != count {
                return Err(format!("morph target {index} needs {count} positions and normals"));
            }
            check_list("morph position", &morph.positions, count, |value| value.is_finite())?;
            check_list("morph normal", &morph.normals, count, |value| value.is_finite())?;
        }
        let (corners, name) = match self.topology {
            Topology::Points => (1, "points"),
            Topology::Lines => (2, "lines"),
            Topology::Triangles => (3, "triangles"),
        };
        if !self.indices.len().is_multiple_of(corners) {
            return Err(format!("{} indices do not make whole {name}", self.indices.len()));
        }
        match self.indices.iter().find(|&&index| index as usize >= count) {
            Some(index) => {
                Err(format!("index {index} is out of range: there are {count} vertices"))
            }
            None => Ok(()),
        }
    }

    /// Gives each triangle its own three vertices, facing as it does.
    fn shade_flat(&mut self) {
        fn spread<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
            if !values.is_empty() {
                *values = indices.iter().map(|&index| values[index as usize]).collect();
            }
        }
        let facing = |[a, b, c]: [Vec3; 3]| unit(face_normal(a, b, c)).unwrap_or(Vec3::Y);

        spread(&mut self.positions, &self.indices);
        spread(&mut self.uvs, &self.indices);
        spread(&mut self.emissive_uvs, &self.indices);
        spread(&mut self.colors, &self.indices);
        spread(&mut self.joints, &self.indices);
        spread(&mut self.weights, &self.indices);
        let triangles = self.positions.as_chunks::<3>().0;
        self.normals = triangles.iter().flat_map(|corners| [facing(*corners); 3]).collect();
        for morph in &mut self.morphs {
            spread(&mut morph.positions, &self.indices);
            let turns =
                triangles.iter().zip(morph.positions.as_chunks::<3>().0).map(|(rest, moves)| {
                    facing(std::array::from_fn(|corner| rest[corner] + moves[corner]))
                        - facing(*rest)
                });
            morph.normals = turns.flat_map(|turn| [turn; 3]).collect();
        }
        self.indices = (0..self.indices.len() as u32).collect();
    }

    /// A normal of no length is taken from a triangle that meets there.
    fn normalize_normals(&mut self) {
        let mut normals = std::mem::take(&mut self.normals);
        normals.iter_mut().for_each(|normal| *normal = unit(*normal).unwrap_or_default());
        if normals.contains(&Vec3::ZERO) {
            for triangle in self.triangles() {
                let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
                for &index in triangle {
                    if normals[index as usize] == Vec3::ZERO {
                        normals[index as usize] = unit(face_normal(a, b, c)).unwrap_or_default();
                    }
                }
            }
            normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        }
        self.normals = normals;
    }
}

/// Scaled first, since the squares of a very short or long vector do not fit in an `f32`.
fn unit(vector: Vec3) -> Option<Vec3> {
    (vector / vector.abs().max_element()).try_normalize()
}

/// Not of unit length.
pub(crate) fn face_normal(a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
    (b - a).cross(c - a)
}

fn check_list<T>(
    name: &str,
    values: &[T],
    count: usize,
    is_finite: impl Fn(&T) -> bool,
) -> Result<(), String> {
    if !values.is_empty() && values.len() != count {
        return Err(format!("there are {} {name}s for {count} positions", values.len()));
    }
    match values.iter().position(|value| !is_finite(value)) {
        Some(index) => Err(format!("{name} {index} is NaN or infinite")),
        None => Ok(()),
    }
}
