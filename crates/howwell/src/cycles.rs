//! The cycles of a graph whose nodes are numbered from 0.

/// A number for each node, the same for two that can each reach the other. This is Tarjan's
/// algorithm, with a stack of its own since graphs can be very deep.
pub(crate) fn components<'g>(size: usize, targets: impl Fn(usize) -> &'g [u32]) -> Vec<u32> {
    const UNSET: u32 = u32::MAX;
    let (mut index, mut low, mut component) =
        (vec![UNSET; size], vec![UNSET; size], vec![UNSET; size]);
    let (mut open, mut seen) = (Vec::new(), 0);
    for root in 0..size {
        let mut path = Vec::from_iter((index[root] == UNSET).then_some((root, 0)));
        while let Some((node, edge)) = path.pop() {
            if edge == 0 {
                (index[node], low[node]) = (seen, seen);
                seen += 1;
                open.push(node);
            }
            if let Some(&to) = targets(node).get(edge) {
                path.push((node, edge + 1));
                if index[to as usize] == UNSET {
                    path.push((to as usize, 0));
                } else if component[to as usize] == UNSET {
                    low[node] = low[node].min(index[to as usize]);
                }
            } else if low[node] == index[node] {
                while let Some(member) = open.pop_if(|member| index[*member] >= index[node]) {
                    component[member] = index[node];
                }
            } else if let Some(&(parent, _)) = path.last() {
                low[parent] = low[parent].min(low[node]);
            }
        }
    }
    component
}
