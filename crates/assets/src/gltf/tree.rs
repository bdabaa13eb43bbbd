//! The tree of nodes, checked and sorted so that parents come first.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec4};

use super::Reader;
use super::document::{self, Whole, vector};
use super::fault::{Placed, Result, lookup, visit};
use super::limits::MOST_NODES;
use crate::{Node, Trs};

pub struct Tree {
    pub nodes: Vec<Node>,
    pub rest_weights: Vec<f32>,
    /// For each node of the file, its place in `nodes`.
    places: Vec<usize>,
    /// The nodes of the default scene, as the file numbers them.
    pub shown: Vec<Whole>,
}

impl Tree {
    /// Where a node of the file is in `nodes`.
    pub fn place(&self, index: Whole) -> Result<usize> {
        lookup(&self.places, "node", index).copied()
    }
}

impl Reader<'_, '_> {
    pub fn tree(&mut self) -> Result<Tree> {
        let stated = &self.document.nodes;
        if stated.len() > MOST_NODES {
            return Err(format!("the model has {} nodes; the limit is {MOST_NODES}", stated.len()));
        }
        let parents = parents(stated)?;
        let mut is_shown = self.scene_roots()?;
        let places = vec![usize::MAX; stated.len()];
        let mut tree =
            Tree { nodes: Vec::new(), rest_weights: Vec::new(), places, shown: Vec::new() };
        let mut waiting: Vec<usize> =
            (0..stated.len()).rev().filter(|&index| parents[index].is_none()).collect();
        while let Some(index) = waiting.pop() {
            let node = &stated[index];
            waiting.extend(node.children.iter().rev().map(|child| child.0));
            is_shown[index] |= parents[index].is_some_and(|parent| is_shown[parent]);
            if is_shown[index] {
                tree.shown.push(Whole(index));
            }
            let first_weight = tree.rest_weights.len();
            self.add_weights(node, &mut tree.rest_weights).within(format_args!("node {index}"))?;
            tree.places[index] = tree.nodes.len();
            tree.nodes.push(Node {
                name: node.name.clone().unwrap_or_default(),
                parent: parents[index].map(|parent| tree.places[parent]),
                rest: self.rest(node, index),
                morph_weights: first_weight..tree.rest_weights.len(),
            });
        }
        // No root leads to a node that is on a cycle or under one. Going up long enough ends on it.
        if let Some(lost) = tree.places.iter().position(|&place| place == usize::MAX) {
            let on_cycle = (0..stated.len()).fold(lost, |index, _| parents[index].unwrap_or(index));
            return Err(format!(
                "node {on_cycle}: it is its own ancestor, so the nodes form a cycle"
            ));
        }
        Ok(tree)
    }

    /// A flag for each node that the default scene lists. A file with no scenes shows every node.
    fn scene_roots(&self) -> Result<Vec<bool>> {
        let document = self.document;
        if document.scenes.is_empty() && document.scene.is_none() {
            return Ok(vec![true; document.nodes.len()]);
        }
        visit(&document.scenes, "scene", document.scene.unwrap_or_default(), |scene| {
            let mut is_listed = vec![false; document.nodes.len()];
            for &root in &scene.nodes {
                lookup(&document.nodes, "node", root)?;
                is_listed[root.0] = true;
            }
            Ok(is_listed)
        })
    }

    fn add_weights(&mut self, node: &document::Node, weights: &mut Vec<f32>) -> Result<()> {
        let Some(index) = node.mesh else { return Ok(()) };
        let mesh = lookup(&self.document.meshes, "mesh", index)?;
        self.budget.spend(mesh.primitives.len(), size_of::<usize>())?;
        let targets =
            mesh.primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
        let stated = if node.weights.is_empty() { &mesh.weights } else { &node.weights };
        if targets > 0 && !stated.is_empty() && stated.len() != targets {
            return Err(format!(
                "{} weights are given for the {targets} morph targets of mesh {}",
                stated.len(),
                index.0
            ));
        }
        self.budget.spend(targets, size_of::<f32>())?;
        weights
            .extend((0..targets).map(|target| stated.get(target).map_or(0.0, |weight| weight.0)));
        Ok(())
    }

    fn rest(&mut self, node: &document::Node, index: usize) -> Trs {
        let Some(matrix) = &node.matrix else {
            return Trs {
                translation: node.translation.map_or(Vec3::ZERO, vector),
                rotation: unit_rotation(node.rotation.map_or(Vec4::W, vector)),
                scale: node.scale.map_or(Vec3::ONE, vector),
            };
        };
        let matrix = Affine3A::from_mat4(Mat4::from_cols_array(&vector(**matrix)));
        let rest = decompose(&matrix);
        if !rest.to_affine().abs_diff_eq(matrix, rest.scale.abs().max_element() * 0.01) {
            self.report(format!(
                "node {index}: its matrix has a shear, which glTF forbids; it is left out"
            ));
        }
        rest
    }
}

fn parents(nodes: &[document::Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            lookup(nodes, "node", child).within(format_args!("node {index}: children"))?;
            match parents[child.0].replace(index) {
                None => {}
                Some(other) if other == index => {
                    return Err(format!("node {index}: it lists child {} twice", child.0));
                }
                Some(other) => {
                    return Err(format!(
                        "node {}: it has two parents, nodes {other} and {index}",
                        child.0
                    ));
                }
            }
        }
    }
    Ok(parents)
}

pub fn unit_rotation(stated: Vec4) -> Quat {
    Quat::from_vec4((stated / stated.abs().max_element()).normalize_or(Vec4::W))
}

/// Unlike glam's, this copes with a scale of 0, with which exporters hide or flatten things.
fn decompose(matrix: &Affine3A) -> Trs {
    let columns = Mat3::from(matrix.matrix3).to_cols_array_2d().map(Vec3::from);
    let mut scale = Vec3::from(columns.map(Vec3::length));
    let mut axes = columns.map(Vec3::normalize_or_zero);
    if axes[0].dot(axes[1].cross(axes[2])) < 0.0 {
        (scale.x, axes[0]) = (-scale.x, -axes[0]);
    }
    for lost in 0..3 {
        if axes[lost] == Vec3::ZERO {
            let (next, last) = (axes[(lost + 1) % 3], axes[(lost + 2) % 3]);
            let across_one = (next + last)
                .try_normalize()
                .map_or(Vec3::AXES[lost], |known| known.any_orthonormal_vector());
            axes[lost] = next.cross(last).normalize_or(across_one);
        }
    }
    let rotation =
        unit_rotation(Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2])).into());
    Trs { translation: matrix.translation.into(), rotation, scale }
}
