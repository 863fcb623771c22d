//! A small move, rolled once in every way that it can fall, so that rolling it again is a look-up.

use super::{Dice, Roller};
use crate::machine::{Machine, Val};
use crate::program::FunctionId;

const MOST_NODES: usize = 4_096;
const MOST_DICE: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The faces and the result of each way that the dice can fall.
    pub leaves: Vec<(Vec<u32>, Val)>,
}

/// A die whose sides lead to the nodes from `next` on; or, with no sides, the leaf numbered `next`.
#[derive(Clone, Copy, Debug)]
struct Node {
    sides: u32,
    next: u32,
}

impl Tree {
    /// None if the move is too large, or if some roll of it is an error.
    pub fn grow(machine: &mut Machine, id: FunctionId, args: &[Val]) -> Option<Self> {
        let mut tree = Self { nodes: Vec::new(), leaves: Vec::new() };
        let mut paths = vec![Vec::new()];
        while let Some(faces) = paths.get_mut(tree.nodes.len()).map(std::mem::take) {
            match Roller::new(&mut faces.iter(), None).roll(machine, id, args) {
                Ok(result) => {
                    tree.nodes.push(Node { sides: 0, next: tree.leaves.len() as u32 });
                    tree.leaves.push((faces, result));
                }
                Err(fault) => {
                    let sides = fault.error().needs?.sides;
                    if paths.len() + sides as usize > MOST_NODES || faces.len() >= MOST_DICE {
                        return None;
                    }
                    tree.nodes.push(Node { sides, next: paths.len() as u32 });
                    paths.extend((1..=sides).map(|face| [&faces[..], &[face]].concat()));
                }
            }
        }
        Some(tree)
    }

    /// The leaf that the dice lead to. They are drawn just as the machine would draw them.
    #[inline]
    pub fn roll(&self, dice: &mut Dice) -> usize {
        let mut node = self.nodes[0];
        while node.sides != 0 {
            node = self.nodes[(node.next + dice.roll(node.sides) - 1) as usize];
        }
        node.next as usize
    }
}
